// Patches in levels and molds.
#include "component_game.h"
#include "rondo/asset_scan.h"
#include "rondo/diff.h"
#include "rondo/merge.h"

namespace rondo::test {
namespace {

class Patches : public ComponentGame {
protected:
    // The warnings, each with the text that it points at, for a goblin with this patch.
    std::string problems_of(const std::string& patch) {
        put_patched("a.level", R"((id: "a", mold: (path: "goblin.mold"), patch: )" + patch + ")");
        std::string all;
        for (const Diagnostic& each : inspect("a.level")) {
            all += std::string(each.code) + " at " +
                   bytes("a.level").substr(each.place.offset, each.place.length) + "; ";
        }
        return all;
    }
};

TEST_F(Patches, ChangeAPartAndLeaveTheRestToTheLayersBeneath) {
    Scene scene = load();
    EXPECT_EQ(codes_of(scene.warnings()), "");
    EXPECT_EQ(ron_at(scene, "a", "transform"),
              "(position: (x: 0.0, y: 4.0), scale: (x: 2.0, y: 1.0))");
    EXPECT_EQ(ron_at(scene, "b", "tags") + ron_at(scene, "b", "bag"),
              R"(["green", "boss"]{"gold": 0})");
    EXPECT_EQ(ron_at(scene, "b/2", "weight"), "9");

    replace_in("goblin.mold", "2.0", "3.0");
    replace_in("goblin.mold", "\"green\"", "\"green\", \"new\"");
    EXPECT_EQ(must(scene.reload("goblin.mold")).changed, (std::vector{id_at("a"), id_at("b")}));
    EXPECT_EQ(
        part_at(scene, "a", "transform.scale.x") + part_at(scene, "a", "transform.position.y"),
        "3.04.0");
    EXPECT_EQ(ron_at(scene, "b", "tags"), R"(["green", "new", "boss"])");
}

TEST_F(Patches, KeepTheMeaningOfEachFilesRefs) {
    replace_in("project.ron", "foe: None", "foe: None, home: Ref(\"c\")");
    replace_in("cave.level", R"("weight": 9})", R"("weight": 9}, add: {"tags": [Ref("a/2")]})");
    const Scene scene = load();
    const Property tags = scene.find("b/2")[scene.key("tags")];
    EXPECT_EQ(tags.target(tags.value()[0]), scene.find("b"));
    EXPECT_EQ(tags.target(tags.value()[1]), scene.find("a/2"));
    EXPECT_EQ(scene.find("b")[*scene.path("ai.foe")].target(), scene.find("b/2"));
    EXPECT_EQ(scene.find("b")[*scene.path("ai.home")].target(), scene.find("c"));

    EXPECT_EQ(problems_of(R"((), overrides: {"2": (patch: (remove: {"tags": [Ref("0a")]}))})"), "");
    EXPECT_EQ(ron_at(load("a.level"), "a/2", "tags"), "[]");
}

TEST_F(Patches, ThatFindNothingAreReportedAndWorkAgainLater) {
    EXPECT_EQ(problems_of(R"((set: {"ai.state.speed": 1, "ai.sihgt": 1, "helth": 1, "tags[7]": 1,
                                    "transform[0]": 1, "ai.foe[0]": "a", "ai.sight": 6},
                              remove: {"tags": ["absent"], "health": [1]}, add: {"bag": [1]}))"),
              R"(dangling-patch at "ai.state.speed"; dangling-patch at "ai.sihgt"; )"
              R"(dangling-patch at "helth"; dangling-patch at "tags[7]"; )"
              R"(dangling-patch at "transform[0]"; dangling-patch at "ai.foe[0]"; )"
              R"(dangling-patch at "health"; dangling-patch at "bag"; )");
    Scene scene = load("a.level");
    EXPECT_EQ(scene.warnings()[1].message,
              "`ai.sihgt` is not patched: `ai` has no field `sihgt`; did you mean `sight`?");
    EXPECT_EQ(part_at(scene, "a", "ai.sight"), "6");
    replace_in("goblin.mold", R"("bag.key": 1)", R"("ai.state": Hunt(speed: 0))");
    ASSERT_OK(scene.reload("goblin.mold"));
    EXPECT_EQ(part_at(scene, "a", "ai.state"), "Hunt(speed: 1)");
}

TEST_F(Patches, OfTheWrongShapeAreReportedWhereTheyAreWritten) {
    EXPECT_EQ(
        problems_of(R"((sett: {}, add: {"tags": "x", "tags[]": [1], 3: [1]}, remove: []))"),
        R"(unknown-field at sett; bad-patch at "x"; bad-patch at "tags[]"; bad-patch at 3; wrong-kind at []; )");
    EXPECT_EQ(
        problems_of(
            R"((set: {"health": "x", "transform.position": (x: "left", z: 1.0), "ai.foe": Ref("9")}))"),
        R"(wrong-kind at "health"; wrong-kind at "left"; unknown-field at 1.0; dangling-ref at "9"; )");
    EXPECT_EQ(ron_at(load("a.level"), "a", "health"), "30");
    EXPECT_EQ(problems_of(R"((set: {"bag.gold": 1, "bag[\"gold\"]": 2}))"),
              R"(duplicate-key at "bag.gold"; )");
    EXPECT_EQ(part_at(load("a.level"), "a", "bag.gold"), "2");
}

TEST_F(Patches, NeedVersion2) {
    replace_in("cave.level", "version: 2", "version: 1");
    const Scene scene = load();
    EXPECT_EQ(codes_of(scene.warnings()), "unknown-field unknown-field");
    EXPECT_EQ(scene.warnings()[0].message, "`patch` is ignored: it needs `version: 2`");
    EXPECT_EQ(part_at(scene, "a", "transform.position.y") + ron_at(scene, "b/2", "weight"), "0.01");
}

TEST_F(Patches, FollowTheSchemaAndOldNames) {
    put("schemas/Ai.schema.ron", R"(Schema(kind: Struct(fields: [
        Field(name: "range", ty: U8, max: 9, was: ["sight"]), Field(name: "fear", ty: F32, optional: true)])))");
    put("project.ron", R"((version: 2, schemas: ["schemas"], types: {"t": (mind: (range: 1))},
                           properties: {"mind": (schema: "Ai", was: ["ai"])}))");
    put_patched(
        "a.level",
        R"((id: "1", type: "t", patch: (set: {"ai.sight": 12, "mind.fear": 0.5, "mind.joy": 1})))");
    const Scene scene = load("a.level");
    EXPECT_EQ(ron_at(scene, "1", "mind"), "(range: 12, fear: 0.5)");
    EXPECT_EQ(codes_of(scene.warnings()), "out-of-range dangling-patch");
    EXPECT_EQ(bytes("a.level").substr(scene.warnings()[0].place.offset, 2), "12");
}

TEST_F(Patches, AddKeysLikeThoseThatTheMapHas) {
    put("project.ron", R"((version: 1, types: {"t": (a: {Up: 1}, b: {1: 1}, c: Some({}))}))");
    put_patched("a.level", R"((id: "1", type: "t", patch: (
        set: {"a.Down": 2, "a[Up]": 3, "b[0x2]": 2, "b.three": 3, "c[Key(1)]": 1, "c[\"a b\"]": 2}, remove: {"b": [1]})))");
    const Scene scene = load("a.level");
    EXPECT_EQ(ron_at(scene, "1", "a") + ron_at(scene, "1", "b") + ron_at(scene, "1", "c"),
              R"({Up: 3, Down: 2}{2: 2}Some({Key(1): 1, "a b": 2}))");
    EXPECT_EQ(codes_of(scene.warnings()), "dangling-patch");
}

TEST_F(Patches, AreReadUnderAHeaderThatSuitsEveryPart) {
    put("project.ron", R"((version: 1, types: {"t": (plain: [], wrapped: (a: (1.0), b: []))}))");
    put("a.level", R"(#![enable(unwrap_newtypes)] (version: 2, pieces: [
        (id: "1", type: "t", patch: (add: {"plain": [5.0], "wrapped.b": [5.0]}))]))");
    const Scene scene = load("a.level");
    EXPECT_EQ(codes_of(scene.warnings()), "extension-mismatch");
    EXPECT_EQ(ron_at(scene, "1", "plain") + part_at(scene, "1", "wrapped.b"), "[5.0][]");
}

TEST_F(Patches, AreExplainedAndErrorsPointAtTheirAuthor) {
    Scene scene = load();
    const Piece boss = scene.find("b");
    ASSERT_OK(scene.add(boss, scene.key("tags"), "angry"));
    const auto explained = [&](const Piece& piece, std::string_view path) {
        std::string text;
        for (const PropertyLayer& layer : scene.explain(piece, *scene.path(path))) {
            text += layer.place.file + " " + layer.path +
                    std::string(static_cast<std::size_t>(layer.action), '!') + layer.value + "; ";
        }
        return text;
    };
    EXPECT_EQ(explained(boss, "tags"),
              R"(project.ron []; goblin.mold ["green", "sleeping"]; )"
              R"(boss.mold tags!["sleeping"]; boss.mold tags!!["boss"];  tags!!["angry"]; )");
    EXPECT_EQ(explained(scene.find("a"), "transform.scale.x"),
              "project.ron 1.0; goblin.mold 2.0; ");
    EXPECT_EQ(explained(boss, "bag.gold"), "project.ron 0; ");

    const Piece goblin = scene.find("a");
    EXPECT_EQ(goblin[*scene.path("transform.scale.x")].get<bool>().error().place.file,
              "goblin.mold");
    using Positions = std::map<std::string, std::map<std::string, int>>;
    EXPECT_EQ(read<Positions>(goblin[scene.key("bag")]).error().place.file, "project.ron");
    const auto source_of = [&](std::string_view path) {
        return goblin[*scene.path(path)].source_file();
    };
    EXPECT_EQ(source_of("transform"), "cave.level");
    EXPECT_EQ(source_of("transform.scale"), "goblin.mold");
    EXPECT_EQ(goblin[*scene.path("transform.scale.y")].source(), PropertySource::type);
    EXPECT_EQ(boss[*scene.path("tags[1]")].source(), PropertySource::mold);
    EXPECT_EQ(boss[scene.key("tags")].source(), PropertySource::run_time);
}

TEST_F(Patches, OnAMissingMoldStayInTheResolvedLevel) {
    const std::string before = ron_at(load(), "a", "transform");
    const std::string mold = bytes("goblin.mold");
    ASSERT_OK(files.remove("goblin.mold"));
    EXPECT_EQ(codes_of(load().warnings()), "missing-mold missing-mold");
    put("flat.level", must(load().to_resolved_ron()).view());
    put("goblin.mold", mold);
    EXPECT_EQ(ron_at(load("flat.level"), "a", "transform"), before);
}

TEST_F(Patches, GiveWayToTheEditorsWholeValues) {
    SceneEditor editor = edit();
    ASSERT_OK(editor.apply_override({0xa}, "transform", "goblin.mold"));
    ASSERT_OK(editor.set(id_at("b/2"), "weight", 3));
    EXPECT_EQ(editor.text().find("patch"), std::string::npos) << editor.text();
    ASSERT_OK(editor.save());
    EXPECT_EQ(ron_at(load(), "b", "transform"),
              "(position: (x: 0.0, y: 4.0), scale: (x: 2.0, y: 1.0))");
    EXPECT_EQ(bytes("goblin.mold").find("transform.scale"), std::string::npos);
}

TEST_F(Patches, StayPatchesWhenACopyIsUnpacked) {
    put_pieces("a.level", R"((id: "a", mold: (path: "goblin.mold")))");
    SceneEditor editor = edit("a.level");
    ASSERT_OK(editor.unpack({0xa}));
    ASSERT_OK(editor.save());
    replace_in("project.ron", "sight: 5", "sight: 6");
    const Scene scene = load("a.level");
    EXPECT_EQ(codes_of(scene.warnings()), "");
    EXPECT_EQ(part_at(scene, "a", "ai.sight") + part_at(scene, "a", "transform.scale.x"), "62.0");
}

TEST_F(Patches, OfBothSidesMergeByPath) {
    const auto with_patch = [&](const std::string& patch) {
        return parsed("(version: 2, pieces: [(id: \"1\", type: \"t\"" + patch + ")])");
    };
    const Document base = with_patch("");
    const Document ours = with_patch(R"(, patch: (set: {"a.x": 1}, add: {"tags": ["a"]}))");
    const Merged merged =
        must(merge(base, ours, with_patch(R"(, patch: (set: {"a.y": 2}, add: {"tags": ["b"]}))")));
    EXPECT_TRUE(equal(
        parsed(merged.text).root(),
        with_patch(R"(, patch: (set: {"a.x": 1, "a.y": 2}, add: {"tags": ["a", "b"]}))").root()))
        << merged.text;
    EXPECT_EQ(
        must(merge(base, ours, with_patch(R"(, patch: (set: {"a[\"x\"]": 2}))"))).conflicts.size(),
        1U);
    const Document changed = with_patch(R"(, patch: (set: {"a.x": 3}, add: {"tags": ["a"]}))");
    const std::vector<Difference> differences = must(diff(ours, changed));
    ASSERT_EQ(differences.size(), 1U);
    EXPECT_EQ(differences[0].path, R"(patch.set["a.x"])");
}

TEST_F(Patches, HaveTheirAssetReferencesFollowedByAScan) {
    put("cry.ogg", "Grr");
    replace_in("cave.level", R"("weight": 9)", R"("tags": [(id: "", path: "cry.ogg")])");
    const auto scan = [&] {
        for (const Result<>& done : apply_scan(files, must(plan_scan(files, "")))) ASSERT_OK(done);
    };
    scan();
    ASSERT_OK(files.rename("cry.ogg", "roar.ogg"));
    scan();
    EXPECT_EQ(part_at(load(), "b/2", "tags[0].path"), "\"roar.ogg\"");
}

TEST_F(Patches, OfAHugeValueOnManyPiecesAreRefused) {
    std::string items;
    for (int i = 0; i < 20'000; ++i) items += "0,";
    put("project.ron", "(version: 1, types: {\"t\": (a: [" + items + "])})");
    std::string pieces;
    for (int i = 1; i < 100; ++i)
        pieces += "(id: \"" + std::to_string(i) + R"(", type: "t", patch: (add: {"a": [1]})),)";
    put_patched("a.level", pieces);
    options.max_pieces = 1000;
    EXPECT_EQ(project().load("a.level").error().code, "too-many-pieces");
}

}  // namespace
}  // namespace rondo::test
