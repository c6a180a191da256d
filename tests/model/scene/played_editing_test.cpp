// Editing a level while the editor's gizmos, or a game, change its scene.
#include "component_game.h"

namespace rondo::test {
namespace {

class PlayedEditing : public ComponentGame {
protected:
    SceneEditor editor = edit();
    Scene& scene = editor.scene();
    Piece goblin = scene.find("a");
    Piece hero = scene.find("c");
    Key weight = scene.key("weight");
};

TEST_F(PlayedEditing, ARemovedPieceTakesItsGizmosAlongForGood) {
    for (const bool is_renamed : {false, true}) {
        const Piece gizmo = must(scene.spawn("goblin.mold", goblin));
        ASSERT_OK(scene.set(goblin, scene.key("health"), 1));
        if (is_renamed) {
            ASSERT_OK(scene.rename(gizmo, "Arrows"));
        }
        ASSERT_OK(editor.remove(goblin));
        EXPECT_EQ(editor.last_update().removed.size(), 4U);
        EXPECT_TRUE(scene.warnings().empty());
        ASSERT_OK(editor.undo());
        EXPECT_FALSE(gizmo);
        EXPECT_EQ(outline(goblin.children()), "Sword");
        EXPECT_EQ(ron_at(scene, "a", "health"), "30");
        EXPECT_TRUE(scene.changes().spawned.empty());
    }
}

TEST_F(PlayedEditing, WhatTheGameHasMovedOutlivesARemovedPiece) {
    const Piece gizmo = must(scene.spawn("goblin.mold", goblin));
    const Piece sword = *gizmo.children().begin();
    ASSERT_OK(scene.unparent(sword));
    ASSERT_OK(scene.reparent(hero, goblin));
    ASSERT_OK(editor.remove(goblin));
    EXPECT_EQ(outline(scene.roots()), "Boss(Sword) Hero Sword");
    EXPECT_TRUE(scene.warnings().empty());
}

TEST_F(PlayedEditing, AFailedGroupBringsAGizmoBack) {
    const Piece gizmo = must(scene.spawn_type("item", hero));
    ASSERT_OK(scene.set(gizmo, weight, 7));
    EXPECT_FALSE(editor.group("both", [&] {
        EXPECT_OK(editor.remove(hero));
        return editor.set(goblin, "health", "much");
    }));
    EXPECT_EQ(gizmo.parent(), hero);
    EXPECT_EQ(gizmo[weight].get_or(0), 7);
}

TEST_F(PlayedEditing, TheGamesChangesFollowAPieceIntoAMoldAndBack) {
    const PieceId key = must(editor.add(hero, "item", "Key"));
    const PieceId lost = must(editor.add(hero, "item", "Lost"));
    ASSERT_OK(scene.set(scene.find(key), weight, 7));
    const Piece gizmo = must(scene.spawn_type("actor", scene.find(key)));
    scene.destroy(scene.find(lost));

    ASSERT_OK(editor.make_mold(hero, "hero.mold"));
    EXPECT_EQ(gizmo.parent().id(), combine(hero.id(), key));
    ASSERT_OK(editor.undo());
    EXPECT_EQ(gizmo.parent().id(), key);
    EXPECT_EQ(scene.find(key)[weight].get_or(0), 7);
    EXPECT_FALSE(scene.find(lost));
    EXPECT_TRUE(scene.warnings().empty());
}

TEST_F(PlayedEditing, CloningAnEditedPieceLeavesItsNameWhereItIs) {
    ASSERT_OK(editor.rename(hero, "Ann"));
    const std::string_view name = hero.name();
    const Piece clone = must(scene.clone(hero));
    EXPECT_EQ(hero.name().data(), name.data());
    ASSERT_OK(editor.rename(hero, "Bea"));
    EXPECT_EQ(clone.name(), "Bea");
}

TEST_F(PlayedEditing, SpawnedCopiesAndClonesFollowAnAppliedOverride) {
    const Piece spawned = must(scene.spawn("boss.mold"));
    const Piece clone = must(scene.clone(spawned));
    const Key health = scene.key("health");
    ASSERT_OK(scene.set(clone, must(scene.path("ai.sight")), 8));
    ASSERT_OK(editor.set(goblin, health, 44));
    ASSERT_OK(editor.apply_override(goblin, health, "goblin.mold"));
    EXPECT_EQ(spawned[health].get_or(0), 44);
    EXPECT_EQ(clone[health].get_or(0), 44);
    EXPECT_EQ(editor.last_update().changed.size(), 3U);
    EXPECT_EQ(must(scene.spawn("boss.mold"))[health].get_or(0), 44);
    ASSERT_OK(editor.undo());
    EXPECT_EQ(clone[health].get_or(0), 30);
    EXPECT_EQ(clone[must(scene.path("ai.sight"))].get_or(0), 8);
}

TEST_F(PlayedEditing, ADestroyedPieceStaysSoUntilAnEditTakesItAway) {
    scene.destroy(scene.find("a/2"));
    ASSERT_OK(editor.rename(goblin, "Unarmed"));
    EXPECT_FALSE(scene.find("a/2"));
    ASSERT_OK(editor.remove(goblin));
    EXPECT_TRUE(scene.warnings().empty());
    ASSERT_OK(editor.undo());
    EXPECT_TRUE(scene.find("a/2"));
}

TEST_F(PlayedEditing, ACloneWaitsForAnOriginalThatIsRemoved) {
    const Piece clone = must(scene.clone(hero));
    ASSERT_OK(scene.rename(must(scene.spawn_type("item", hero)), "Gizmo"));
    ASSERT_OK(editor.remove(hero));
    EXPECT_FALSE(clone);
    EXPECT_EQ(scene.warnings().size(), 1U);
    ASSERT_OK(editor.undo());
    EXPECT_EQ(outline(scene.roots()), "Goblin(Sword) Boss(Sword) Hero Hero");
    EXPECT_TRUE(scene.warnings().empty());
}

TEST_F(PlayedEditing, AFailedGroupBringsBackTheGamesNameAndMove) {
    ASSERT_OK(scene.rename(hero, "Ann"));
    ASSERT_OK(scene.reparent(hero, goblin));
    EXPECT_FALSE(editor.group("both", [&] {
        EXPECT_OK(editor.remove(hero));
        return editor.set(goblin, "health", "much");
    }));
    EXPECT_EQ(outline(goblin.children()), "Sword Ann");
    EXPECT_EQ(scene.changes().placed.size(), 1U);
}

TEST_F(PlayedEditing, WritingBackToASpawnedPieceIsRefused) {
    const Piece gizmo = must(scene.spawn_type("item"));
    ASSERT_OK(scene.set(gizmo, weight, 7));
    EXPECT_EQ(write_back(editor, gizmo, weight, 1).error().code, "missing-piece");
    EXPECT_EQ(gizmo[weight].get_or(0), 7);
}

TEST_F(PlayedEditing, APieceWithAPropertyOfTheGamesFollowsItsMold) {
    const Piece spawned = must(scene.spawn("goblin.mold"));
    const Key health = scene.key("health");
    for (const Piece piece : {goblin, spawned})
        ASSERT_OK(scene.set(piece, scene.key("selected"), true));
    for (int value = 100; value < 140; ++value) {
        ASSERT_OK(editor.set(goblin, health, value));
        ASSERT_OK(editor.apply_override(goblin, health, "goblin.mold"));
        ASSERT_EQ(goblin[health].get_or(0), value);
        ASSERT_EQ(spawned[health].get_or(0), value);
    }
}

TEST_F(PlayedEditing, AMoldThatAFailedGroupHasChangedSpawnsAsBefore) {
    options.max_pieces = 100;
    SceneEditor full = edit();
    while (full.scene().size() < 100) ASSERT_OK(full.scene().spawn_type("item"));
    EXPECT_FALSE(full.group("all", [&]() -> Result<> {
        EXPECT_OK(full.set({0xa}, "health", 77));
        EXPECT_OK(full.apply_override({0xa}, "health", "goblin.mold"));
        return full.scene().spawn("goblin.mold").error();
    }));
    full.scene().destroy(full.scene().find("b"));
    EXPECT_EQ(must(full.scene().spawn("goblin.mold"))[full.scene().key("health")].get_or(0), 30);
}

TEST_F(PlayedEditing, AQueryOutlivesTheLastPieceOfAnUnknownType) {
    ASSERT_EQ(scene.of_type("actor").size(), 5U);
    for (const char* type : {"lantern", "torches"}) {
        const PieceId piece = must(editor.add({}, type));
        ASSERT_OK(editor.rename(piece, "Light"));
        EXPECT_EQ(scene.of_type(type).size(), 1U);
        ASSERT_OK(editor.remove(piece));
        EXPECT_TRUE(scene.of_type(type).empty());
    }
}

TEST_F(PlayedEditing, APieceBecomesTheLastOfTheFilesBeforeWhatIsSpawned) {
    ASSERT_OK(scene.rename(must(scene.spawn_type("actor")), "Gizmo"));
    ASSERT_OK(editor.reorder(goblin));
    EXPECT_EQ(outline(scene.roots()), "Boss(Sword) Hero Goblin(Sword) Gizmo");
}

}  // namespace
}  // namespace rondo::test
