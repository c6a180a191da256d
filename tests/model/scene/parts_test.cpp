// Reading and changing the parts of properties at run time.
#include <thread>

#include "component_game.h"

namespace rondo::test {
namespace {

enum class Doing : std::uint8_t { idle, chase };
RONDO_ENUM(Doing, (idle, "Idle"), (chase, "Chase"));

struct Mind {
    Doing state = Doing::idle;
    std::int16_t sight = 0;
    bool awake = false;
    std::string cry;
    std::optional<PieceId> foe;
    std::array<float, 4> colour{};
    std::vector<int> marks;
};
RONDO_STRUCT(Mind, state, sight, awake, cry, foe, colour, marks);

struct Misfit {
    float sight = 1.5F;
    bool awake = true;
};
RONDO_STRUCT(Misfit, awake, sight);

struct Stack {
    int count = 0;
    int wear = 0;
};
RONDO_STRUCT(Stack, count, wear);

struct Hunter {
    std::optional<PieceId> foe;
};
RONDO_STRUCT(Hunter, foe);

class Parts : public ComponentGame {
protected:
    Key path(std::string_view query) const { return must(scene.path(query)); }

    Scene scene = load();
    Piece goblin = scene.find("a");
};

TEST_F(Parts, EverySpellingOfAPathGivesOneKey) {
    EXPECT_EQ(path("bag.gold"), path(R"(.r#bag[ "g\x6fld" ])"));
    EXPECT_EQ(path("a[0x10]").name(), "a[16]");
    EXPECT_EQ(path("health"), scene.key("health"));
    EXPECT_NE(path("bag.gold"), scene.key("bag.gold"));
    EXPECT_EQ(path(R"(["bag.gold"])"), scene.key("bag.gold"));
    std::string deep = "a";
    for (int i = 0; i < 33; ++i) deep += ".a";
    for (const std::string& bad :
         {std::string(), std::string("."), std::string("[0]"), std::string("a..b"),
          std::string("a[]"), std::string("a[1"), std::string("a.\xFF"), deep}) {
        EXPECT_EQ(scene.path(bad).error().code, "invalid-query") << bad;
    }
    EXPECT_EQ(scene.set(goblin, *project().path("bag.gold"), 1).error().code, "bad-key");
}

TEST_F(Parts, ALeafIsSetAndRevertedAlone) {
    const Key x = path("transform.position.x");
    ASSERT_OK(scene.set(goblin, x, 0.1F));
    EXPECT_EQ(goblin[x].get_or(0.0F), 0.1F);
    EXPECT_EQ(ron_at(scene, "a", "transform"),
              "(position: (x: 0.1, y: 4.0), scale: (x: 2.0, y: 1.0))");
    ASSERT_OK(scene.set(goblin, x, 0.2F));
    EXPECT_EQ(goblin[scene.key("transform")].value()["position"]["x"].text(), "0.2");
    ASSERT_OK(scene.set(goblin, x, 0.1 + 0.2));
    EXPECT_EQ(goblin[x].to_ron(), "0.30000000000000004");
    EXPECT_EQ(goblin[path("transform.scale")].source(), PropertySource::mold);
    EXPECT_EQ(goblin[path("transform.position")].source(), PropertySource::run_time);
    EXPECT_EQ(part_at(scene, "b", "transform.position.x"), "0.0");
    ASSERT_OK(scene.revert(goblin, x));
    EXPECT_EQ(goblin[x].to_ron() + changed_paths(scene), "0.0");
}

TEST_F(Parts, AFloatKeepsItsDigitsAndItsExactValue) {
    const Key speed = scene.key("speed");
    ASSERT_OK(scene.set(goblin, speed, 0.1F));
    EXPECT_EQ(goblin[speed].to_ron(), "0.1");
    EXPECT_EQ(must(read<double>(goblin[speed])), double{0.1F});
    ASSERT_OK(scene.set(goblin, speed, std::array{0.1F, 0.2F, 1e-7F}));
    EXPECT_EQ(goblin[speed].to_ron(), "(0.1, 0.2, 1e-7)");
    ASSERT_OK(scene.set(goblin, speed, double{0.1F}));
    EXPECT_EQ(goblin[speed].to_ron(), "0.10000000149011612");
}

TEST_F(Parts, WhatIsRefusedSaysWhyAndChangesNothing) {
    const auto message = [](const Result<>& result) {
        return std::string(result.error().code) + ": " + result.error().message;
    };
    EXPECT_EQ(message(scene.set(goblin, path("ai.sight"), 0.5)),
              "wrong-kind: `ai.sight` takes an integer, not a float");
    EXPECT_EQ(message(scene.set(goblin, path("ai.sihgt"), 1)),
              "missing-property: the piece 000000000000000a has no property `ai.sihgt`: `ai` has "
              "no field `sihgt`; did you mean `sight`?");
    EXPECT_EQ(message(scene.add(goblin, path("ai.marks"), "x")),
              "wrong-kind: `ai.marks[]` takes an integer, not a string");
    EXPECT_EQ(message(scene.add(goblin, path("bag"), 1)), "wrong-kind: `bag` is a map, not a list");
    EXPECT_EQ(scene.add(goblin, path("bag"), "gem", 0.5).error().code, "wrong-kind");
    EXPECT_EQ(scene.remove(goblin, path("health"), 1).error().code, "wrong-kind");
    EXPECT_EQ(scene.set(goblin, path("ai.colour"), std::array{1.0F, 1.0F}).error().code,
              "wrong-kind");
    EXPECT_EQ(write_back(scene, goblin, scene.key("ai"), Misfit()).error().code, "wrong-kind");
    EXPECT_EQ(changed_paths(scene), "");
}

TEST_F(Parts, ListsAndMapsGoOnFollowingTheFiles) {
    const Key tags = scene.key("tags");
    ASSERT_OK(scene.add(goblin, tags, "hurt"));
    ASSERT_OK(scene.add(goblin, tags, "wet"));
    ASSERT_OK(scene.remove(goblin, tags, "wet"));
    ASSERT_OK(scene.remove(goblin, tags, "sleeping"));
    ASSERT_OK(scene.add(goblin, scene.key("bag"), "red gem", 2));
    ASSERT_OK(scene.remove(goblin, scene.key("bag"), "key"));
    EXPECT_EQ(changed_paths(scene), R"(bag bag["red gem"] tags tags )");
    replace_in("goblin.mold", "\"green\"", "\"green\", \"wet\"");
    replace_in("project.ron", "\"gold\": 0", "\"gold\": 3");
    ASSERT_OK(scene.reload("goblin.mold"));
    ASSERT_OK(scene.reload("project.ron"));
    EXPECT_EQ(goblin[tags].to_ron(), R"(["green", "wet", "hurt"])");
    EXPECT_EQ(ron_at(scene, "a", "bag"), R"({"gold": 3, "red gem": 2})");
}

TEST_F(Parts, AStructStoresOnlyTheFieldsThatDiffer) {
    const Key transform = scene.key("transform");
    for (const Piece piece : {goblin, goblin, must(scene.spawn("goblin.mold"))}) {
        Transform moved = must(read<Transform>(piece[transform]));
        moved.position.x += 1;
        ASSERT_OK(write_back(scene, piece, transform, moved));
    }
    EXPECT_EQ(changed_paths(scene), "transform.position.x transform.position.x ");
    EXPECT_EQ(must(read<Point>(goblin[path("transform.position")])).x, 2.0F);

    Mind mind = must(read<Mind>(goblin[scene.key("ai")]));
    ASSERT_OK(write_back(scene, goblin, scene.key("ai"), mind));
    EXPECT_EQ(goblin[scene.key("ai")].source(), PropertySource::mold);
    mind = {Doing::chase, -3, true, "Grr", scene.find("c").id(), {1, 1, 1, 0.5F}, mind.marks};
    ASSERT_OK(write_back(scene, goblin, scene.key("ai"), mind));
    EXPECT_EQ(
        ron_at(scene, "a", "ai"),
        R"((state: Chase, sight: -3, awake: true, cry: "Grr", foe: Some(Ref("000000000000000c")), colour: (1.0, 1.0, 1.0, 0.5), marks: [1]))");
    EXPECT_EQ(goblin[path("ai.marks")].source(), PropertySource::type);
    EXPECT_EQ(to_ron(must(read<Mind>(goblin[scene.key("ai")])))->view(), to_ron(mind)->view());
    ASSERT_OK(write_back(scene, goblin, path("ai.state"), Doing::idle));
    EXPECT_EQ(must(read<Doing>(goblin[path("ai.state")])), Doing::idle);
}

TEST_F(Parts, AMapStoresOnlyTheEntriesThatDiffer) {
    const Key bag = scene.key("bag");
    auto coins = must(read<std::map<std::string, int>>(goblin[bag]));
    coins.erase("key");
    coins["red gem"] = 2;
    ASSERT_OK(write_back(scene, goblin, bag, coins));
    EXPECT_EQ(changed_paths(scene), R"(bag bag["red gem"] )");
    replace_in("project.ron", "\"gold\": 0", "\"gold\": 3, \"potion\": 1");
    ASSERT_OK(scene.reload("project.ron"));
    EXPECT_EQ(goblin[bag].to_ron(), R"({"gold": 3, "potion": 1, "red gem": 2})");
}

TEST_F(Parts, AStructInAMapStoresOnlyTheFieldsThatDiffer) {
    replace_in("project.ron", "weight: 1", "weight: 1, slots: {1: Some((count: 1, wear: 0))}");
    ASSERT_OK(scene.reload("project.ron"));
    const Piece sword = scene.find("a/2");
    const Key slots = scene.key("slots");
    auto stacks = must(read<std::map<int, std::optional<Stack>>>(sword[slots]));
    stacks[1] = Stack{1, 5};
    stacks[2] = std::nullopt;
    ASSERT_OK(write_back(scene, sword, slots, stacks));
    EXPECT_EQ(changed_paths(scene), "slots[1].wear slots[2] ");
    EXPECT_EQ(sword[slots].to_ron(), "{1: Some((count: 1, wear: 5)), 2: None}");
}

TEST_F(Parts, ARefFieldIsComparedByItsTarget) {
    const Key ai = scene.key("ai");
    ASSERT_OK(scene.set(goblin, path("ai.sight"), 1));
    EXPECT_EQ(must(read<Hunter>(goblin[ai])).foe, scene.find("a/2").id());
    ASSERT_OK(write_back(scene, goblin, ai, Hunter{scene.find("a/2").id()}));
    EXPECT_EQ(changed_paths(scene), "ai.sight ");
    for (const Hunter hunter : {Hunter{scene.find("c").id()}, Hunter{}}) {
        ASSERT_OK(write_back(scene, goblin, ai, hunter));
        EXPECT_EQ(must(read<Hunter>(goblin[ai])).foe, hunter.foe);
    }
    EXPECT_EQ(must(read<PieceId>(scene.find("b")[path("ai.foe")])), scene.find("b/2").id());
}

TEST_F(Parts, AStructFillsInWhatTheValueLacks) {
    ASSERT_OK(
        scene.set(goblin, scene.key("transform"), PropertyValue::from_ron("(position: (y: 1))")));
    ASSERT_OK(write_back(scene, goblin, scene.key("transform"), Transform{{0, 1}, {1, 1}}));
    EXPECT_EQ(changed_paths(scene), "transform ");
    ASSERT_OK(write_back(scene, goblin, scene.key("transform"), Transform{{3, 1}, {1, 2}}));
    EXPECT_EQ(ron_at(scene, "a", "transform"),
              "(position: (y: 1, x: 3.0), scale: (x: 1.0, y: 2.0))");
}

TEST_F(Parts, ManyLeavesInManyCombinationsKeepTheirValues) {
    std::string fields;
    for (int i = 0; i < 100; ++i) fields += "f" + std::to_string(i) + ": 0, ";
    options.types = {{"wide", "(all: (" + fields + "))"}};
    scene = load();
    std::vector<Key> keys;
    keys.reserve(100);
    for (int i = 0; i < 100; ++i) keys.push_back(path("all.f" + std::to_string(i)));
    // More layouts than there may be, and more leaves than one has room for.
    for (std::size_t first = 0; first < 300; ++first) {
        const Piece piece = must(scene.spawn_type("wide"));
        const auto key_at = [&](std::size_t i) {
            return keys[(first + (i * (first / 100 * 6 + 1))) % 100];
        };
        for (std::size_t i = 0; i < 70; ++i)
            ASSERT_OK(scene.set(piece, key_at(i), static_cast<int>(i + 1)));
        ASSERT_OK(scene.revert(piece, key_at(0)));
        for (std::size_t i = 0; i < 100; ++i)
            ASSERT_EQ(piece[key_at(i)].get_or(std::size_t{999}), i == 0 || i >= 70 ? 0 : i + 1);
    }
}

TEST_F(Parts, ThreadsReadAndQueryOneSceneAtOnce) {
    ASSERT_OK(scene.set(goblin, path("transform.position.x"), 1.0F));
    std::vector<std::thread> threads;
    threads.reserve(3);
    for (int i = 0; i < 3; ++i) {
        threads.emplace_back([&] {
            EXPECT_EQ(scene.of_type("enemy").size(), 2U);
            EXPECT_EQ(must(read<Transform>(goblin[scene.key("transform")])).scale.x, 2.0F);
            EXPECT_EQ(goblin[path("transform.position")].value()["x"].text(), "1.0");
        });
    }
    for (std::thread& thread : threads) thread.join();
}

TEST_F(Parts, AStructThatIsWrittenEveryFrameStoresOnlyWhatDiffersFromItsOwnFiles) {
    put_patched("cave.level", R"(
        (id: "a", mold: (path: "goblin.mold"), patch: (set: {"transform.position.y": 4.0})),
        (id: "b", mold: (path: "goblin.mold"), patch: (set: {"transform.scale.y": 0.1})),)");
    Scene level = load();
    const Key transform = level.key("transform");
    const auto write = [&](const char* piece, Transform value) {
        ASSERT_OK(write_back(level, level.find(piece), transform, value));
        EXPECT_EQ(must(read<Transform>(level.find(piece)[transform])).scale.y, value.scale.y);
    };
    for (const float frame : {1.0F, 2.0F, 3.0F}) {
        write("a", {{frame, frame}, {2, 1}});
        write("b", {{frame, frame}, {2, 0.1F}});
    }
    EXPECT_EQ(level.changes().patched.size(), 4U);
    write("b", {{3, 3}, {2, 1}});
    write("a", {{3, 3}, {2, 0.1F}});
    EXPECT_EQ(level.changes().patched.size(), 6U);
}

}  // namespace
}  // namespace rondo::test
