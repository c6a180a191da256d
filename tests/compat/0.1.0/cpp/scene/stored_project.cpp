// The project, level, molds and variant that the release wrote.
#include <array>

#include <rondo/project.h>
#include <rondo/scene_editor.h>

#include "check.h"

namespace compat {

CASE(stored_level_loads_to_the_same_pieces) {
    const auto project = rondo::Project::open(fixture_path("project"));
    const auto cave = project->load("levels/cave.level");
    REQUIRE(cave);
    CHECK(project->warnings().empty() && cave->warnings().empty() && cave->size() == 11);
    CHECK(rondo::equal(parsed(cave->to_resolved_ron()->view()).root()["pieces"],
                       parsed(fixture("resolved/cave.ron")).root()["pieces"]));

    const rondo::Piece hall = cave->find("e474c66a4b98b030");
    const rondo::Piece boss = cave->find("e474c66a4b98b030/12a764fb66abc9cf");
    const rondo::Piece gate = cave->find("e474c66a4b98b030/37688dadcab79996");
    const rondo::Piece wings = *boss.children().begin();
    CHECK(*hall[cave->key("position")].get<std::array<double, 2>>() == std::array{640.0, -8.5});
    CHECK(boss.name() == "Boss" && boss.id().value == 0x82DF9C60AE01B058);
    CHECK(boss[cave->key("stats")].value()["drops"]["gold"].get_or(0) == 25);
    CHECK(gate[cave->key("target")].target() == boss);
    CHECK(wings[cave->key("image")].value()["path"].get_or("") == "sprites/wings.png");

    std::string speeds;
    for (const auto& layer : cave->explain(boss, cave->key("speed"))) speeds += layer.value + " ";
    CHECK(speeds == "1.0 1.5 2.0 2.5 3.0 ");
}

CASE(stored_files_open_unchanged_in_the_editor) {
    const auto project = rondo::Project::open(fixture_path("project"));
    for (const std::string path :
         {"levels/cave.level", "molds/bat.mold", "molds/fire_bat.mold", "molds/room.mold"}) {
        const auto editor = rondo::SceneEditor::open(*project, path);
        CHECK(editor);
        CHECK(editor->text() == fixture("project/" + path) && editor->scene().warnings().empty());
        CHECK(rondo::Project::root_of(fixture_path("project/" + path)).ends_with("project"));
    }
}

}  // namespace compat
