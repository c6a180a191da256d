#include "rondo/scene_state.h"

#include <algorithm>
#include <random>

#include "rondo/memory_file_system.h"
#include "rondo/project.h"
#include "rondo/save_dump.h"
#include "support/files.h"
#include "support/results.h"

namespace rondo {
namespace {

constexpr std::string_view first_types = R"((version: 1, types: {
    "thing": (position: (0.0, 0.0), speed: 1.0, label: "", tags: [], target: None)}))";

constexpr std::string_view bat_mold =
    R"((version: 1, id: "5d0c6f1e9a7b43c2880e1f4a6b3d9c70", pieces: [
    (id: "1", type: "thing", name: "Bat"),
    (id: "f1", parent: "1", type: "thing", name: "Wing")]))";

constexpr std::string_view cave_level = R"((version: 1, pieces: [
    (id: "a1", type: "thing", name: "Player"),
    (id: "c1", type: "thing", name: "Coin"),
    (id: "b1", mold: (path: "bat.mold"))]))";

class SavedScene : public ::testing::Test {
protected:
    // Reads every file again, as a game does that has been started anew.
    Scene fresh() {
        Result<Scene> scene = Project::open("", {.files = &files})->load("cave.level");
        EXPECT_OK(scene);
        return *std::move(scene);
    }
    static std::string state_of(const Scene& scene) {
        return std::string(encode_scene_state(scene.changes())->view());
    }

    Scene played() {
        Scene scene = fresh();
        scene.set_id_generator({7});
        const Piece player = scene.find("a1");
        const Piece pet = *scene.spawn("bat.mold", player);
        pet_id = pet.id();
        EXPECT_OK(scene.set(player, scene.key("position"), std::array{0.1, -8.0}));
        EXPECT_OK(scene.set(player, scene.key("tags"), PropertyValue::from_ron(R"(["hurt"])")));
        EXPECT_OK(scene.set(player, scene.key("target"), pet));
        EXPECT_OK(scene.set(pet, scene.key("label"), "Chão"));
        EXPECT_OK(scene.set(scene.find("b1/f1"), scene.key("speed"), 3.5));
        EXPECT_TRUE(scene.destroy(scene.find("c1")));
        return scene;
    }

    MemoryFileSystem files{
        {"project.ron", first_types}, {"bat.mold", bat_mold}, {"cave.level", cave_level}};
    PieceId pet_id;
};

TEST_F(SavedScene, StaysAtVersion1UntilItNeedsMoreAndKeepsTheDigitsOfFloats) {
    Scene scene = played();
    ASSERT_OK(scene.set(scene.find("a1"), scene.key("speed"), 1000.1F));
    ASSERT_OK(scene.set(scene.find("b1"), scene.key("speed"), 1073741824.0));
    for (const int version : {1, 2}) {
        EXPECT_EQ(state_of(scene)[8], version);
        Scene after = fresh();
        ASSERT_OK(restore_scene_state(after, state_of(scene)));
        EXPECT_EQ(after.find("a1")[after.key("speed")].to_ron(), "1000.1");
        EXPECT_EQ(after.to_resolved_ron()->view(), scene.to_resolved_ron()->view());
        ASSERT_OK(scene.rename(scene.find("a1"), "Hero"));
    }
}

TEST_F(SavedScene, TheFixtureOfVersion2IsWhatIsWrittenAndLoads) {
    Scene scene = played();
    const Piece player = scene.find("a1");
    ASSERT_OK(scene.set(scene.find("b1"), *scene.path("position[1]"), 0.1F));
    ASSERT_OK(scene.add(scene.find("b1"), scene.key("tags"), "tame"));
    ASSERT_OK(scene.add(player, scene.key("tags"), 7));
    ASSERT_OK(scene.remove(player, scene.key("tags"), "hurt"));
    ASSERT_OK(scene.reparent(scene.find("b1/f1"), player));
    ASSERT_OK(scene.rename(*scene.spawn_type("thing", player), "Hat"));
    ASSERT_OK(scene.clone(scene.find(pet_id)));
    ASSERT_OK(scene.clone(scene.find("b1")));
    const auto path = test::source_path("tests/model/save/fixtures/scene_state_v2.sav");
    const std::string fixture = test::read_file(path);
    EXPECT_EQ(state_of(scene), fixture);

    Scene after = fresh();
    EXPECT_TRUE(test::must(restore_scene_state(after, fixture)).empty());
    EXPECT_EQ(after.to_resolved_ron()->view(), scene.to_resolved_ron()->view());
    EXPECT_EQ(pack_save(parse(*dump_save(fixture))->root())->view(), fixture);
}

TEST_F(SavedScene, ComesBackAsItWasAndGoesOnWithTheSameIds) {
    Scene before = played();
    Scene after = fresh();
    const auto warnings = restore_scene_state(after, state_of(before));
    ASSERT_OK(warnings);
    EXPECT_TRUE(warnings->empty());
    EXPECT_EQ(after.to_resolved_ron()->view(), before.to_resolved_ron()->view());
    EXPECT_EQ(after.find("a1")[after.key("target")].target().id(), pet_id);
    EXPECT_FALSE(after.find("c1"));
    EXPECT_EQ(state_of(after), state_of(before));
    EXPECT_EQ(after.spawn("bat.mold")->id(), before.spawn("bat.mold")->id());
}

TEST_F(SavedScene, LoadsAfterTheTypesTheMoldAndTheLevelWereEdited) {
    const std::string state = state_of(played());
    ASSERT_OK(files.put("project.ron", R"((version: 1, types: {"thing": (
        armour: 2, target: None, tags: [], label: "", speed: 9.0, position: (0.0, 0.0))}))"));
    ASSERT_OK(
        files.put("bat.mold", R"((version: 1, id: "5d0c6f1e9a7b43c2880e1f4a6b3d9c70", pieces: [
        (id: "1", type: "thing", name: "Bat", props: (armour: 5)),
        (id: "e1", parent: "1", type: "thing", name: "Body"),
        (id: "f1", parent: "e1", type: "thing", name: "Left wing")]))"));
    ASSERT_OK(files.put("cave.level", R"((version: 1, pieces: [
        (id: "b1", mold: (path: "bat.mold")),
        (id: "c2", type: "thing", name: "New coin"),
        (id: "c1", type: "thing", name: "Old coin"),
        (id: "a1", type: "thing", name: "Hero")]))"));

    Scene scene = fresh();
    const auto warnings = restore_scene_state(scene, state);
    ASSERT_OK(warnings);
    EXPECT_TRUE(warnings->empty());
    EXPECT_EQ(scene.find("b1/f1")[scene.key("speed")].get_or(0.0), 3.5);
    EXPECT_EQ(scene.find(pet_id)[scene.key("armour")].get_or(0), 5);
    EXPECT_EQ(scene.find(pet_id)[scene.key("label")].get_or(""), "Chão");
    EXPECT_FALSE(scene.find("c1"));
    EXPECT_TRUE(scene.find("c2"));
}

TEST_F(SavedScene, ReportsAndKeepsAChangeWhosePieceIsGone) {
    const std::string state = state_of(played());
    const PieceId wing = fresh().find("b1/f1").id();
    ASSERT_OK(files.put("bat.mold", R"((version: 1, id: "5d0c6f1e9a7b43c2880e1f4a6b3d9c70",
        pieces: [(id: "1", type: "thing", name: "Bat")]))"));
    Scene wingless = fresh();
    const auto warnings = restore_scene_state(wingless, state);
    ASSERT_EQ(warnings->size(), 1U);
    EXPECT_NE(warnings->front().message.find(to_string(wing)), std::string::npos);

    ASSERT_OK(files.put("bat.mold", bat_mold));
    Scene healed = fresh();
    ASSERT_OK(restore_scene_state(healed, state_of(wingless)));
    EXPECT_EQ(healed.find(wing)[healed.key("speed")].get_or(0.0), 3.5);
}

TEST_F(SavedScene, DamagedStateLeavesTheSceneAlone) {
    std::string state = state_of(played());
    state.back() ^= 1;
    Scene scene = fresh();
    EXPECT_EQ(restore_scene_state(scene, state).error().code, "damaged-save");
    EXPECT_EQ(scene.size(), fresh().size());
}

TEST(SceneState, TheFixtureDecodesAndEncodesAsItIs) {
    const std::string bytes =
        test::read_file(test::source_path("tests/model/save/fixtures/scene_state_v1.sav"));
    const Result<SceneChanges> changes = decode_scene_state(bytes);
    ASSERT_OK(changes);
    EXPECT_EQ(to_string(changes->spawned.at(0).mold.id), "5d0c6f1e9a7b43c2880e1f4a6b3d9c70");
    EXPECT_EQ(changes->changed.at(1).value, PropertyValue(std::array{64.0, -0.5}));
    EXPECT_EQ(encode_scene_state(*changes, 3)->view(), bytes);
}

TEST(SceneState, EveryFormOfValueSurvivesInBitmapsOfAnyWidth) {
    const PropertyValue values[] = {true,
                                    false,
                                    INT64_MIN,
                                    0.1,
                                    "",
                                    PropertyValue::from_ron("A(1)"),
                                    std::array{1.0, 2.0, 3.0},
                                    std::array{1.0, 2.0, 3.0, 4.0}};
    std::mt19937 random(3);
    for (const int width : {1, 8, 9, 64, 65, 200}) {
        SceneChanges changes;
        for (std::uint64_t piece = 1; piece <= 5; ++piece) {
            for (int name = 0; name < width; ++name) {
                if (piece != 3 && random() % 3 != 0) continue;
                changes.changed.push_back(
                    {{piece}, std::to_string(100 + name), values[random() % 8]});
            }
        }
        const SceneChanges back = *decode_scene_state(encode_scene_state(changes)->view());
        EXPECT_TRUE(std::ranges::equal(back.changed, changes.changed, [](auto& a, auto& b) {
            return a.piece == b.piece && a.property == b.property && a.value == b.value;
        })) << width;
    }
}

TEST(SceneState, OfTwoValuesForOnePropertyTheLaterCounts) {
    const SceneChanges changes{.changed = {{{2}, "a", 1}, {{1}, "a", 2}, {{2}, "a", 3}}};
    const SceneChanges back = *decode_scene_state(encode_scene_state(changes)->view());
    ASSERT_EQ(back.changed.size(), 2U);
    EXPECT_EQ(back.changed[1].value, PropertyValue(3));
}

TEST(SceneState, ALongNameOnManyPiecesCountsAgainstTheMemoryLimit) {
    SceneChanges changes;
    for (std::uint64_t piece = 1; piece <= 100; ++piece) {
        changes.changed.push_back({{piece}, std::string(10'000, 'x'), true});
    }
    const Buffer bytes = *encode_scene_state(changes);
    EXPECT_LT(bytes.size(), 12'000U);
    EXPECT_EQ(decode_scene_state(bytes.view(), {.max_memory = 100'000}).error().code, "too-large");
}

}  // namespace
}  // namespace rondo
