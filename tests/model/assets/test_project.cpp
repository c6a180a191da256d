#include "test_project.h"

#include "rondo/folders.h"

namespace rondo::test {

std::string reference(const std::string& id, const std::string& path) {
    return "(id: \"" + id + "\", path: \"" + path + "\")";
}

std::string level_with(const Strings& references) {
    std::string text = "(version: 1, pieces: [\n";
    for (std::size_t i = 0; i < references.size(); ++i) {
        text += "(id: \"" + std::to_string(i + 1) +
                "\", type: \"sprite\", props: (image: " + references[i] + ")), // stays\n";
    }
    return text + "])\n";
}

Strings findings(std::span<const Diagnostic> diagnostics) {
    Strings lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines.push_back(std::string(diagnostic.code) + " " +
                        path::inside("game", diagnostic.place.file).value_or("outside"));
    }
    return lines;
}

TestProject::TestProject(const Snapshot& content) {
    put("project.ron", "(version: 1)");
    for (const auto& [path, bytes] : content) put(path, bytes);
}

void TestProject::put(const std::string& path, const std::string& bytes) {
    EXPECT_OK(memory.put("game/" + path, bytes));
}

std::string TestProject::get(const std::string& path) {
    const Result<Buffer> bytes = read_file(memory, "game/" + path);
    EXPECT_OK(bytes);
    return std::string(bytes->view());
}

bool TestProject::has(const std::string& path) { return memory.stat("game/" + path).ok(); }

void TestProject::remove(const std::string& path) { EXPECT_OK(memory.remove("game/" + path)); }

void TestProject::move(const std::string& from, const std::string& to) {
    copy(from, to);
    remove(from);
}

void TestProject::copy_with_meta(const std::string& from, const std::string& to) {
    copy(from, to);
    copy(from + ".meta", to + ".meta");
}

void TestProject::move_with_meta(const std::string& from, const std::string& to) {
    move(from, to);
    move(from + ".meta", to + ".meta");
}

Snapshot TestProject::snapshot() {
    Snapshot content;
    const Result<Walk> walk = walk_folder(memory, "game");
    for (const std::string& path : walk->files) content[path] = get(path);
    return content;
}

std::string TestProject::id(const std::string& path) {
    const Result<Document> document =
        load_document(memory, "game/" + path + (path.ends_with(".mold") ? "" : ".meta"));
    EXPECT_OK(document);
    return std::string(document->root()["id"].get_or(""));
}

ScanPlan TestProject::plan(ScanOptions options) {
    options.threads = 1;
    Result<ScanPlan> made = plan_scan(*files, "game", options);
    EXPECT_OK(made);
    return *std::move(made);
}

ScanPlan TestProject::scan(ScanOptions options) {
    options.threads = 1;
    ScanPlan first = plan(options);
    for (const Result<>& result : apply_scan(*files, first, options)) EXPECT_OK(result);
    for (const AssetChange& change : plan(options).changes) {
        ADD_FAILURE() << "a second scan changes " << change.path;
    }
    return first;
}

AssetIndex TestProject::index() {
    Result<AssetIndex> made = AssetIndex::from_project(*files, "game");
    EXPECT_OK(made);
    return *std::move(made);
}

Strings TestProject::shown(const std::string& document) {
    const AssetIndex assets = index();
    const Document source = parsed(get(document));
    Strings paths;
    for (const Value value : source.root().subtree()) {
        if (is_asset_reference(value))
            paths.emplace_back(assets.find(*read_asset_reference(value)));
    }
    return paths;
}

}  // namespace rondo::test
