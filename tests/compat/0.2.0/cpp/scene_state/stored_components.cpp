// The project, level, molds and scene state of version 2 that the release wrote.
#include <rondo/project.h>
#include <rondo/save_dump.h>
#include <rondo/scene_state.h>

#include "check.h"

namespace compat {
namespace {

rondo::Scene load_cave() {
    const auto project = rondo::Project::open(fixture_path("project"));
    CHECK(project->warnings().empty());
    return *project->load("cave.level");
}

bool resolves_to(const rondo::Scene& scene, std::string_view name) {
    return rondo::equal(parsed(scene.to_resolved_ron()->view()).root()["pieces"],
                        parsed(fixture(name)).root()["pieces"]);
}

}  // namespace

CASE(stored_patches_load_to_the_same_pieces) {
    const rondo::Scene cave = load_cave();
    CHECK(cave.warnings().empty() && resolves_to(cave, "resolved/cave.ron"));
    const rondo::Piece bat = cave.find("1/2");
    CHECK(same_data(bat[cave.key("at")].to_ron(), "(x: 1.5, y: 2.0)"));
    CHECK(same_data(bat[cave.key("tags")].to_ron(), R"(["boss"])"));
}

// It was saved before `health` became `hp`, and before the bat's room became a mold.
CASE(stored_state_of_version_2_is_restored) {
    const std::string packed(
        rondo::pack_save(parsed(fixture("dumps/state.sav.ron")).root())->view());
    for (const std::string& state : {fixture("saves/state.sav"), packed}) {
        rondo::Scene cave = load_cave();
        const auto warnings = rondo::restore_scene_state(cave, state);
        REQUIRE(warnings);
        CHECK(warnings->empty() && resolves_to(cave, "resolved/cave_played.ron"));
        const rondo::Piece bat = cave.find("1/2");
        CHECK(bat.name() == "Ann" && bat[cave.key("hp")].get_or(0) == 7);
        CHECK(bat[*cave.path("at.y")].to_ron() == "0.1" && cave.find("3").parent() == bat);
        CHECK(same_data(bat[cave.key("tags")].to_ron(), R"(["hurt"])"));
        CHECK(bat[*cave.path("bag.gold")].get_or(0) == 3 && cave.size() == 8);
    }
}

}  // namespace compat
