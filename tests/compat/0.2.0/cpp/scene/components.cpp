// Paths, structure at run time, queries, and what a project says about its files.
#include <rondo/diff.h>
#include <rondo/merge.h>
#include <rondo/project_names.h>

#include "components_game.h"

namespace compat {

CASE(parts_are_read_and_written_by_path) {
    using Source = rondo::PropertySource;
    const Game game;
    rondo::Scene scene = *game.project.load("cave.level");
    const rondo::Piece bat = scene.find("2");
    CHECK(fails_with(scene.path("at..x"), "invalid-query") && *scene.path("at.x") == game.x);
    CHECK(bat[game.x].source() == Source::level && bat[game.y].source() == Source::mold);
    CHECK(bat[game.y].source_file() == "bat.mold" && bat[scene.key("hp")].source() == Source::type);
    const rondo::PropertyLayer layer = scene.explain(bat, game.at).back();
    CHECK(layer.path == "at.x" && layer.action == rondo::PatchAction::set);

    CHECK(rondo::write_back(scene, bat, game.at, Point{1, 5}));
    CHECK(bat[game.y].source() == Source::run_time && bat[game.x].source() == Source::level);
    CHECK(rondo::read<Point>(bat[game.at])->y == 5);
    CHECK(rondo::read_or(bat[scene.key("aim")], Point{7, 7})->x == 7);
    CHECK(scene.add(bat, game.tags, rondo::PropertyValue::from_value(parsed("\"boss\"").root())));
    CHECK(scene.remove(bat, game.tags, "flying"));
    CHECK(scene.add(bat, scene.key("bag"), "gold", 3));
    CHECK(same_data(bat[game.tags].to_ron(), R"(["boss"])"));

    const std::vector<rondo::SceneChanges::Patch> patched = scene.changes().patched;
    REQUIRE(patched.size() == 4);
    CHECK(patched[0].piece == bat.id() && patched[0].path == "at.y" && patched[0].value.is_float);
    CHECK(patched[0].value == rondo::PropertyValue(5.0));
    CHECK(patched[2].action == rondo::PatchAction::remove);
    CHECK(patched[3].action == rondo::PatchAction::add);
}

CASE(structure_changes_at_run_time) {
    using How = rondo::SceneChanges::Placement::How;
    const Game game;
    rondo::Scene scene = *game.project.load("cave.level");
    CHECK(scene.take_recent_changes()->added.size() == 3);
    const rondo::Piece top = scene.find("1");
    const rondo::Piece bat = scene.find("2");
    const rondo::Piece made = *scene.spawn_type("actor", top);
    CHECK(fails_with(scene.spawn_type("ghost"), "unknown-type"));
    CHECK(fails_with(scene.reparent(top, bat), "parent-cycle"));
    CHECK(scene.clone(bat) && scene.unparent(bat) && scene.rename(bat, "Ann"));
    CHECK(scene.set(top, game.x, 4.0F) && scene.destroy(scene.find("3")));

    const rondo::RecentChanges recent = *scene.take_recent_changes();
    CHECK(recent.added.size() == 2 && recent.removed == std::vector{rondo::PieceId{3}});
    CHECK(recent.written.at(0).piece == top && recent.written.at(0).property == game.at);
    CHECK(recent.rearranged == std::vector{bat});
    CHECK(scene.of_type("actor").size() == 4 && scene.with_property(scene.key("hp")).size() == 2);
    CHECK(scene.copies_of("bat.mold").size() == 2 && bat.children().empty());

    const rondo::SceneChanges changes = scene.changes();
    REQUIRE(changes.placed.size() == 3);
    const rondo::SceneChanges::Placement& clone = changes.placed[1];
    CHECK(changes.placed[0].how == How::by_type && changes.placed[0].type == "actor");
    CHECK(changes.placed[0].piece == made.id() && changes.placed[0].parent == top.id());
    CHECK(clone.how == How::cloned && clone.original == bat.id() && clone.spawns_before == 0);
    CHECK(clone.mold.path.empty() && !clone.copy && changes.placed[2].how == How::moved);
    CHECK(changes.renamed.at(0).piece == bat.id() && changes.renamed.at(0).name == "Ann");
}

CASE(project_describes_and_inspects) {
    const Game game;
    const rondo::TypeDescription enemy = game.project.types().at(1);
    const rondo::PropertyDescription& hp = enemy.properties.back();
    CHECK(enemy.name == "enemy" && hp.key.name() == "hp" && hp.default_value.get_or(0) == 10);
    CHECK(hp.schema.bits() == 32 && hp.doc == "Hit points" && hp.was.at(0) == "health");
    CHECK(!hp.is_saved);

    const rondo::Inspector inspector(game.project);
    const char* level =
        R"((version: 2, pieces: [(id: "1", type: "actor", patch: (set: {"aim.x": 1}))]))";
    CHECK(any_has_code(inspector.inspect(parsed(level, "a.level")), "dangling-patch"));
    CHECK(inspector.shared_problems().empty());
}

CASE(names_are_found_and_changed) {
    using Of = rondo::Use::Of;
    Game game;
    const rondo::Result<rondo::Uses> uses = rondo::find_uses(game.project, "bat.mold");
    const rondo::Use& use = uses->found.at(0);
    CHECK(uses->problems.empty() && use.of == Of::asset && use.place.line == 3 &&
          !use.piece.empty());
    CHECK(rondo::find_uses(game.project, "enemy")->found.at(0).of == Of::type);
    CHECK(rondo::find_uses(game.project, "tags")->found.at(0).of == Of::property);

    CHECK(fails_with(rondo::rename_property(game.project, "at", "tags"), "name-taken"));
    CHECK(rondo::rename_property(game.project, "at", "place", {.dry_run = true})->size() == 3);
    CHECK(rondo::rename_type(game.project, "enemy", "foe")->size() == 2);
    CHECK(contains(rondo::read_file(game.files, "bat.mold")->view(), "\"foe\""));
}

CASE(levels_merge_with_options) {
    const auto level = [](const std::string& tags) {
        return parsed(R"((version: 1, pieces: [(id: "1", type: "t", props: (tags: )" + tags +
                      "))])");
    };
    const rondo::Document base = level("[1, 2, 3]");
    const rondo::Document other = parsed("(a: 1)");
    CHECK(rondo::are_levels({&base, &base}) && !rondo::are_levels({&other}));
    const auto merged = rondo::merge_levels(base, level("4"), level("5"),
                                            {.on_conflict = rondo::OnConflict::take_theirs});
    CHECK(same_data(merged->text, level("5").text()));
    CHECK(!rondo::diff(base, level("[3, 1, 2]"))->at(0).moved_from.empty());
}

}  // namespace compat
