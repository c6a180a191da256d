// The .meta files, mold IDs and manifest that the release wrote.
#include <rondo/asset_index.h>
#include <rondo/asset_scan.h>

#include "check.h"

namespace compat {

CASE(stored_assets_keep_their_ids) {
    const auto from_project =
        rondo::AssetIndex::from_project(rondo::native_file_system(), fixture_path("project"));
    const auto from_manifest = rondo::AssetIndex::from_manifest(parsed(fixture("manifest.ron")));
    for (const rondo::Result<rondo::AssetIndex>* index : {&from_project, &from_manifest}) {
        CHECK(*index);
        CHECK((*index)->problems().empty());
        std::string table;
        for (const rondo::AssetIndex::Entry& entry : (*index)->entries()) {
            table += rondo::to_string(entry.id) + " " + entry.path + "\n";
        }
        CHECK(table ==
              "d28bc80fc4d8d8d7beeb8da1658eec67 molds/bat.mold\n"
              "cd6ffe082f60afc5bfc846100bfc1e42 molds/fire_bat.mold\n"
              "340c67ec84880081b3466f8a7b81a989 molds/room.mold\n"
              "7d929a589f56f07c5f5e58d4bb7d18f6 sprites/wings.png\n"
              "602b9708518bf298c2b570ec0b6fe035 text/intro.txt\n");
    }
}

// Otherwise the stored hashes would no longer find a file that has moved.
CASE(a_scan_of_the_stored_project_has_nothing_to_do) {
    const auto plan = rondo::plan_scan(rondo::native_file_system(), fixture_path("project"),
                                       {.update_cache = false, .threads = 1});
    REQUIRE(plan);
    CHECK(plan->changes.empty() && plan->diagnostics.empty() && plan->hashed_count == 2);
}

}  // namespace compat
