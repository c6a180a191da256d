// The scene state that the release wrote, alone and as a level of an archive.
#include <rondo/level_archive.h>
#include <rondo/project.h>
#include <rondo/save_dump.h>
#include <rondo/scene_state.h>

#include "check.h"

namespace compat {
namespace {

void check_restores_the_played_cave(std::string_view state) {
    auto cave = rondo::Project::open(fixture_path("project"))->load("levels/cave.level");
    const auto warnings = rondo::restore_scene_state(*cave, state);
    REQUIRE(warnings);
    CHECK(warnings->empty() && cave->size() == 14 && !cave->find("65033a18a378cab9"));
    CHECK(rondo::equal(parsed(cave->to_resolved_ron()->view()).root()["pieces"],
                       parsed(fixture("resolved/cave_played.ron")).root()["pieces"]));

    const rondo::Piece boss = cave->find("e474c66a4b98b030/12a764fb66abc9cf");
    const rondo::Piece gate = cave->find("e474c66a4b98b030/37688dadcab79996");
    CHECK(boss[cave->key("health")].get_or(0) == -7 && gate[cave->key("open")].get_or(false));
    CHECK(boss[cave->key("cry")].get_or("") == "Grr \"é\"");
    CHECK(gate[cave->key("target")].target() == cave->find("63033b0ca389c35a"));
    CHECK(cave->spawn("molds/bat.mold")->id() == rondo::IdGenerator{0x3C6EF372FE94F82F}.next());
}

std::string packed_dump(const std::string& name) {
    const auto layout = rondo::SlotLayout::from_ron(parsed(fixture("saves/slots.ron")).root());
    const rondo::Document dump = parsed(fixture("dumps/" + name + ".ron"));
    return std::string(rondo::pack_save(dump.root(), {.layout = &*layout})->view());
}

}  // namespace

CASE(stored_state_is_restored) {
    check_restores_the_played_cave(fixture("saves/state.sav"));
    check_restores_the_played_cave(packed_dump("state.sav"));
    for (const std::string& archive : {fixture("saves/archive.sav"), packed_dump("archive.sav")}) {
        check_restores_the_played_cave(
            rondo::LevelArchive::from_bytes(archive)->read("cave")->view());
    }
}

}  // namespace compat
