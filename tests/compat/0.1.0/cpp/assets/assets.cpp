// Asset IDs, the index and scans.
#include <rondo/asset_id.h>
#include <rondo/asset_index.h>
#include <rondo/asset_scan.h>
#include <rondo/files.h>
#include <rondo/memory_file_system.h>

#include "check.h"
#include "engine_files.h"

namespace compat {
namespace {

bool plans(const rondo::ScanPlan& plan, rondo::AssetChange::Action action, std::string_view path) {
    for (const rondo::AssetChange& change : plan.changes) {
        if (change.action == action && change.path == path) return true;
    }
    return false;
}

}  // namespace

CASE(asset_ids_and_references_are_read) {
    constexpr rondo::AssetId id{.high = 0xAB, .low = 1};
    static_assert(id && !rondo::AssetId{} && id == rondo::AssetId{0xAB, 1});
    static_assert(id < rondo::AssetId{0xAC, 0});
    CHECK(rondo::to_string(id) == "00000000000000ab0000000000000001");
    CHECK(rondo::parse_asset_id("00000000000000AB0000000000000001") == id);
    CHECK(!rondo::parse_asset_id("ab"));

    const rondo::Document document = parsed(R"([
        (id: "00000000000000ab0000000000000001", path: "a/./b.png"),
        (id: "x", path: "a"), (id: "", path: "../a"), (name: "a"),
    ])");
    const rondo::Value list = document.root();
    CHECK(rondo::is_asset_reference(list[0]) && !rondo::is_asset_reference(list[3]));
    const rondo::Result<rondo::AssetReference> reference = rondo::read_asset_reference(list[0]);
    CHECK(reference->id == id && reference->path == "a/b.png");
    rondo::Locator locator = document.locator();
    CHECK(fails_with(rondo::read_asset_reference(list[1], &locator), "bad-asset-id"));
    CHECK(fails_with(rondo::read_asset_reference(list[2], nullptr), "bad-asset-path"));
    CHECK(fails_with(rondo::read_asset_reference(list[3]), "bad-reference"));
}

CASE(index_finds_and_checks_references) {
    const auto index = rondo::AssetIndex::from_manifest(parsed(R"((version: 1, assets: {
        "00000000000000000000000000000001": "a.png", "00000000000000000000000000000002": "b.png",
    }))"));
    REQUIRE(index);
    CHECK(index->path_of({0, 2}) == "b.png" && index->path_of({}).empty());
    CHECK(index->id_of("a.png") == rondo::AssetId{0, 1} && !index->id_of("c.png"));
    CHECK(index->find({.id = {0, 1}, .path = "old.png"}) == "a.png");
    CHECK(index->find({{}, "b.png"}) == "b.png" && index->find({}).empty());
    REQUIRE(index->entries().size() == 2);
    const rondo::AssetIndex::Entry& entry = index->entries()[1];
    CHECK(entry.path == "b.png" && entry.id.low == 2 && rondo::AssetIndex().entries().empty());

    const auto warnings = rondo::check_asset_references(*index, parsed(R"([
        (id: "00000000000000000000000000000001", path: "old.png"),
        (id: "00000000000000000000000000000001", path: "b.png"),
        (id: "00000000000000000000000000000003", path: "c.png"),
    ])"));
    for (const char* code : {"stale-path", "asset-mismatch", "missing-asset"}) {
        CHECK(any_has_code(warnings, code));
    }
    const rondo::Document level = parsed(R"((pieces: [(id: "1", mold: (path: "gone.mold"))]))");
    CHECK(!rondo::check_asset_references(*index, level, {}).empty());
    CHECK(rondo::check_asset_references(*index, level,
                                        rondo::ReferenceCheckOptions{.broken_molds = false})
              .empty());

    CHECK(fails_with(rondo::AssetIndex::from_manifest(parsed("[]")), "bad-manifest"));
    CHECK(fails_with(rondo::AssetIndex::from_manifest(parsed("(version: 999, assets: {})")),
                     "newer-version"));
}

CASE(scan_gives_ids_and_follows_moves) {
    on_each_mount([](rondo::FileSystem& files) {
        using Action = rondo::AssetChange::Action;
        const auto put = [&](const char* path, const char* bytes) {
            CHECK(rondo::replace_file(files, path, bytes));
        };
        CHECK(rondo::make_folders(files, "game/art"));
        put("game/project.ron", "(version: 1)");
        put("game/art/a.png", "first picture");
        put("game/art/b.png", "second picture");
        put("game/m.mold", R"((version: 1, pieces: [(id: "1", type: "t")]))");
        put("game/uses.ron", R"((image: (id: "", path: "art/a.png")))");
        CHECK(rondo::find_project_root(files, "game/art").value_or("").ends_with("game"));
        CHECK(!rondo::find_project_root(files, ""));

        bool has_progressed = false;
        const rondo::ScanOptions options{
            .manifest = "assets.ron",
            .update_cache = false,
            .threads = 1,
            .on_progress = [&](std::string_view, std::size_t done, std::size_t total) {
                has_progressed = done <= total;
            }};
        const rondo::Result<rondo::ScanPlan> first = rondo::plan_scan(files, "game", options);
        REQUIRE(first);
        CHECK(first->root.ends_with("game") && first->diagnostics.empty() && has_progressed);
        CHECK(first->asset_count == 2 && first->mold_count == 1 && first->hashed_count == 2);
        CHECK(plans(*first, Action::create_meta, "art/a.png.meta"));
        CHECK(plans(*first, Action::set_mold_id, "m.mold"));
        CHECK(plans(*first, Action::update_references, "uses.ron"));
        CHECK(plans(*first, Action::write_manifest, "assets.ron"));
        for (const rondo::Result<>& result : rondo::apply_scan(files, *first, options))
            CHECK(result);
        const auto before =
            rondo::AssetIndex::from_manifest(*rondo::load_document(files, "assets.ron"));

        CHECK(files.rename("game/art/a.png", "game/art/moved.png"));
        put("game/art/b.png", "second picture, edited");
        const rondo::Result<rondo::ScanPlan> second = rondo::plan_scan(files, "game/art");
        CHECK(plans(*second, Action::move_meta, "art/moved.png.meta"));
        CHECK(plans(*second, Action::update_meta, "art/b.png.meta"));
        for (const rondo::AssetChange& change : second->changes) {
            CHECK(change.moved_from ==
                  (change.action == Action::move_meta ? "art/a.png.meta" : ""));
        }
        for (const rondo::Result<>& result : rondo::apply_scan(files, *second)) CHECK(result);

        const auto after = rondo::AssetIndex::from_project(files, "game");
        CHECK(after->problems().empty() && after->id_of("art/b.png") == before->id_of("art/b.png"));
        CHECK(after->path_of(before->id_of("art/a.png")) == "art/moved.png");
        const auto uses = rondo::load_document(files, "game/uses.ron");
        CHECK(uses->root()["image"]["path"].get_or("") == "art/moved.png");
        CHECK(rondo::plan_scan(files, "game", {})->changes.empty());
    });
}

CASE(faults_in_a_scan_keep_their_codes) {
    const char* const meta = R"((version: 1, id: "00000000000000000000000000000001",
        hash: "xxh3-128:69b1bfbea82bd0f2a18d6c90f0effd54"))";
    const auto faults = [&](const char* path, const char* bytes) {
        rondo::MemoryFileSystem files{{"project.ron", "(version: 1)"},
                                      {"a.png", "stands for a picture\n"},
                                      {"a.png.meta", meta},
                                      {"b.png", "b"},
                                      {path, bytes}};
        const auto plan = rondo::plan_scan(files, "", {.threads = 1});
        return plan ? plan->diagnostics : std::vector{plan.error()};
    };
    CHECK(any_has_code(faults("b.png.meta", meta), "contested-id"));
    CHECK(any_has_code(faults("b.png", "stands for a picture\n"), "copied-asset"));
    CHECK(any_has_code(faults("b.png.meta", "(version: 1, id: 1)"), "damaged-meta"));
    CHECK(any_has_code(faults("b.png.meta", "fileFormatVersion: 2\nguid: 1\n"), "foreign-meta"));
    CHECK(any_has_code(faults("project.ron", "(version: 1, ignore: 1)"), "bad-ignore"));
    CHECK(
        any_has_code(faults("gone.png.meta", R"((version: 1, id: "00000000000000000000000000000002",
        hash: "xxh3-128:00000000000000000000000000000002"))"),
                     "stray-meta"));
}

CASE(a_newer_meta_is_left_alone) {
    const char* const newer = R"((version: 999, id: "00000000000000000000000000000001"))";
    rondo::MemoryFileSystem files{
        {"project.ron", "(version: 1)"}, {"a.png", "a"}, {"a.png.meta", newer}};
    const auto plan = rondo::plan_scan(files, "", {.threads = 1});
    CHECK(any_has_code(plan->diagnostics, "newer-version") && plan->changes.empty());
}

}  // namespace compat
