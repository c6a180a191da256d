#include <map>

#include "game.h"
#include "rondo/piece_bind.h"

namespace rondo::test {
namespace {

using Resolving = Game;

TEST(PieceIds, AreReadInAnyCaseAndLengthAndWrittenInFull) {
    EXPECT_EQ(to_string(*parse_address("A3/b1")), "00000000000000a3/00000000000000b1");
    for (const char* bad : {"", "0", "g", "a/", "/a", "a//b", " a", "0x1", "11111111111111111"}) {
        EXPECT_FALSE(parse_address(bad)) << bad;
    }
}

// The expected value is what `xxhsum -H3` gives for those 16 bytes.
TEST(PieceIds, CombineIsXxh3OfBothInLittleEndian) {
    EXPECT_EQ(to_string(combine({0xa3}, {0xb1})), "75d83dffb697b11c");
    EXPECT_EQ(id_at("a3/b1/f1"), combine(combine({0xa3}, {0xb1}), {0xf1}));
}

TEST_F(Resolving, CopiesVariantsAndAddedPiecesMakeOneTree) {
    const Scene scene = load();
    EXPECT_EQ(outline(scene.roots()),
              "Room(Bat(Wing(Hat)) Boss(Wing(Flame))) Hall(Bat(Wing) Fire(Wing(Flame)))");
    EXPECT_EQ(codes_of(scene.warnings()), "");
    const Piece flame = scene.find("a3/b2/f2");
    EXPECT_EQ(flame, scene.find(id_at("a3/b2/f2")));
    EXPECT_EQ(flame.address(), parse_address("a3/b2/f2"));
    EXPECT_TRUE(flame.is_inherited());
    EXPECT_EQ(scene.find("a3/b2").mold(), "fire.mold");
    EXPECT_FALSE(scene.find("a3/1"));
}

TEST_F(Resolving, RefsPointIntoTheirOwnCopyAndStringsAreLeftAlone) {
    replace_in("bat.mold", "speed: 2.0", R"(tags: ["f1", Ref("f1")])");
    const Scene scene = load();
    const Key target = scene.key("target");
    EXPECT_EQ(scene.find("a4/b1")[target].target(), scene.find("a4/b2/f1"));
    EXPECT_EQ(scene.find("a3/b2/f1")[target].target(), scene.find("a3/b2"));
    EXPECT_EQ(ron_at(scene, "a4/b2", "tags"),
              "[\"f1\", Ref(\"" + to_string(id_at("a4/b2/f1")) + "\")]");
    const Scene mold = load("fire.mold");
    EXPECT_EQ(mold.find("f1")[mold.key("target")].target().name(), "Fire");
}

TEST_F(Resolving, ChangingAMoldChangesEveryCopyExceptWhereOverridden) {
    replace_in("bat.mold", "target: Ref(\"1\")", "layer: 2");
    const Scene scene = load();
    for (const char* wing : {"a3/b2/f1", "a4/b1/f1", "a4/b2/f1"}) {
        EXPECT_EQ(ron_at(scene, wing, "layer"), "2");
    }
    EXPECT_EQ(ron_at(scene, "a3/b1/f1", "layer"), "7");
}

TEST_F(Resolving, RenamingOrMovingAPieceInItsMoldKeepsItsOverridesAndId) {
    SceneEditor bat = edit("bat.mold");
    ASSERT_OK(bat.rename({0xf1}, "Left"));
    ASSERT_OK(bat.reparent({0xf1}, must(bat.add({}, "group", "Body"))));
    ASSERT_OK(bat.save());
    const Scene scene = load();
    EXPECT_EQ(outline(scene.find("a3/b1").children()), "Body(Left(Hat))");
    EXPECT_EQ(ron_at(scene, "a3/b1/f1", "layer"), "7");
}

TEST_F(Resolving, SwappingABatForAFireBatKeepsOverrides) {
    SceneEditor room = edit("room.mold");
    ASSERT_OK(room.replace_mold({0xb1}, "fire.mold"));
    ASSERT_OK(room.save());
    const Scene scene = load();
    EXPECT_EQ(outline(scene.find("a3/b1").children()), "Wing(Flame Hat)");
    EXPECT_EQ(ron_at(scene, "a3/b1/f1", "layer"), "7");
    EXPECT_EQ(codes_of(scene.warnings()), "");
}

TEST_F(Resolving, RemovedTakesOutASubtreeUntilAStrongerLayerRestoresIt) {
    replace_in("room.mold", R"(props: (target: Ref("b2/f1")))",
               R"(overrides: {"f1": (removed: true)})");
    EXPECT_EQ(outline(load().find("a3/b1").children()), "");
    replace_in("cave.level", "(props: (layer: 7))", "(removed: false)");
    const Scene scene = load();
    EXPECT_EQ(outline(scene.find("a3/b1").children()), "Wing(Hat)");
    EXPECT_FALSE(scene.find("a4/b1/f1"));
}

TEST_F(Resolving, AVariantsOwnPieceWinsAClashWithAWarning) {
    put_pieces("big.mold", R"((id: "3", mold: (path: "fire.mold")),
                              (id: "f1", parent: "3", type: "group", name: "Arm"))");
    put_pieces("a.level", R"((id: "9", mold: (path: "big.mold")))");
    const Scene scene = load("a.level");
    EXPECT_EQ(outline(scene.roots()), "Fire(Arm(Flame))");
    ASSERT_EQ(codes_of(scene.warnings()), "id-clash");
    EXPECT_EQ(scene.warnings()[0].notes.at(0).place.file, "bat.mold");
}

TEST_F(Resolving, AMovedMoldIsFoundByItsId) {
    const std::string id = "\"5d0c6f1e9a7b43c2880e1f4a6b3d9c70\"";
    put("new/owl.mold",
        "(version: 1, id: " + id + R"(, pieces: [(id: "1", type: "group", name: "Owl")]))");
    put_pieces("a.level", "(id: \"9\", mold: (id: " + id + ", path: \"owl.mold\"))");
    EXPECT_EQ(outline(load("a.level").roots()), "Owl");
}

TEST_F(Resolving, EachMoldIsReadOnceFromAPackThatOnlyReads) {
    struct Pack : FileSystem {
        Result<Buffer> read(std::string_view path, const ReadOptions& how) override {
            ++reads[std::string(path)];
            return source->read(path, how);
        }
        FileSystem* source = nullptr;
        std::map<std::string, int> reads;
    } pack;
    pack.source = &files;
    options.files = &pack;
    const Project game = project();
    ASSERT_OK(game.load("cave.level"));
    ASSERT_OK(game.load("cave.level")->spawn("fire.mold"));
    for (const char* mold : {"bat.mold", "fire.mold", "room.mold"}) EXPECT_EQ(pack.reads[mold], 1);
}

TEST_F(Resolving, PropertiesPastOneWordOfTheBitmapReadCorrectly) {
    std::string defaults = "(";
    for (int i = 1; i <= 200; ++i)
        defaults += "p" + std::to_string(i) + ": " + std::to_string(i) + ",";
    options.types = {{"wide", defaults + ")"}};
    put_pieces("w.mold", R"((id: "1", type: "wide", props: (p64: -64, p2: -2)))");
    put_pieces("a.level",
               R"((id: "9", mold: (path: "w.mold"), props: (p200: -200, p63: -63, p62: -62)))");
    Scene scene = load("a.level");
    const Piece piece = scene.find("9");
    ASSERT_OK(scene.set(piece, scene.key("p65"), -65));
    ASSERT_OK(scene.set(piece, scene.key("p127"), 0));
    ASSERT_OK(scene.revert(piece, scene.key("p127")));
    for (int i = 1; i <= 200; ++i) {
        const bool is_set = i == 2 || (i >= 62 && i <= 65) || i == 200;
        EXPECT_EQ(piece[scene.key("p" + std::to_string(i))].get_or(0), is_set ? -i : i);
    }
}

TEST_F(Resolving, EachOfManyUnknownPropertiesStaysWithItsPiece) {
    ASSERT_OK(files.remove("project.ron"));
    std::string pieces;
    for (int i = 1; i <= 700; ++i) {
        const std::string n = std::to_string(i);
        pieces += "(id: \"" + n + "\", type: \"t\", props: (all: 1, p" + n + ": " + n + ")),";
    }
    put_pieces("a.level", pieces);
    const Scene scene = load("a.level");
    EXPECT_EQ(codes_of(scene.warnings()), "");
    int n = 0;
    for (const Piece piece : scene.roots()) {
        ASSERT_EQ(piece.keys().size(), 3U);
        ++n;
        EXPECT_EQ(piece[scene.key("p" + std::to_string(n))].get_or(0), n);
    }
    EXPECT_EQ(n, 700);
}

TEST_F(Resolving, FloatsAreRoundedOnceAndIntegersServeForThem) {
    put_pieces("a.level", R"((id: "1", type: "sprite",
        props: (speed: 1.00000005960464477539062500001, position: (3, 0.1))))");
    const Scene scene = load("a.level");
    const Piece piece = scene.find("1");
    EXPECT_EQ(piece[scene.key("speed")].get_or(0.0F), 1.00000012F);
    const Property position = piece[scene.key("position")];
    EXPECT_EQ(position.get_or(std::array<double, 2>{}), (std::array{3.0, 0.1}));
    EXPECT_EQ(position.get_or(std::array<float, 2>{}), (std::array{3.0F, 0.1F}));
    EXPECT_EQ((position.get<std::array<float, 3>>().error().place.line), 5U);
    EXPECT_EQ(piece[scene.key("sped")].get<float>().error().code, "missing-property");
}

struct BoundBat {
    std::array<float, 2> position{};
    float speed = 0;
    std::optional<PieceId> target;
    int absent = 9;
};
RONDO_STRUCT(BoundBat, position, speed, target, absent);

TEST_F(Resolving, APieceIsReadIntoABoundStruct) {
    Scene scene = load();
    const Piece piece = scene.find("a4/b1");
    ASSERT_OK(scene.set(piece, scene.key("position"), std::array{1.5F, 2.5F}));
    const BoundBat bat = must(read<BoundBat>(piece));
    EXPECT_EQ(bat.position, (std::array{1.5F, 2.5F}));
    EXPECT_EQ(bat.speed, 2.0F);
    EXPECT_EQ(bat.target, id_at("a4/b2/f1"));
    EXPECT_EQ(bat.absent, 9);
    EXPECT_EQ(read<std::string>(piece[scene.key("speed")]).error().place.file, "bat.mold");
}

TEST_F(Resolving, AMoldsDanglingRefGainsNoTargetInTheResolvedLevel) {
    put_pieces("a.level", R"((id: "b2", type: "group"),
        (id: "a3", mold: (path: "bat.mold")),)");
    replace_in("bat.mold", "Ref(\"1\")", "Ref(\"b2\")");
    put("flat.level", must(load("a.level").to_resolved_ron()).view());
    const Scene flat = load("flat.level");
    EXPECT_FALSE(flat.find("a3/f1")[flat.key("target")].target());
    EXPECT_EQ(codes_of(flat.warnings()), "dangling-ref");
}

TEST_F(Resolving, TheResolvedLevelNeedsNoMoldAndResolvesToItself) {
    const std::string resolved(must(load().to_resolved_ron()).view());
    EXPECT_EQ(resolved.find("mold"), std::string::npos);
    put("flat.level", resolved);
    const Scene flat = load("flat.level");
    EXPECT_EQ(codes_of(flat.warnings()), "");
    EXPECT_EQ(ron_at(flat, "a3/b2", "speed"), "5.0");
    EXPECT_EQ(must(flat.to_resolved_ron()).view(), resolved);
}

}  // namespace
}  // namespace rondo::test
