// The scene editor, diff() and merge().
#include <utility>

#include <rondo/diff.h>
#include <rondo/memory_file_system.h>
#include <rondo/merge.h>
#include <rondo/scene_editor.h>

#include "check.h"
#include "engine_files.h"
#include "game.h"

namespace compat {

// `{}` and `{0xA3}` are how programs write a PieceId, so no overload may make them ambiguous.
CASE(scene_editor_changes_pieces) {
    rondo::MemoryFileSystem files;
    rondo::SceneEditor none;
    CHECK(fails_with(none.add({}, "group"), "no-project"));
    none = *rondo::SceneEditor::open(make_game(files), "cave.level", {1});
    rondo::SceneEditor editor(std::move(none));
    const rondo::Scene& scene = std::as_const(editor).scene();
    REQUIRE(editor.text() == cave_level && !editor.has_unsaved_changes());

    const rondo::Result<rondo::PieceId> top = editor.add({}, "group");
    CHECK(scene.find(*top) && !scene.find(*top).parent());
    CHECK(editor.last_update().added == std::vector{*top});
    CHECK(scene.find(*editor.add({1}, "enemy", "Rat")).name() == "Rat");
    CHECK(scene.find(*editor.add({}, "enemy", {})).name().empty());
    CHECK(scene.find(*editor.place({}, "bat.mold")).name() == "Bat");
    CHECK(scene.find(*editor.place(*top, "bat.mold", "Guard")).parent().id() == *top);
    CHECK(scene.find(*editor.duplicate({0xA3}))[scene.key("speed")].get_or(0.0) == 3.0);
    CHECK(editor.rename({0xD1}, "Hunter") && scene.find("d1").name() == "Hunter");
    CHECK(editor.reparent({0xD1}, *top) && scene.find("d1").parent().id() == *top);
    CHECK(editor.reparent({0xD1}, {}) && !scene.find("d1").parent());
    CHECK(editor.reparent(scene.find("d1").id(), {1}) && editor.reparent(*top, {}));

    const rondo::PieceId wings = editor.scene().find("a3/2").id();
    CHECK(fails_with(editor.reparent(wings, {}), "inherited-piece"));
    CHECK(editor.remove(wings) && !scene.find(wings) && editor.restore(wings) && scene.find(wings));
    CHECK(editor.remove({0xD1}) && !scene.find("d1"));
    CHECK(editor.has_unsaved_changes() && contains(editor.text(), "// the top"));

    CHECK(!editor.duplicate({}) && !editor.remove({}) && !editor.restore({}));
    CHECK(!editor.rename({}, {}) && !editor.reparent({}, {}) && !editor.unpack({}));
    CHECK(!editor.set({}, "speed", 1.0) && !editor.revert({}, "speed"));
    CHECK(!editor.replace_mold({}, "bat.mold") && !editor.apply_override({}, "speed", "bat.mold"));
}

CASE(scene_editor_changes_properties_and_copies) {
    rondo::MemoryFileSystem files;
    const rondo::Project project = make_game(files);
    CHECK(files.put("game/rock.mold", R"((version: 1, id: "000000000000000000000000000000c8",
        pieces: [(id: "1", type: "enemy")]))"));
    auto editor = rondo::SceneEditor::open(project, "cave.level");
    REQUIRE(editor);
    const rondo::Piece bat = editor->scene().find("a3");
    const rondo::Key speed = project.key("speed");

    CHECK(editor->set({0xA3}, "health", 3) && editor->set(bat.id(), "active", {true}));
    CHECK(editor->set(bat.id(), std::string("cry"), "eek"));
    CHECK(editor->set(bat.id(), "target", rondo::ron(R"(Ref("d1"))")));
    CHECK(bat[project.key("target")].target().id() == rondo::PieceId{0xD1});
    CHECK(editor->revert({0xA3}, "speed") && bat[speed].get_or(0.0) == 2.0);
    CHECK(fails_with(editor->apply_override(bat.id(), "speed", "bat.mold"), "no-override"));
    CHECK(editor->set(bat.id(), "speed", 6.0));
    CHECK(editor->apply_override({0xA3}, "speed", "bat.mold"));
    CHECK(fails_with(editor->apply_override(bat.id(), "target", "bat.mold"), "outward-ref"));
    CHECK(editor->scene().find(*editor->place({}, "bat.mold"))[speed].get_or(0.0) == 6.0);

    CHECK(editor->replace_mold({0xA3}, "rock.mold") && bat.mold() == "rock.mold");
    const rondo::Result<std::size_t> pruned = editor->prune();
    CHECK(*pruned == 1);
    CHECK(editor->unpack({0xA3}) && bat.mold().empty() &&
          bat[project.key("health")].get_or(0) == 3);
    CHECK(fails_with(editor->unpack({1}), "not-a-copy"));

    CHECK(editor->save() && !editor->has_unsaved_changes());
    CHECK(rondo::read_file(files, "game/cave.level")->view() == editor->text());
    CHECK(contains(rondo::read_file(files, "game/bat.mold")->view(), "speed: 6.0"));
}

CASE(scene_editor_creates_and_saves_files) {
    on_each_mount([](rondo::FileSystem& files) {
        using rondo::SceneEditor;
        const rondo::Project project = make_game(files);
        CHECK(SceneEditor::create_mold(project, "rat.mold", "enemy")->save());
        CHECK(SceneEditor::create_variant(project, "big_rat.mold", "rat.mold")->save());
        auto level = SceneEditor::create_level(project, "new.level");
        const auto rat = level->place({}, "big_rat.mold");
        CHECK(level->save());
        CHECK(level->rename(*rat, "Rat") && level->save());
        const auto scene = project.load("new.level");
        CHECK(scene->find(*rat).type() == "enemy" && scene->find(*rat).name() == "Rat");

        CHECK(fails_with(SceneEditor::create_level(project, "new.level", {}), "io-exists"));
        CHECK(fails_with(SceneEditor::create_mold(project, "rat.mold", "enemy", {}), "io-exists"));
        CHECK(fails_with(SceneEditor::create_variant(project, "bat.mold", "rat.mold", {.state = 1}),
                         "io-exists"));

        CHECK(level->rename(*rat, "Ours"));
        CHECK(rondo::replace_file(files, "game/new.level", cave_level));
        CHECK(fails_with(level->save(), "file-changed"));
    });
}

CASE(diff_goes_by_piece) {
    using Type = rondo::Difference::Type;
    const rondo::Document before = parsed(R"((version: 1, pieces: [
        (id: "1", type: "t", name: "Top"), (id: "2", type: "t", name: "Gone", parent: "1"),
        (id: "3", type: "t", name: "Old", props: (speed: 1.0)), (id: "4", type: "t"),
    ]))");
    const rondo::Document after = parsed(R"((version: 1, pieces: [
        (id: "1", type: "t", name: "Top"), (id: "3", type: "t", name: "New", props: (speed: 2.0)),
        (id: "4", type: "t", parent: "1"), (id: "5", type: "t"),
    ]))");
    const rondo::Result<std::vector<rondo::Difference>> differences = rondo::diff(before, after);
    CHECK(differences->size() == 5);
    const auto of_type = [&](Type type) {
        for (const rondo::Difference& difference : *differences) {
            if (difference.type == type) return difference;
        }
        return rondo::Difference{};
    };
    CHECK(of_type(Type::added).piece.value == 5 && of_type(Type::renamed).name == "New");
    CHECK(of_type(Type::removed).parent_name_before == "Top");
    CHECK(of_type(Type::moved).parent_name_after == "Top");
    const rondo::Difference changed = of_type(Type::changed);
    CHECK(changed.path == "props.speed" && contains(rondo::to_string(changed), "speed"));
    CHECK(changed.before.text() == "1.0" && changed.after.text() == "2.0");

    const rondo::Document pair =
        parsed(R"((pieces: [(id: "1", type: "t"), (id: "2", type: "t")]))");
    const rondo::Document swapped =
        parsed(R"((pieces: [(id: "2", type: "t"), (id: "1", type: "t")]))");
    const auto order = rondo::diff(pair, swapped);
    CHECK(!order->empty() && order->front().type == Type::reordered);
    CHECK(rondo::diff(pair, pair)->empty() && !rondo::diff({}, pair)->empty());
}

CASE(merge_goes_by_property) {
    const auto level = [](const std::string& props) {
        return parsed(R"((version: 1, pieces: [(id: "1", type: "t", props: ()" + props + "))])");
    };
    const rondo::Document base = level("a: 1, b: 1");
    const rondo::Result<rondo::Merged> merged =
        rondo::merge(base, level("a: 2, b: 1"), level("a: 1, b: 3"));
    CHECK(merged->conflicts.empty() && merged->text == level("a: 2, b: 3").text());
    CHECK(rondo::merge({}, base, base)->text == base.text());

    const auto conflicting = rondo::merge(base, level("a: 2, b: 1"), level("a: 3, b: 1"));
    REQUIRE(conflicting->conflicts.size() == 1);
    CHECK(has_code(conflicting->conflicts[0], "conflict-changed-twice"));
    CHECK(contains(conflicting->text, "\n<<<<<<< ") && contains(conflicting->text, "\n>>>>>>> "));
    CHECK(fails_with(rondo::merge(base, base, parsed("(version: 999, pieces: [])")),
                     "newer-version"));
}

CASE(conflicts_keep_their_codes) {
    const auto conflicts = [](const std::string& ours, const std::string& theirs) {
        const auto level = [](const std::string& pieces) {
            return parsed("(version: 1, pieces: [" + pieces + "])");
        };
        const rondo::Document base = level(R"((id: "1", type: "t"), (id: "2", type: "t"))");
        return rondo::merge(base, level(ours), level(theirs))->conflicts;
    };
    const std::string one = R"((id: "1", type: "t"), )";
    const std::string two = R"((id: "2", type: "t"), )";
    const std::string two_in_one = R"((id: "2", type: "t", parent: "1"), )";
    CHECK(any_has_code(conflicts(one, one + two_in_one), "conflict-deleted-and-edited"));
    CHECK(any_has_code(conflicts(two, one + two_in_one), "conflict-deleted-and-used"));
    CHECK(any_has_code(conflicts(R"((id: "1", type: "t", parent: "2"), )" + two, one + two_in_one),
                       "conflict-cycle"));
    CHECK(any_has_code(
        conflicts(one + two + R"((id: "3", type: "a"))", one + two + R"((id: "3", type: "b"))"),
        "conflict-added-twice"));
}

}  // namespace compat
