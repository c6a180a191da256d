// What is new in SceneEditor.
#include <rondo/scene_editor.h>

#include "components_game.h"

namespace compat {

CASE(editor_takes_handles) {
    const Game game;
    rondo::SceneEditor editor = *rondo::SceneEditor::open(game.project, "cave.level");
    const rondo::Scene& scene = editor.scene();
    const rondo::Piece top = scene.find("1");
    const rondo::Piece bat = scene.find("2");
    const rondo::Piece added = scene.find(*editor.add(top, "actor", "New"));
    const rondo::Piece copy = scene.find(*editor.place(top, "bat.mold"));
    CHECK(editor.rename(added, "Ann") && added.name() == "Ann");
    CHECK(editor.reparent(added, bat) && editor.reparent(added, {}) && !added.parent());
    CHECK(editor.reparent(added.id(), top) && editor.reorder(added, bat));
    CHECK(*top.children().begin() == added && editor.reorder(added));
    CHECK(editor.set(bat, "hp", 3) && editor.apply_override(bat, "hp", "bat.mold"));
    CHECK(copy[scene.key("hp")].get_or(0) == 3 && editor.revert(bat, "at"));
    CHECK(editor.replace_mold(copy, "bat.mold") && editor.unpack(copy) && copy.mold().empty());
    CHECK(editor.duplicate(added) && editor.remove(added) && !added);
    CHECK(fails_with(editor.remove(added), "missing-piece"));
}

CASE(editor_changes_parts) {
    const Game game;
    rondo::SceneEditor editor = *rondo::SceneEditor::open(game.project, "cave.level");
    const rondo::Piece bat = editor.scene().find("2");
    CHECK(editor.set(bat, game.y, 3.0) && editor.apply_override(bat, game.y, "bat.mold"));
    CHECK(editor.revert(bat, game.x) && rondo::read<Point>(bat[game.at])->x == 0);
    CHECK(editor.add_item(bat, game.tags, "boss") && editor.remove_item(bat, game.tags, "flying"));
    CHECK(same_data(bat[game.tags].to_ron(), R"(["boss"])"));
    CHECK(rondo::write_back(editor, bat, game.at, Point{8, 3}));
    CHECK(bat[game.x].source() == rondo::PropertySource::level);
    CHECK(editor.scene().set(bat, game.y, 6.5F) && editor.keep_run_time_values());
    CHECK(contains(editor.text(), "6.5"));
}

CASE(editor_undoes_pastes_and_makes_molds) {
    const Game game;
    rondo::SceneEditor editor = *rondo::SceneEditor::open(game.project, "cave.level");
    editor.set_history_limit(1 << 20);
    const std::string first(editor.text());
    const rondo::Piece top = editor.scene().find("1");
    const rondo::Piece both[] = {editor.scene().find("2"), editor.scene().find("3")};
    const std::string clipboard = *editor.copy(both);
    CHECK(editor.group("twice", [&]() -> rondo::Result<> {
        const rondo::Result<rondo::PastedPieces> pasted = editor.paste(top, clipboard);
        CHECK(pasted->pieces.size() == 2 && pasted->warnings.empty());
        CHECK(editor.paste({}, clipboard));
        return {};
    }));
    CHECK(editor.scene().size() == 7 && editor.undo_name() == "twice" && editor.undo());
    CHECK(editor.text() == first && fails_with(editor.undo(), "empty-history"));
    CHECK(editor.redo_name() == "twice" && editor.redo() && editor.set_text(first));

    const rondo::Result<rondo::PieceId> pair = editor.make_mold(both, "actor", "pair.mold");
    CHECK(editor.scene().find(*pair).mold() == "pair.mold");
    CHECK(editor.make_mold(top, "all.mold") && top.mold() == "all.mold");
}

CASE(editor_takes_in_others_changes) {
    Game game;
    rondo::SceneEditor ours = *rondo::SceneEditor::open(game.project, "cave.level");
    rondo::SceneEditor theirs = *rondo::SceneEditor::open(game.project, "cave.level");
    const rondo::Piece top = ours.scene().find("1");
    CHECK(ours.rename(top, "Ours") && theirs.rename({1}, "Theirs") && theirs.save());
    CHECK(fails_with(ours.merge_from_disk(), "merge-conflict"));
    REQUIRE(ours.conflicts().size() == 1);
    const rondo::ConflictedFile& file = ours.conflicts()[0];
    CHECK(file.path == "cave.level" && file.merged.conflicts.size() == 1);
    CHECK(ours.settle(file, theirs.text()) && ours.merge_from_disk({}) && top.name() == "Theirs");

    CHECK(ours.rename(top, "Again") && theirs.rename({1}, "Later") && theirs.save());
    CHECK(ours.overwrite() && theirs.discard() && theirs.scene().find("1").name() == "Again");
}

}  // namespace compat
