// The files of an AssetHistory, in memory, and what their references show.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "rondo/asset_index.h"
#include "rondo/asset_scan.h"
#include "rondo/edit.h"
#include "rondo/folders.h"
#include "rondo/format.h"
#include "rondo/memory_file_system.h"
#include "support/require.h"

namespace rondo::fuzz {

class AssetDisk {
public:
    using Files = std::map<std::string, std::string>;
    struct Use {
        AssetReference reference;
        std::string file;  // empty if it shows nothing
    };
    using Shown = std::map<std::string, std::vector<Use>>;  // by document

    explicit AssetDisk(const Files& files = {{"project.ron", "(version: 1)\n"}}) {
        for (const auto& [path, bytes] : files) put(path, bytes);
    }

    void put(const std::string& path, std::string_view bytes) {
        FUZZ_REQUIRE(memory.put(path, bytes));
    }
    bool has(const std::string& path) { return memory.stat(path).ok(); }
    // Empty if there is no such file.
    std::string get(const std::string& path) {
        return std::string(read_file(memory, path)->view());
    }
    // The same as get(), and it deletes the file.
    std::string take(const std::string& path) {
        std::string bytes = get(path);
        static_cast<void>(memory.remove(path));
        return bytes;
    }

    void create(const std::string& path, unsigned content) {
        if (!path.ends_with(".png")) put(path, "(version: 1, content: 0, uses: [])");
        set_content(path, content);
    }

    void set_content(const std::string& path, unsigned content) {
        if (path.ends_with(".png")) return put(path, std::to_string(content));
        change(path,
               [&](Editor& editor, const Value& root) { editor.set(root["content"], content); });
    }

    void add_reference(const std::string& path, const AssetReference& reference) {
        const std::string text = "(id: \"" + (reference.id ? to_string(reference.id) : "") +
                                 "\", path: \"" + reference.path + "\")";
        change(path,
               [&](Editor& editor, const Value& root) { editor.append(root["uses"], ron(text)); });
    }

    Files files() {
        Files all;
        const Result<Walk> walk = walk_folder(memory, "");
        for (const std::string& path : walk->files) all[path] = get(path);
        return all;
    }

    AssetIndex index() { return checked(AssetIndex::from_project(memory, "")); }

    std::vector<Diagnostic> problems() {
        const AssetIndex assets = index();
        return {assets.problems().begin(), assets.problems().end()};
    }

    Shown shown() {
        const AssetIndex assets = index();
        Shown all;
        for (const auto& [path, bytes] : files()) {
            if (path.ends_with(".png") || path.ends_with(".meta")) continue;
            const Document document = checked(parse(bytes));
            for (const Value use : document.root()["uses"]) {
                const AssetReference reference = checked(read_asset_reference(use));
                all[path].push_back({reference, std::string(assets.find(reference))});
            }
        }
        return all;
    }

    // Empty if there is none.
    std::string unformatted_file() {
        for (const auto& [path, bytes] : files()) {
            if (!path.ends_with(".png") && formatted(bytes) != bytes) return path;
        }
        return {};
    }

    ScanPlan plan() { return checked(plan_scan(memory, "", {.threads = 1})); }

    // Makes at most `steps` of the changes, and returns whether they succeeded.
    bool apply(ScanPlan plan, std::size_t steps) {
        if (steps < plan.changes.size()) plan.changes.resize(steps);
        const std::vector<Result<>> results = apply_scan(memory, plan, {.threads = 1});
        return std::all_of(results.begin(), results.end(), [](const auto& r) { return r.ok(); });
    }

    // The ID in a mold, or in the `.meta` of any other path.
    static AssetId id_at(const Files& files, const std::string& path) {
        const auto file = files.find(path.ends_with(".mold") ? path : path + ".meta");
        if (file == files.end()) return {};
        return parse_asset_id(field_of(file->second, "id")).value_or(AssetId{});
    }

    // How many molds and `.meta` files have this ID.
    static std::size_t count_claims(const Files& files, AssetId id) {
        std::size_t count = 0;
        for (const auto& [path, bytes] : files) {
            if (!path.ends_with(".meta") && !path.ends_with(".mold")) continue;
            count += field_of(bytes, "id") == to_string(id) ? 1U : 0U;
        }
        return count;
    }

    // Whether a `.meta` without an asset has this ID, and none with another ID has its hash.
    static bool has_sole_orphan(const Files& files, AssetId id) {
        std::map<std::string, std::set<std::string>> ids_by_hash;
        for (const auto& [path, bytes] : files) {
            if (!path.ends_with(".meta") || files.contains(path.substr(0, path.rfind('.'))))
                continue;
            ids_by_hash[field_of(bytes, "hash")].insert(field_of(bytes, "id"));
        }
        const std::set<std::string> sole{to_string(id)};
        return std::any_of(ids_by_hash.begin(), ids_by_hash.end(),
                           [&](const auto& orphans) { return orphans.second == sole; });
    }

    MemoryFileSystem memory;

private:
    template <class T>
    static T checked(Result<T> result) {
        FUZZ_REQUIRE_WITH(result, to_string(result.error()));
        return *std::move(result);
    }

    static std::string field_of(const std::string& text, std::string_view name) {
        return std::string(checked(parse(text)).root()[name].get_or(""));
    }

    static std::string formatted(std::string_view text) {
        return std::string(checked(format(checked(parse(text)))).view());
    }

    template <class Edit>
    void change(const std::string& path, Edit edit) {
        const Document document = checked(load_document(memory, path));
        Editor editor(document);
        edit(editor, document.root());
        put(path, formatted(checked(editor.save()).view()));
    }
};

}  // namespace rondo::fuzz
