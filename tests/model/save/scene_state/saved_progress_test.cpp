// Saves that meet an edited level.
#include "support/saved_progress.h"

#include "model/scene/game.h"

namespace rondo::test {
namespace {

class SavedProgress : public Game {
protected:
    // Loads the level as it is now, restores `save` into it, and saves again.
    Scene resume() {
        Scene scene = load();
        warnings = must(restore_scene_state(scene, save.view()));
        store(scene);
        return scene;
    }
    void store(const Scene& scene) { save = must(encode_scene_state(scene.changes())); }

    Buffer save;
    std::vector<Diagnostic> warnings;
};

constexpr std::string_view wall_and_chest = R"(
    (id: "1", type: "group", name: "Wall"), (id: "2", type: "sprite", name: "Chest"))";
constexpr std::string_view chest_in_wall = R"(
    (id: "1", type: "group", name: "Wall"), (id: "2", parent: "1", type: "sprite", name: "Chest"))";

TEST_F(SavedProgress, APieceMovedUnderADestroyedOneIsReportedAndComesBackWithItsChanges) {
    put_pieces("cave.level", wall_and_chest);
    Scene played = load();
    played.destroy(played.find("1"));
    ASSERT_OK(played.set(played.find("2"), played.key("layer"), 500));
    ASSERT_OK(played.spawn("bat.mold", played.find("2")));
    store(played);

    put_pieces("cave.level", chest_in_wall);
    for (int round = 0; round < 3; ++round) {
        const Scene updated = resume();
        EXPECT_EQ(updated.size(), 0U);
        EXPECT_EQ(codes_of(warnings), "unapplied-change unapplied-change unapplied-change");
        EXPECT_EQ(updated.changes().destroyed, std::vector{PieceId{1}});
    }
    ASSERT_OK(played.reload("cave.level"));
    EXPECT_EQ(played.warnings().size(), 3U);

    put_pieces("cave.level", wall_and_chest);
    ASSERT_OK(played.reload("cave.level"));
    const Scene undone = resume();
    EXPECT_EQ(codes_of(warnings), "");
    for (const Scene* scene : {&undone, &std::as_const(played)}) {
        EXPECT_EQ(outline(scene->roots()), "Chest(Bat(Wing))");
        EXPECT_EQ(ron_at(*scene, "2", "layer"), "500");
    }
}

TEST_F(SavedProgress, ACopyWhoseMoldWasMissingKeepsItsPlaceAmongItsSiblings) {
    put_pieces("cave.level", "");
    Scene played = load();
    for (const char* mold : {"bat.mold", "fire.mold", "bat.mold"}) ASSERT_OK(played.spawn(mold));
    store(played);
    const std::string fire = bytes("fire.mold");
    ASSERT_OK(files.remove("fire.mold"));
    Scene lacking = resume();
    ASSERT_OK(lacking.spawn("bat.mold"));
    store(lacking);
    put("fire.mold", fire);
    EXPECT_EQ(outline(resume().roots()), "Bat(Wing) Fire(Wing(Flame)) Bat(Wing) Bat(Wing)");
}

TEST_F(SavedProgress, TheGameDropsAKeptChangeByRevertingItOrDestroyingItsPiece) {
    put_pieces("cave.level", wall_and_chest);
    const SceneChanges changes{.spawned = {{{7}, {1}, {{}, "gone.mold"}}},
                               .changed = {{{2}, "speed", "fast"}, {{7}, "speed", 1.0}}};
    Scene scene = load();
    EXPECT_EQ(must(scene.apply(changes)).size(), 3U);
    ASSERT_OK(scene.revert(scene.find("2"), scene.key("speed")));
    EXPECT_EQ(scene.changes().changed.size(), 1U);
    scene.destroy(scene.find("1"));
    store(scene);
    resume();
    EXPECT_EQ(codes_of(warnings), "");
}

TEST_F(SavedProgress, ANewCopyNeverTakesTheIdOfAKeptOne) {
    const PieceId next = IdGenerator{5}.next();
    Scene scene = load();
    ASSERT_OK(scene.apply({.spawned = {{next, {}, {{}, "gone.mold"}}}, .ids = {5}}));
    EXPECT_NE(must(scene.spawn("bat.mold")).id(), next);
}

TEST_F(SavedProgress, ASceneThatWasFilledToItsLimitLoads) {
    options.max_pieces = 2;
    put_pieces("cave.level", wall_and_chest);
    Scene played = load();
    for (const Piece piece : played.roots()) played.destroy(piece);
    ASSERT_OK(played.spawn("bat.mold"));
    store(played);
    EXPECT_EQ(outline(resume().roots()), "Bat(Wing)");
}

TEST_F(SavedProgress, AValueKeepsItsHeaderThroughASave) {
    Scene played = load();
    const Document document = parsed("#![enable(unwrap_variant_newtypes)] Some(x: 1)");
    const PropertyValue value = PropertyValue::from_value(document.root());
    ASSERT_OK(played.set(played.find("d1"), played.key("target"), value));
    store(played);
    const Scene resumed = resume();
    EXPECT_EQ(ron_at(resumed, "d1", "target"), "Some(x: 1)");
    EXPECT_EQ(resumed.changes().changed.at(0).value, value);
}

TEST(SavedProgressLaws, HoldOverRandomHistoriesOfPlayingEditingAndUndoing) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        fuzz::Random random(seed);
        ASSERT_EQ(fuzz::ProgressHistory::run(random), "") << "seed " << seed;
    }
}

}  // namespace
}  // namespace rondo::test
