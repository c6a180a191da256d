// The lookup that engines use, and the check of a document's references.
#include "test_project.h"

namespace rondo::test {
namespace {

AssetReference pointing(const std::string& id, const std::string& path) {
    return {parse_asset_id(id).value_or(AssetId{}), path};
}

TEST(AssetIds, AreExactly32HexDigitsAndNotZero) {
    EXPECT_EQ(parse_asset_id("0123456789ABCDEFfedcba9876543210"),
              (AssetId{0x0123456789abcdef, 0xfedcba9876543210}));
    EXPECT_EQ(to_string(AssetId{1, 0xAB}), "000000000000000100000000000000ab");
    for (const std::string& text : {std::string(), std::string(32, '0'), std::string(32, 'g'),
                                    std::string(32, '@'), some_id + "0", some_id.substr(1)}) {
        EXPECT_FALSE(parse_asset_id(text)) << text;
    }
}

TEST(AssetReferences, HaveExactlyAnIdAndAPathInsideTheProject) {
    const auto read = [](const std::string& text) {
        const Document document = parsed("(" + text + ")");
        const Result<AssetReference> result = read_asset_reference(document.root()[0]);
        return result ? result->path : std::string(result.error().code);
    };
    EXPECT_EQ(read(R"(x: (path: "a\\b/../c.png", id: ""))"), "a/c.png");
    EXPECT_EQ(read(R"(mold: (path: "a.mold"))"), "a.mold");
    EXPECT_EQ(read(R"(x: (path: "a.png"))"), "bad-reference");
    EXPECT_EQ(read(R"(x: (id: "", path: "a.png", frame: 1))"), "bad-reference");
    EXPECT_EQ(read(R"(x: (id: "a3", path: "a.png"))"), "bad-asset-id");
    for (const char* path : {"../a", "a/../../b", "/a", "C:/a", "\\\\\\\\host\\\\a", "a\\0b"}) {
        EXPECT_EQ(read("x: " + reference("", path)), "bad-asset-path") << path;
    }
}

TEST(AssetIndex, TheIdDecidesAndThePathIsOnlyAHint) {
    TestProject project({{"a.png", "a"}, {"b.png", "b"}});
    project.scan();
    project.put("new.png", "new");
    project.copy_with_meta("b.png", "b copy.png");
    const AssetIndex index = project.index();
    EXPECT_EQ(index.find(pointing(project.id("a.png"), "gone.png")), "a.png");
    EXPECT_EQ(index.find(pointing(project.id("a.png"), "b.png")), "a.png");
    EXPECT_EQ(index.find(pointing(project.id("b.png"), "b copy.png")), "b copy.png");
    EXPECT_EQ(index.find(pointing(project.id("b.png"), "gone.png")), "b.png");
    EXPECT_EQ(index.find(pointing("", "a.png")), "a.png");
    EXPECT_EQ(index.find(pointing(some_id, "new.png")), "new.png");
    EXPECT_EQ(index.find(pointing(some_id, "a.png")), "");
    EXPECT_EQ(index.path_of({}), "");
    EXPECT_EQ(findings(index.problems()), Strings{"contested-id b copy.png"});
}

TEST(AssetIndex, OpensNoAsset) {
    TestProject project({{"a.png", "a"}, {"b.mold", "(version: 1)"}, {"c.level", "()"}});
    project.scan();
    struct Watcher : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Strings opened;
        Result<Buffer> read(std::string_view path, const ReadOptions& options) override {
            opened.emplace_back(path);
            return ForwardingFileSystem::read(path, options);
        }
        Result<std::unique_ptr<FileReader>> open(std::string_view path) override {
            opened.emplace_back(path);
            return ForwardingFileSystem::open(path);
        }
    } watcher(project.memory);
    project.files = &watcher;
    EXPECT_EQ(project.index().path_of(*parse_asset_id(project.id("b.mold"))), "b.mold");
    EXPECT_EQ(watcher.opened, (Strings{"game/project.ron", "game/a.png.meta", "game/b.mold"}));
}

TEST(AssetIndex, TheRootIsTheNearestFolderWithAProjectFile) {
    TestProject project({{"a/b/x.png", ""}, {"a/mod/project.ron", "()"}, {"../loose/x.png", ""}});
    EXPECT_EQ(find_project_root(project.memory, "game/a/b/"), "game");
    EXPECT_EQ(find_project_root(project.memory, "/game/a/mod"), "/game/a/mod");
    EXPECT_EQ(find_project_root(project.memory, "loose"), std::nullopt);
}

TEST(ReferenceCheck, ReportsEachFaultAtItsPlace) {
    TestProject project({{"a.png", "a"}, {"b.png", "b"}, {"c.png", "c"}});
    project.scan();
    project.copy_with_meta("c.png", "d.png");
    project.put("new.png", "new");
    const std::string a = project.id("a.png");
    const Document level = parsed(level_with(
        {reference(a, "a.png"), reference("", "new.png"), reference(some_id, "gone.png"),
         reference(a, "old.png"), reference(a, "b.png"), project.reference_to("c.png"),
         reference(some_id, "new.png"), reference("", "gone.png"), reference("x", "a.png")}));
    Strings lines;
    for (const Diagnostic& warning : check_asset_references(project.index(), level)) {
        EXPECT_EQ(warning.severity, Severity::warning);
        lines.push_back(std::to_string(warning.place.line) + " " + std::string(warning.code));
    }
    EXPECT_EQ(lines,
              (Strings{"4 missing-asset", "5 stale-path", "6 asset-mismatch", "7 contested-id",
                       "8 asset-without-id", "9 missing-asset", "10 bad-asset-id"}));
}

TEST(ReferenceCheck, CanLeaveBrokenMoldsToTheScene) {
    const Document level = parsed("(mold: (path: \"gone.mold\"))");
    EXPECT_EQ(check_asset_references({}, level).size(), 1U);
    EXPECT_TRUE(check_asset_references({}, level, {.broken_molds = false}).empty());
}

}  // namespace
}  // namespace rondo::test
