// Reading pieces and asset references into bound types.
#include "rondo/piece_bind.h"

#include "game.h"
#include "rondo/asset_bind.h"
#include "rondo/bind_schema.h"

namespace rondo::test {
namespace {

using PieceBinding = Game;

struct Motion {
    float pace = 0;
};
RONDO_STRUCT(Motion, (pace, alias("speed"), at_most(3)));

struct Flier {
    Motion motion;
    std::array<int, 2> position{};
    std::optional<PieceId> target;
};
RONDO_STRUCT(Flier, (motion, flatten), position, target);

TEST_F(PieceBinding, FollowsAliasesAndFlattenedStructs) {
    put_pieces("a.level", R"((id: "1", type: "sprite", props: (speed: 2.0, position: (1, 2))))");
    const Scene scene = load("a.level");
    EXPECT_EQ(must(read<Flier>(scene.find("1"))).motion.pace, 2.0F);
}

TEST_F(PieceBinding, GivesTheErrorsOfAllPropertiesOnRequest) {
    put_pieces("a.level", R"((id: "1", type: "sprite", props: (speed: 4.0, position: (1.5, 2))))");
    Scene scene = load("a.level");
    const Piece piece = scene.find("1");
    std::vector<Diagnostic> errors;
    EXPECT_EQ(read<Flier>(piece, {.errors = &errors}).error().code, "out-of-range");
    ASSERT_EQ(errors.size(), 2U);
    EXPECT_EQ(errors[1].place.file, "a.level");

    // A value that was set at run time has no place.
    ASSERT_OK(scene.set(piece, scene.key("speed"), 5.0));
    errors.clear();
    EXPECT_FALSE(read<Flier>(piece, {.errors = &errors}));
    EXPECT_EQ(errors.at(0).place.line, 0U);
}

TEST_F(PieceBinding, TakesOptionsForWhatLiesInsideAProperty) {
    put_pieces("a.level", R"((id: "1", type: "sprite", props: (tags: [(pase: 1)])))");
    const Scene scene = load("a.level");
    const Property tags = scene.find("1")[scene.key("tags")];
    std::vector<Diagnostic> warnings;
    EXPECT_OK(read<std::vector<Motion>>(tags, {.warnings = &warnings}));
    EXPECT_EQ(codes_of(warnings), "unknown-field");
    EXPECT_FALSE(read<std::vector<Motion>>(tags, {.deny_unknown_fields = true}));
}

TEST_F(PieceBinding, ReadOrGivesTheFallbackOnlyForWhatIsAbsent) {
    put_pieces("a.level", R"((id: "1", type: "sprite", props: (speed: 2.0, target: Some(7))))");
    const Scene scene = load("a.level");
    const Piece piece = scene.find("1");
    EXPECT_EQ(*read_or(piece[scene.key("absent")], 9), 9);
    EXPECT_EQ(*read_or(piece[scene.key("target")], 9), 7);
    EXPECT_EQ(read_or(piece[scene.key("speed")], true).error().code, "wrong-kind");
}

struct Portal {
    AssetReference mold;
    PieceId exit;
};
RONDO_STRUCT(Portal, mold, exit);

TEST(AssetBinding, AReferenceIsReadCheckedAndWrittenBackInPlace) {
    const Document document = parsed(R"((mold: (path: "a//b.mold" /* big */)))");
    Portal portal = must(read<Portal>(document.root()));
    EXPECT_EQ(portal.mold.path, "a/b.mold");
    EXPECT_EQ(write_back(document, portal)->view(), document.text());
    portal.mold.path = "c.mold";
    EXPECT_EQ(write_back(document, portal)->view(), R"((mold: (path: "c.mold" /* big */)))");
    portal.mold.id = {1, 2};
    EXPECT_EQ(from_ron<AssetReference>(to_ron(portal.mold)->view())->id, portal.mold.id);
    EXPECT_EQ(from_ron<AssetReference>(R"((id: "1", path: "a"))").error().code, "bad-asset-id");
    EXPECT_EQ(from_ron<AssetReference>(R"((id: "", path: "../a"))").error().code, "bad-asset-path");
}

TEST(AssetBinding, ReferencesAreBuiltInTypesInASchema) {
    const std::vector<SchemaFile> files = must(to_schemas<Portal>());
    ASSERT_EQ(files.size(), 1U);
    const Document schema = parsed(files[0].text);
    EXPECT_EQ(schema.root()["kind"]["fields"][0]["ty"].text(), R"(TypeRef("rondo::Asset"))");
    EXPECT_EQ(schema.root()["kind"]["fields"][1]["ty"].text(), R"(TypeRef("rondo::Ref"))");
}

}  // namespace
}  // namespace rondo::test
