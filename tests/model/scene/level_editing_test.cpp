// What a level editor does all day: undo, patches, the clipboard, new molds and others' changes.
#include "component_game.h"

namespace rondo::test {
namespace {

class LevelEditing : public ComponentGame {
protected:
    Key path(std::string_view query) const { return must(scene.path(query)); }
    bool has_text(std::string_view part) const {
        return editor.text().find(part) != std::string_view::npos;
    }

    SceneEditor editor = edit();
    Scene& scene = editor.scene();
    const std::string first{editor.text()};
    Piece goblin = scene.find("a");
    Piece hero = scene.find("c");
};

TEST_F(LevelEditing, UndoNamesItsStepAndReportsWhatChanged) {
    EXPECT_EQ(editor.undo().error().code, "empty-history");
    ASSERT_OK(editor.rename(hero, "Ann"));
    ASSERT_OK(editor.remove(goblin));
    EXPECT_EQ(editor.undo_name(), "remove");
    ASSERT_OK(editor.undo());
    EXPECT_EQ(editor.last_update().added.size(), 2U);
    EXPECT_EQ(outline(goblin.children()), "Sword");
    ASSERT_OK(editor.undo());
    EXPECT_EQ(editor.last_update().changed, std::vector{hero.id()});
    EXPECT_EQ(hero.name(), "Hero");
    EXPECT_EQ(editor.redo_name(), "rename");
    EXPECT_EQ(editor.text(), first);
    EXPECT_FALSE(editor.has_unsaved_changes());
}

TEST_F(LevelEditing, AGroupAppliesWholeOrNotAtAll) {
    const Result<> done = editor.group("both", [&] {
        EXPECT_OK(editor.rename(hero, "Ann"));
        EXPECT_EQ(editor.save().error().code, "in-group");
        return editor.set(goblin, "health", "much");
    });
    EXPECT_EQ(done.error().code, "wrong-kind");
    EXPECT_EQ(std::string(editor.text()) + std::string(editor.undo_name()), first);
}

TEST_F(LevelEditing, TheOldestStepsGoPastTheLimit) {
    editor.set_history_limit(10'000);
    for (int i = 0; i < 100; ++i) ASSERT_OK(editor.set(goblin, "health", i));
    int steps = 0;
    while (editor.undo()) ++steps;
    EXPECT_GT(steps, 3);
    EXPECT_LT(steps, 50);
    EXPECT_EQ(ron_at(scene, "a", "health"), std::to_string(99 - steps));
}

TEST_F(LevelEditing, PartsAreWrittenAsPatches) {
    ASSERT_OK(editor.set(hero, "transform.scale.y", 0.1F));
    ASSERT_OK(editor.add_item(goblin, path("tags"), "wet"));
    ASSERT_OK(editor.remove_item(goblin, path("tags"), "sleeping"));
    EXPECT_TRUE(has_text(R"(patch: (set: {"transform.scale.y": 0.1}))")) << editor.text();
    EXPECT_EQ(ron_at(scene, "a", "tags"), R"(["green", "wet"])");
    EXPECT_EQ(editor.set(hero, "t.y", 1).error().code, "missing-property");
    ASSERT_OK(editor.revert(hero, "transform.scale.y"));
    ASSERT_OK(editor.revert(goblin, "tags"));
    EXPECT_EQ(editor.text(), first);

    ASSERT_OK(editor.apply_override(goblin, "transform.position.y", "goblin.mold"));
    EXPECT_EQ(part_at(scene, "b", "transform.position.y"), "4.0");
    EXPECT_FALSE(has_text("4.0"));
}

TEST_F(LevelEditing, NoDanglingPatchAppliesToANewItem) {
    for (const char* patch : {R"(set: {"tags": [], "tags[0]": [1]})", R"(set: {"tags[0]": [1]})",
                              R"(add: {"tags": [], "tags[0]": [1]})",
                              R"(set: {"tags": []}, remove: {"tags": [[2]]})"}) {
        ASSERT_OK(editor.set_text(R"((version: 2, pieces: [(id: "c", type: "actor", patch: ()" +
                                  std::string(patch) + "))])"));
        ASSERT_OK(editor.add_item(hero, path("tags"), ron("[2]")));
        EXPECT_EQ(ron_at(scene, "c", "tags"), "[[2]]") << editor.text();
    }
}

TEST_F(LevelEditing, AStructOrADragWritesOnlyWhatDiffers) {
    ASSERT_OK(write_back(editor, hero, path("transform"), Transform{{0, 0.1F}, {1, 1}}));
    EXPECT_TRUE(has_text(R"(set: {"transform.position.y": 0.1})")) << editor.text();
    ASSERT_OK(write_back(editor, goblin, path("ai.colour"), std::array{1.0F, 0.2F, 1.0F, 1.0F}));
    EXPECT_EQ(part_at(scene, "a", "ai.colour"), "(1.0, 0.2, 1.0, 1.0)");
    const std::string before(editor.text());
    for (const Piece& piece : {goblin, hero})
        ASSERT_OK(scene.set(piece, path("transform.position.x"), 0.3F));
    ASSERT_OK(editor.keep_run_time_values());
    EXPECT_EQ(changed_paths(scene), "");
    EXPECT_TRUE(has_text(R"("transform.position.x": 0.3)"));
    ASSERT_OK(editor.undo());
    EXPECT_EQ(editor.text(), before);
}

TEST_F(LevelEditing, PastedRefsFollowOrAreReported) {
    const std::string whole = must(editor.copy({&goblin, 1}));
    const Piece sword = scene.find("b/2");
    const std::string inherited = must(editor.copy({&sword, 1}));
    SceneEditor other = must(SceneEditor::create_level(project(), "new.level"));
    const PastedPieces pasted = must(other.paste({}, whole));
    const Piece copy = other.scene().find(pasted.pieces.at(0));
    EXPECT_EQ(copy[*other.scene().path("ai.foe")].target(), *copy.children().begin());
    EXPECT_EQ(codes_of(pasted.warnings), "");
    const PastedPieces alone = must(other.paste(copy, inherited));
    EXPECT_EQ(codes_of(alone.warnings), "outward-ref");
    EXPECT_EQ(other.scene().find(alone.pieces.at(0))[other.scene().key("weight")].get_or(0), 9);
    EXPECT_EQ(other.paste({}, "hello").error().place.file, "<clipboard>");
}

TEST_F(LevelEditing, RefsAndSavesFindThePiecesOfANewMold) {
    ASSERT_OK(editor.set(scene.find("b"), "ai.foe", ron("Ref(\"a/2\")")));
    ASSERT_OK(editor.save());
    Scene played = load();
    ASSERT_OK(played.set(played.find("a"), played.key("health"), 3));
    ASSERT_OK(played.set(played.find("a/2"), played.key("weight"), 4));
    played.destroy(played.find("c"));

    const PieceId camp = must(editor.make_mold(std::vector{goblin, hero}, "actor", "camp.mold"));
    ASSERT_OK(editor.rename(camp, "Camp"));
    EXPECT_EQ(outline(scene.roots()), "Camp(Goblin(Sword) Hero) Boss(Sword)");
    ASSERT_OK(editor.save());
    Scene updated = load();
    EXPECT_EQ(codes_of(updated.warnings()) + codes_of(must(updated.apply(played.changes()))), "");
    EXPECT_EQ(outline(updated.roots()), "Camp(Goblin(Sword)) Boss(Sword)");
    const Piece sword = updated.find("b")[*updated.path("ai.foe")].target();
    EXPECT_EQ(
        sword[updated.key("weight")].to_ron() + sword.parent()[updated.key("health")].to_ron(),
        "43");
}

TEST_F(LevelEditing, SiblingsAreReordered) {
    ASSERT_OK(editor.reorder(hero, goblin));
    ASSERT_OK(editor.reorder(goblin));
    EXPECT_EQ(editor.reorder(hero, scene.find("f00")).error().code, "missing-piece");
    EXPECT_EQ(outline(scene.roots()), "Hero Boss(Sword) Goblin(Sword)");
    EXPECT_EQ(editor.reorder(hero, scene.find("a/2")).error().code, "not-a-sibling");
}

TEST_F(LevelEditing, AMoldSavedInAnotherTabIsMergedIn) {
    SceneEditor mold = edit("goblin.mold");
    ASSERT_OK(mold.rename({2}, "Axe"));
    ASSERT_OK(mold.save());
    ASSERT_OK(editor.apply_override(goblin, "transform.position.y", "goblin.mold"));
    EXPECT_EQ(editor.save().error().code, "file-changed");
    EXPECT_EQ(scene.reload("goblin.mold").error().code, "unsaved-changes");
    ASSERT_OK(editor.merge_from_disk());
    ASSERT_OK(editor.save());
    const Scene saved = load();
    EXPECT_EQ(std::string(saved.find("b/2").name()) + part_at(saved, "b", "transform.position.y"),
              "Axe4.0");
}

TEST_F(LevelEditing, AConflictIsReportedAndThenSettledDiscardedOrOverwritten) {
    ASSERT_OK(editor.rename(hero, "Ann"));
    replace_in("cave.level", "Hero", "Bob");
    EXPECT_EQ(editor.merge_from_disk().error().code, "merge-conflict");
    ASSERT_EQ(editor.conflicts().size(), 1U);
    EXPECT_EQ(editor.conflicts()[0].merged.conflicts.size(), 1U);
    ASSERT_OK(scene.set(goblin, path("health"), 1));
    EXPECT_EQ(hero.name(), "Ann");
    ASSERT_OK(editor.discard());
    EXPECT_EQ(std::string(hero.name()) + changed_paths(scene), "Bob");
    EXPECT_FALSE(editor.has_unsaved_changes());
    ASSERT_OK(editor.undo());
    replace_in("cave.level", "Bob", "Cy");
    ASSERT_OK(editor.overwrite());
    EXPECT_EQ(load().find("c").name(), "Ann");
    replace_in("cave.level", "Ann", "Di");
    ASSERT_OK(editor.rename(hero, "Ed"));
    ASSERT_OK(editor.merge_from_disk({.on_conflict = OnConflict::take_theirs}));
    EXPECT_EQ(hero.name(), "Di");
}

TEST_F(LevelEditing, SettlingOneFileKeepsOthersChangesToTheRest) {
    ASSERT_OK(editor.apply_override(goblin, "transform.position.y", "goblin.mold"));
    ASSERT_OK(editor.rename(hero, "Ann"));
    const std::string ours(editor.text());
    replace_in("goblin.mold", "Sword", "Axe");
    for (const auto& [from, to] : {std::pair{"Hero", "Bob"}, {"Bob", "Cy"}}) {
        replace_in("cave.level", from, to);
        ASSERT_EQ(editor.merge_from_disk().error().code, "merge-conflict");
        EXPECT_FALSE(editor.settle(editor.conflicts()[0], editor.conflicts()[0].merged.text));
        ASSERT_OK(editor.settle(editor.conflicts()[0], ours));
    }
    ASSERT_OK(editor.merge_from_disk());
    ASSERT_OK(editor.save());
    EXPECT_EQ(outline(load().roots()), "Goblin(Axe) Boss(Axe) Ann");
}

TEST_F(LevelEditing, UndoingAMergeDoesNotLetASaveEraseTheirChange) {
    ASSERT_OK(editor.rename(goblin, "Gob"));
    replace_in("cave.level", "Hero", "Bob");
    ASSERT_OK(editor.merge_from_disk());
    ASSERT_OK(editor.undo());
    EXPECT_EQ(editor.save().error().code, "file-changed");
    ASSERT_OK(editor.redo());
    ASSERT_OK(editor.save());
    EXPECT_EQ(outline(load().roots()), "Gob(Sword) Boss(Sword) Bob");
}

TEST_F(LevelEditing, AGroupThatFailsBringsADragBack) {
    ASSERT_OK(scene.set(hero, path("transform.position.x"), 3.0F));
    EXPECT_FALSE(editor.group("drop", [&] {
        EXPECT_OK(editor.keep_run_time_values());
        EXPECT_OK(write_back(editor, goblin, path("transform.scale"), Point{7, 7}));
        return editor.remove(Piece());
    }));
    EXPECT_EQ(changed_paths(scene) + part_at(scene, "c", "transform.position.x"),
              "transform.position.x 3.0");
    EXPECT_EQ(editor.text(), first);
}

TEST_F(LevelEditing, AGroupIsTakenBackAroundWhatTheGameDoesInIt) {
    const Piece bystander = must(scene.spawn_type("item"));
    for (const bool has_structure : {true, false}) {
        const std::string before = outline(scene.roots());
        EXPECT_FALSE(editor.group("all", [&] {
            EXPECT_OK(editor.rename(hero, "Ann"));
            EXPECT_EQ(scene.reload("goblin.mold").error().code, "in-group");
            EXPECT_TRUE(scene.destroy(must(scene.spawn_type("item", hero))));
            EXPECT_OK(editor.remove(goblin));
            return editor.remove(Piece());
        }));
        EXPECT_EQ(outline(scene.roots()), before);
        EXPECT_EQ(std::string(editor.text()) + std::string(editor.undo_name()), first);
        EXPECT_TRUE(goblin && hero);
        EXPECT_EQ(scene.destroy(bystander), has_structure);
        ASSERT_OK(scene.reload("cave.level"));
    }
}

TEST_F(LevelEditing, AStepInALargePieceTakesMemoryForWhatItChanges) {
    ASSERT_OK(editor.set(goblin, "ai.cry", std::string(100'000, 'a')));
    editor.set_history_limit(50'000);
    for (int i = 0; i < 10; ++i) ASSERT_OK(editor.set(goblin, "health", i));
    for (int i = 0; i < 10; ++i) ASSERT_OK(editor.undo());
}

TEST_F(LevelEditing, APatchThatPointsOutOfANewMoldStaysAPatch) {
    const Piece foe = scene.find(must(editor.add({}, "enemy")));
    ASSERT_OK(editor.set(foe, "ai.foe", ron("Ref(\"c\")")));
    ASSERT_OK(editor.make_mold(foe, "foe.mold"));
    EXPECT_EQ(foe[path("ai.foe")].target(), hero);
    EXPECT_EQ(foe[path("ai.sight")].source(), PropertySource::type);
}

TEST_F(LevelEditing, CommentsGoThroughTheClipboard) {
    ASSERT_OK(editor.set_text(
        scene_file("        // Above\n        (id: \"c\", type: \"item\"), // Beside")));
    const std::string cut = must(editor.copy({&hero, 1}));
    ASSERT_OK(editor.remove(hero));
    ASSERT_FALSE(has_text("// Above"));
    ASSERT_OK(editor.paste({}, cut));
    EXPECT_TRUE(has_text("// Above") && has_text("// Beside")) << editor.text();
}

TEST_F(LevelEditing, ATextWithAnErrorIsRefused) {
    EXPECT_FALSE(editor.set_text("(version: 1, pieces: ["));
    ASSERT_OK(editor.set_text(scene_file(R"((id: "c", type: "item"))")));
    EXPECT_EQ(hero.type(), "item");
    ASSERT_OK(editor.undo());
    EXPECT_EQ(editor.text(), first);
}

}  // namespace
}  // namespace rondo::test
