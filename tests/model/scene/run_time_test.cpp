#include <map>
#include <random>
#include <thread>

#include "game.h"

namespace rondo::test {
namespace {

using RunTime = Game;

std::string resolved_text(const Scene& scene) {
    return std::string(scene.to_resolved_ron()->view());
}

TEST_F(RunTime, ValuesComeBackExactlyAndWrongKindsAreRefused) {
    Scene scene = load();
    const Piece hat = scene.find("d1");
    const Key any = scene.key("target");
    const std::pair<PropertyValue, std::string> cases[] = {
        {true, "true"},
        {-3, "-3"},
        {0.1, "0.1"},
        {std::array{0.1, 1e300}, "(0.1, 1e300)"},
        {std::array{1.5F, 2.0F, 3.0F}, "(1.5, 2.0, 3.0)"},
        {std::array{0.1, 0.2, 0.3, 0.4}, "(0.1, 0.2, 0.3, 0.4)"},
        {"a\"), b", R"("a\"), b")"},
        {PropertyValue::from_ron("Walk( 3 )"), "Walk(3)"},
        {scene.find("a4"), "Ref(\"00000000000000a4\")"}};
    for (const auto& [value, ron] : cases) {
        ASSERT_OK(scene.set(hat, any, value));
        EXPECT_EQ(hat[any].to_ron(), ron);
    }
    EXPECT_EQ(scene.set(hat, scene.key("speed"), "fast").error().code, "wrong-kind");
    EXPECT_EQ(scene.set(hat, project().key("speed"), 1).error().code, "bad-key");
    ASSERT_OK(scene.revert(hat, any));
    EXPECT_EQ(hat[any].target().name(), "Boss");
}

TEST_F(RunTime, ASpawnedCopyHasDerivedIdsAndItsOwnRefs) {
    Scene scene = load();
    const Piece room = must(scene.spawn("room.mold", scene.find("d1")));
    EXPECT_EQ(outline(scene.find("d1").children()), "Room(Bat(Wing) Fire(Wing(Flame)))");
    const std::string root = to_string(room.id());
    const Piece wing = scene.find(root + "/b1")[scene.key("target")].target();
    EXPECT_EQ(wing.address(), parse_address(root + "/b2/f1"));
    EXPECT_EQ(wing[scene.key("target")].target(), wing.parent());
    EXPECT_EQ(scene.spawn("gone.mold").error().code, "missing-mold");
    EXPECT_EQ(scene.spawn("bat.mold", scene.find("dead")).error().code, "missing-piece");
}

TEST_F(RunTime, HandlesDetectADestroyedPieceEvenWhenItsRecordIsUsedAgain) {
    Scene scene = load();
    const Piece bat = must(scene.spawn("bat.mold"));
    const Piece wing = *bat.children().begin();
    const PieceId id = bat.id();
    EXPECT_TRUE(scene.destroy(bat));
    ASSERT_OK(scene.spawn("bat.mold"));
    EXPECT_FALSE(bat || wing || scene.find(id) || bat[scene.key("speed")] || scene.destroy(bat));
    EXPECT_EQ(scene.set(bat, scene.key("speed"), 1).error().code, "missing-piece");
    EXPECT_EQ(scene.spawn("bat.mold", bat).error().code, "missing-piece");
}

TEST_F(RunTime, ALoopMayDestroyThePieceThatItIsAt) {
    Scene scene = load();
    for (const Piece piece : scene.pieces()) {
        if (piece.name() == "Room" || piece.name() == "Wing") scene.destroy(piece);
    }
    EXPECT_EQ(outline(scene.roots()), "Hall(Bat Fire)");
    for (const Piece piece : scene.find("a4").children()) scene.destroy(piece);
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(RunTime, TheIndexFindsExactlyTheLivingThroughChurn) {
    Scene scene = load();
    std::mt19937 random(1);
    std::vector<std::pair<PieceId, Piece>> all;
    for (int i = 0; i < 3000; ++i) {
        const Piece bat = must(scene.spawn("bat.mold"));
        all.emplace_back(bat.id(), bat);
        scene.destroy(all[random() % all.size()].second);
    }
    for (const auto& [id, piece] : all) ASSERT_EQ(scene.find(id), piece ? piece : Piece());
}

TEST_F(RunTime, ActiveSwitchesOffAWholeBranch) {
    Scene scene = load();
    ASSERT_OK(scene.set(scene.find("a3/b1"), scene.key("active"), false));
    const Piece under_hat = must(scene.spawn("bat.mold", scene.find("d1")));
    EXPECT_FALSE(under_hat.is_active() || scene.find("d1").is_active());
    EXPECT_TRUE(scene.find("a3/b2").is_active());
    ASSERT_OK(scene.revert(scene.find("a3/b1"), scene.key("active")));
    EXPECT_TRUE(under_hat.is_active());
}

TEST_F(RunTime, ChangesReplayOnAFreshSceneAndOutlastAMissingPiece) {
    Scene played = load();
    const Piece fire = must(played.spawn("fire.mold", played.find("a4/b1/f1")));
    ASSERT_OK(played.set(fire, played.key("target"), played.find("d1")));
    played.destroy(played.find(to_string(fire.id()) + "/f2"));
    played.destroy(played.find("a3/b2"));

    put_pieces("bat.mold", R"((id: "1", type: "sprite"))");
    Scene lacking = load();
    EXPECT_FALSE(must(lacking.apply(played.changes())).empty());
    put_pieces("bat.mold", bat_pieces);
    Scene restored = load();
    EXPECT_EQ(codes_of(must(restored.apply(lacking.changes()))), "");
    EXPECT_EQ(resolved_text(restored), resolved_text(played));
    EXPECT_EQ(restored.spawn("bat.mold")->id(), played.spawn("bat.mold")->id());
}

TEST_F(RunTime, ReloadingAMoldUpdatesEveryCopyAndSaysWhichChanged) {
    Scene scene = load();
    const Key layer = scene.key("layer");
    const Piece spawned = *must(scene.spawn("bat.mold")).children().begin();
    const Piece overridden = scene.find("a3/b1/f1");
    const Piece changed_in_play = scene.find("a4/b1/f1");
    ASSERT_OK(scene.set(changed_in_play, layer, 9));
    scene.destroy(scene.find("a3/b2"));

    replace_in("bat.mold", "target:", "layer: 2, target:");
    const SceneUpdate update = must(scene.reload("bat.mold"));
    EXPECT_EQ(update.changed, (std::vector{id_at("a4/b2/f1"), spawned.id()}));
    EXPECT_TRUE(update.added.empty() && update.removed.empty());
    EXPECT_EQ(spawned[layer].get_or(0), 2);
    EXPECT_EQ(overridden[layer].get_or(0), 7);
    EXPECT_EQ(changed_in_play[layer].get_or(0), 9);

    const Piece flame = scene.find("a4/b2/f2");
    replace_in("fire.mold", "\"f2\"", "\"f3\"");
    const SceneUpdate second = must(scene.reload("fire.mold"));
    EXPECT_EQ(second.removed, std::vector{id_at("a4/b2/f2")});
    EXPECT_EQ(second.added, std::vector{id_at("a4/b2/f3")});
    EXPECT_FALSE(flame);
}

TEST_F(RunTime, AReloadThatFailsLeavesTheSceneAsItWas) {
    put_pieces("owl.mold", bat_pieces);
    Scene scene = load();
    ASSERT_OK(scene.spawn("owl.mold"));
    const std::string before = resolved_text(scene);
    for (const char* path : {"bat.mold", "owl.mold", "cave.level"}) {
        put(path, "(version: 1, pie");
        EXPECT_EQ(scene.reload(path).error().place.file, path);
        EXPECT_EQ(resolved_text(scene), before);
    }
}

std::string owl_mold(const std::string& id, const std::string& name) {
    return "(version: 1, id: \"" + std::string(31, '0') + id +
           R"(", pieces: [(id: "1", type: "group", name: ")" + name + "\")])";
}

TEST_F(RunTime, ReloadingFollowsARenamedMoldByItsId) {
    put("owl.mold", owl_mold("1", "Owl"));
    Scene scene = load();
    const Piece owl = must(scene.spawn("owl.mold"));
    ASSERT_OK(files.remove("owl.mold"));
    put("bird.mold", owl_mold("1", "Bird"));
    EXPECT_EQ(must(scene.reload("bird.mold")).changed, std::vector{owl.id()});
    EXPECT_EQ(owl.name(), "Bird");
    EXPECT_EQ(codes_of(scene.warnings()), "");
}

TEST_F(RunTime, SavedCopiesOfAMoldWhoseIdWentToAnotherFileAreReported) {
    put("owl.mold", owl_mold("1", "Owl"));
    Scene played = load();
    ASSERT_OK(played.spawn("owl.mold"));
    ASSERT_OK(played.spawn("owl.mold"));
    put("owl.mold", owl_mold("2", "Owl"));
    put("o.mold", owl_mold("1", "Boss"));
    EXPECT_EQ(codes_of(must(load().apply(played.changes()))), "asset-mismatch");
}

TEST_F(RunTime, ReloadingSaysWhatItCannotReload) {
    put_pieces("owl.mold", bat_pieces);
    Scene scene = load();
    EXPECT_EQ(scene.reload("bta.mold").error().code, "io-not-found");
    EXPECT_TRUE(must(scene.reload("owl.mold")).changed.empty());
    // A watcher may tell of a deleted mold more than once.
    ASSERT_OK(files.remove("fire.mold"));
    EXPECT_FALSE(must(scene.reload("fire.mold")).removed.empty());
    EXPECT_OK(scene.reload("fire.mold"));
}

TEST_F(RunTime, RefsAreResolvedAndComparedInsideEveryKindOfContainer) {
    const auto with_ref = [](const std::string& address) {
        const std::string ref = "Ref(\"" + address + "\")";
        return "[0x1F, (r#a-b: Some(" + ref + "), c: [[], 1..=2]), {" + ref + ": Go(" + ref +
               ", 'x')}, Ref(\"99\"), Stay(at: " + ref + ")]";
    };
    const auto put_bat = [&](const std::string& tags) {
        put_pieces("bat.mold", R"((id: "f1", parent: "1", type: "group"),
            (id: "1", type: "sprite", props: (tags: )" +
                                   tags + "))");
    };
    put_pieces("cave.level", R"((id: "a", mold: (path: "bat.mold")))");
    put_bat(with_ref("f1"));
    Scene scene = load();
    EXPECT_EQ(ron_at(scene, "a", "tags"), with_ref(to_string(id_at("a/f1"))));

    const auto changes_the_copy = [&] { return !must(scene.reload("bat.mold")).changed.empty(); };
    put_bat(with_ref("00F1"));
    EXPECT_FALSE(changes_the_copy());
    replace_in("bat.mold", "0x1F", "31");
    EXPECT_FALSE(changes_the_copy());
    for (const auto& [from, to] : {std::pair{"00F1", "1"},
                                   {"..=", ".."},
                                   {"a-b", "a-c"},
                                   {"Go", "Run"},
                                   {"[], ", ""},
                                   {"99", "98"}}) {
        replace_in("bat.mold", from, to);
        EXPECT_TRUE(changes_the_copy()) << from;
    }
}

TEST_F(RunTime, HundredsOfPropertiesKeepTheirLayersThroughSetsAndReverts) {
    const auto name_of = [](std::size_t i) { return "p" + std::to_string(i); };
    std::map<std::string, std::string> written;
    const auto props_to = [&](std::size_t end, std::size_t step, const std::string& value) {
        std::string props;
        for (std::size_t i = 0; i < end; i += step) {
            props += name_of(i) + ": " + (written[name_of(i)] = value) + ", ";
        }
        return "(" + props + ")";
    };
    for (const std::size_t declared : {0U, 100U}) {
        written.clear();
        options.types = {{"wide", props_to(declared, 1, "1")}};
        put_pieces("bat.mold", R"((id: "1", type: "wide", props: )" + props_to(150, 2, "2") + ")");
        put_pieces("fire.mold",
                   R"((id: "1", mold: (path: "bat.mold"), props: )" + props_to(200, 3, "3") + ")");
        put_pieces("cave.level", R"((id: "b", mold: (path: "bat.mold")),
            (id: "a", mold: (path: "fire.mold"), props: )" +
                                     props_to(250, 5, "4") + ")");
        Scene scene = load();
        const Piece piece = scene.find("a");
        std::map<std::string, std::string> expected = written;
        std::mt19937 random(2);
        for (int step = 0; step < 2000; ++step) {
            const std::string name = name_of(random() % 300);
            if (random() % 2 == 0) {
                ASSERT_OK(scene.set(piece, scene.key(name), step));
                expected[name] = std::to_string(step);
            } else {
                ASSERT_OK(scene.revert(piece, scene.key(name)));
                expected.erase(name);
                if (written.contains(name)) expected[name] = written[name];
            }
            if (step == 1000) {
                ASSERT_OK(scene.reload("bat.mold"));
            }
        }
        expected["active"] = "true";
        ASSERT_EQ(piece.keys().size(), expected.size());
        for (const auto& [name, ron] : expected) ASSERT_EQ(ron_at(scene, "a", name), ron) << name;
        EXPECT_EQ(ron_at(scene, "b", "p144") + ron_at(scene, "b", "p147"), "2");
    }
}

TEST_F(RunTime, ThreadsReadOneSceneWhileOthersLoad) {
    const Project game = project();
    const Scene scene = must(game.load("cave.level"));
    const std::string expected = resolved_text(scene);
    std::vector<std::thread> threads;
    threads.reserve(3);
    for (int i = 0; i < 3; ++i) {
        threads.emplace_back([&, i] {
            Scene own = must(game.load("cave.level"));
            EXPECT_OK(own.set(own.find("a3/b1"), game.key("new" + std::to_string(i)), i));
            EXPECT_OK(own.reload("bat.mold"));
            EXPECT_EQ(resolved_text(scene), expected);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace rondo::test
