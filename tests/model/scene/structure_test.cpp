// Moving, cloning and finding pieces at run time, and what becomes of that after an update.
#include <set>

#include "component_game.h"

namespace rondo::test {
namespace {

class Structure : public ComponentGame {
protected:
    Structure() { scene.set_id_generator({1}); }

    // Starts the game anew from its save, and gives the codes of the warnings.
    std::string restart() {
        const SceneChanges save = scene.changes();
        scene = load();
        return codes_of(must(scene.apply(save)));
    }
    std::string tree() const { return outline(scene.roots()); }
    static std::string names_of(const std::vector<Piece>& pieces) {
        std::multiset<std::string_view> sorted;
        for (const Piece& piece : pieces) sorted.insert(piece.name());
        std::string names;
        for (const std::string_view name : sorted) (names += name) += ' ';
        return names;
    }

    Scene scene = load();
};

TEST_F(Structure, AnItemOutlivesTheSpawnedCopyThatItWasTakenFrom) {
    const Piece goblin = must(scene.spawn("goblin.mold", scene.find("b")));
    const Piece sword = *goblin.children().begin();
    const Address address = sword.address();
    ASSERT_OK(scene.reparent(sword, scene.find("c")));
    ASSERT_OK(scene.rename(sword, "Loot"));
    EXPECT_EQ(sword[*scene.path("tags[0]")].target(), goblin);
    scene.destroy(scene.find("b"));
    EXPECT_EQ(restart(), "");
    EXPECT_EQ(tree(), "Goblin(Sword) Hero(Loot)");
    EXPECT_EQ(scene.find(resolved_id(address)).address(), address);

    const std::string mold = bytes("goblin.mold");
    put_pieces("goblin.mold", R"((id: "1", type: "enemy", name: "Goblin"))");
    restart();
    EXPECT_NE(restart().find("unapplied-change"), std::string::npos);
    put("goblin.mold", mold);
    EXPECT_EQ(restart(), "");
    EXPECT_EQ(tree(), "Goblin(Sword) Hero(Loot)");
}

TEST_F(Structure, AMoveThatNoLongerAppliesIsReportedAndKept) {
    const std::string level = bytes("cave.level");
    ASSERT_OK(scene.reparent(scene.find("a"), scene.find("c")));
    replace_in("cave.level", "id: \"c\"", "id: \"d\"");
    EXPECT_EQ(restart(), "unapplied-change");
    EXPECT_EQ(tree(), "Goblin(Sword) Boss(Sword) Hero");
    replace_in("cave.level", "id: \"d\"", R"(id: "c", parent: "a/2")");
    EXPECT_EQ(restart(), "unapplied-change");
    EXPECT_EQ(tree(), "Boss(Sword) Goblin(Sword(Hero))");
    put("cave.level", level);
    EXPECT_EQ(restart(), "");
    EXPECT_EQ(tree(), "Boss(Sword) Hero(Goblin(Sword))");
}

TEST_F(Structure, MovingFollowsActivityAndRefusesCycles) {
    const Piece hero = scene.find("c");
    ASSERT_OK(scene.set(hero, scene.key("active"), false));
    for (const Piece piece : scene.pieces()) {
        if (piece.type() == "enemy") {
            ASSERT_OK(scene.reparent(piece, hero));
        }
    }
    EXPECT_EQ(tree(), "Hero(Goblin(Sword) Boss(Sword))");
    EXPECT_FALSE(scene.find("b/2").is_active());
    EXPECT_EQ(scene.reparent(hero, scene.find("b/2")).error().code, "parent-cycle");
    EXPECT_EQ(scene.reparent(hero, Piece()).error().code, "missing-piece");
    EXPECT_FALSE(scene.rename(hero, "\xFF"));
    for (const Piece child : hero.children()) ASSERT_OK(scene.unparent(child));
    EXPECT_EQ(tree(), "Hero Goblin(Sword) Boss(Sword)");
    EXPECT_TRUE(scene.find("b/2").is_active());
}

TEST_F(Structure, AClonePointsAtItsOwnPiecesAndFollowsItsFiles) {
    ASSERT_OK(scene.set(scene.find("a"), scene.key("health"), 7));
    const PieceId id = must(scene.clone(scene.find("a"))).id();
    scene.destroy(scene.find("a"));
    replace_in("project.ron", "sight: 5", "sight: 6");
    EXPECT_EQ(restart(), "");
    const Piece clone = scene.find(id);
    const Piece sword = scene.find(combine(id, {2}));
    EXPECT_EQ(clone[*scene.path("ai.foe")].target(), sword);
    EXPECT_EQ(sword[*scene.path("tags[0]")].target(), clone);
    EXPECT_EQ(clone[scene.key("health")].to_ron() + clone[*scene.path("ai.sight")].to_ron() +
                  clone[*scene.path("transform.position.y")].to_ron(),
              "764.0");
    EXPECT_EQ(clone.mold(), "goblin.mold");
}

TEST_F(Structure, APieceOfATypeWaitsForItsType) {
    EXPECT_EQ(scene.spawn_type("enemi").error().message,
              "unknown type `enemi`; did you mean `enemy`?");
    const PieceId id = must(scene.spawn_type("item", scene.find("c"))).id();
    EXPECT_EQ(scene.find(id).mold(), "");
    replace_in("project.ron", "\"item\": (", "\"thing\": (");
    ASSERT_OK(scene.reload("project.ron"));
    EXPECT_FALSE(scene.find(id));
    replace_in("project.ron", "\"thing\": (weight: 1", "\"item\": (weight: 2");
    ASSERT_OK(scene.reload("project.ron"));
    EXPECT_EQ(scene.find(id)[scene.key("weight")].get_or(0), 2);
}

TEST_F(Structure, QueriesTakeInIncludedTypesAndVariants) {
    EXPECT_EQ(names_of(scene.of_type("actor")), "Boss Goblin Hero Sword Sword ");
    EXPECT_EQ(names_of(scene.with_property(scene.key("health"))), "Boss Goblin ");
    EXPECT_EQ(names_of(scene.copies_of("./goblin.mold")), "Boss Goblin ");
    EXPECT_EQ(names_of(scene.copies_of("boss.mold")), "Boss ");
    EXPECT_EQ(names_of(scene.of_type("none")) + names_of(scene.copies_of("")) +
                  names_of(scene.with_property({})),
              "");
}

TEST_F(Structure, RecentChangesNameWhatAReloadChanged) {
    EXPECT_EQ(must(scene.take_recent_changes()).added.size(), scene.size());
    scene.destroy(must(scene.spawn("goblin.mold")));
    replace_in("cave.level", "4.0", "5.0");
    replace_in("cave.level", "id: \"c\"", "id: \"d\"");
    ASSERT_OK(scene.reload("cave.level"));
    const RecentChanges recent = must(scene.take_recent_changes());
    EXPECT_EQ(recent.removed, std::vector{id_at("c")});
    EXPECT_EQ(recent.added, std::vector{scene.find("d")});
    ASSERT_EQ(recent.written.size() + recent.rearranged.size(), 1U);
    EXPECT_EQ(recent.written[0].piece, scene.find("a"));
    EXPECT_EQ(recent.written[0].property.name(), "transform");
}

TEST_F(Structure, AKeyForAnOldNameIsRefusedWithTheNewName) {
    const Piece goblin = scene.find("a");
    ASSERT_OK(scene.set(goblin, scene.key("health"), 3));
    replace_in("project.ron", "health: 10, route: [0], bag:", "hp: 10, route: [0], purse:");
    replace_in("project.ron", "properties: {",
               R"(properties: {"hp": (was: ["health"]), "purse": (was: ["bag"]), )");
    ASSERT_OK(scene.reload("project.ron"));
    EXPECT_TRUE(scene.set(goblin, scene.key("health"), 99)
                    .error()
                    .message.ends_with("; `health` is now called `hp`"));
    EXPECT_TRUE(scene.set(goblin, *scene.path("bag.gold"), 1)
                    .error()
                    .message.ends_with("; `bag` is now called `purse`"));
    EXPECT_EQ(changed_paths(scene) + ron_at(scene, "a", "hp"), "hp 3");
}

TEST_F(Structure, ASavedStructWithAFieldThatIsGoneIsReportedOnce) {
    for (const char* address : {"a", "b"}) {
        ASSERT_OK(scene.set(scene.find(address), *scene.path("transform.scale"),
                            PropertyValue::from_ron("(x: 3.0, y: 4.0)")));
    }
    EXPECT_EQ(restart(), "");
    replace_in("project.ron", "scale: (x: 1.0, y: 1.0)", "scale: (x: 1.0, z: 1.0)");
    EXPECT_EQ(restart(), "unknown-field");
    EXPECT_EQ(part_at(scene, "b", "transform.scale"), "(x: 3.0, y: 4.0)");
}

TEST_F(Structure, ASavedPropertyThatLooksLikeAPathIsReportedWithItsPiecesAddress) {
    ASSERT_OK(scene.set(scene.find("b/2"), scene.key("position.x"), 3.0));
    const std::vector<Diagnostic> warnings = must(load().apply(scene.changes()));
    ASSERT_EQ(codes_of(warnings), "unknown-property");
    EXPECT_TRUE(warnings[0].message.starts_with("the save sets `position.x` of " +
                                                to_string(scene.find("b/2").id()) +
                                                " (000000000000000b/0000000000000002): "));
    EXPECT_TRUE(warnings[0].message.ends_with("comes from path()"));
}

TEST_F(Structure, ASavedPropertyThatWasRenamedIsReportedUntilWasNamesIt) {
    ASSERT_OK(scene.set(scene.find("a"), scene.key("health"), 7));
    ASSERT_OK(scene.set(scene.find("a"), *scene.path("bag.gold"), 8));
    replace_in("project.ron", "health: 10, route: [0], bag:", "hp: 10, route: [0], purse:");
    EXPECT_EQ(restart(), "unknown-property unapplied-change");
    ASSERT_OK(scene.set(scene.find("b"), scene.key("health"), 1));
    ASSERT_OK(scene.set(scene.find("b"), scene.key("hp"), 2));
    replace_in("project.ron", "properties: {",
               R"(properties: {"hp": (was: ["health"]), "purse": (was: ["bag"]), )");
    EXPECT_EQ(restart(), "");
    EXPECT_EQ(
        ron_at(scene, "a", "hp") + part_at(scene, "a", "purse.gold") + ron_at(scene, "b", "hp"),
        "782");
    EXPECT_EQ(changed_paths(scene), "hp hp purse.gold ");
}

TEST_F(Structure, AnUnsavedPropertySurvivesAReloadButNoSave) {
    ASSERT_OK(scene.add(scene.find("a"), scene.key("route"), 1));
    ASSERT_OK(scene.set(scene.find("b"), scene.key("route"), PropertyValue::from_ron("[2]")));
    ASSERT_OK(scene.reload("goblin.mold"));
    EXPECT_EQ(ron_at(scene, "a", "route") + ron_at(scene, "b", "route"), "[0, 1][2]");
    EXPECT_EQ(changed_paths(scene), "");
}

TEST_F(Structure, ADestroyedSpawnWithTheIdOfALevelsPieceLeavesThatItsMove) {
    ASSERT_OK(
        scene.apply({.spawned = {{id_at("c"), id_at("a"), {.path = "goblin.mold"}}},
                     .destroyed = {id_at("a"), id_at("a/2")},
                     .placed = {{SceneChanges::Placement::How::moved, id_at("c"), id_at("b")}}}));
    EXPECT_EQ(tree(), "Boss(Sword Hero)");
}

TEST_F(Structure, ASpawnUnderADestroyedPieceCannotTakeTheIdOfALevelsPiece) {
    const auto warnings = scene.apply(
        {.destroyed = {id_at("c")},
         .placed = {{SceneChanges::Placement::How::by_type, id_at("a"), id_at("c"), 0, "item"}}});
    EXPECT_EQ(must(warnings).size(), 1U);
    EXPECT_EQ(tree(), "Goblin(Sword) Boss(Sword)");
}

TEST_F(Structure, APieceThatASaveMakesTwiceIsTheSameAfterTheNextSave) {
    const AssetReference goblin{.path = "goblin.mold"};
    const auto warnings = scene.apply(
        {.spawned = {
             {{1}, {2}, goblin}, {{1}, id_at("c"), {.path = "boss.mold"}}, {{2}, {}, goblin}}});
    EXPECT_EQ(must(warnings).size(), 1U);
    const std::string first = tree();
    EXPECT_EQ(restart(), "");
    EXPECT_EQ(tree(), first);
}

TEST_F(Structure, OfTwoMovesOfOnePieceInASaveTheLastCounts) {
    const auto moved = SceneChanges::Placement::How::moved;
    EXPECT_EQ(codes_of(must(scene.apply(
                  {.placed = {{moved, id_at("c"), id_at("a")}, {moved, id_at("c"), id_at("b")}}}))),
              "");
    EXPECT_EQ(tree(), "Goblin(Sword) Boss(Sword Hero)");
}

TEST_F(Structure, ReloadingTheProjectKeepsKeysAndReachesLaterScenes) {
    const Project game = project();
    scene = must(game.load("cave.level"));
    const Key sight = must(game.path("ai.sight"));
    const std::vector<TypeDescription> old_types = game.types();
    EXPECT_EQ(scene.find("a")[sight].get_or(0), 5);
    replace_in("project.ron", "sight: 5", "wits: (1, 2), sight: 6");
    EXPECT_EQ(must(scene.reload("./project.ron")).changed, (std::vector{id_at("a"), id_at("b")}));
    EXPECT_EQ(scene.find("a")[sight].get_or(0), 6);
    EXPECT_EQ(must(game.load("boss.mold")).find("1")[sight].get_or(0), 6);
    EXPECT_EQ(old_types[1].properties.back().default_value["sight"].get_or(0), 5);
    put("project.ron", "(version: 2, types: {");
    EXPECT_FALSE(scene.reload("project.ron"));
    EXPECT_EQ(must(game.load("boss.mold")).find("1")[sight].get_or(0), 6);
}

}  // namespace
}  // namespace rondo::test
