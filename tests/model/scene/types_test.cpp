// Version 2 of project.ron, and the checks inside a property's value.
#include "model/scene/game.h"
#include "rondo/asset_scan.h"
#include "rondo/folders.h"
#include "support/files.h"
#include "support/small_stack.h"

namespace rondo::test {
namespace {

// The committed project of version 2, in memory.
class TypedGame : public Game {
protected:
    TypedGame() {
        const std::string root =
            source_path("tests/model/scene/fixtures/version_2").generic_string();
        for (const std::string& file : must(walk_folder(native_file_system(), root)).files) {
            put(file, test::read_file(root + "/" + file));
        }
    }

    // The messages about a piece whose type has these defaults.
    std::string messages_for(const std::string& defaults, const std::string& props) {
        put("project.ron", "(version: 1, types: {\"t\": " + defaults + "})");
        put_pieces("a.level", "(id: \"1\", type: \"t\", props: " + props + ")");
        std::string all;
        for (const Diagnostic& problem : inspect("a.level")) all += problem.message + "\n";
        return all;
    }
    void put_version_2(const std::string& fields) {
        put("project.ron", "(version: 2, " + fields + ")");
    }
    std::string defaults_of(std::string_view name) {
        const Project opened = project();
        std::string text;
        for (const TypeDescription& type : opened.types()) {
            if (type.name != name) continue;
            for (const PropertyDescription& property : type.properties) {
                text.append(property.key.name())
                    .append("=")
                    .append(property.default_value.text()) += ' ';
            }
        }
        return text;
    }
};

TEST_F(TypedGame, TheFixtureLoadsToItsValues) {
    EXPECT_EQ(codes_of(project().warnings()), "");
    const Scene scene = load();
    EXPECT_EQ(codes_of(scene.warnings()), "");
    EXPECT_EQ(ron_at(scene, "a1", "hp"), "7");
    EXPECT_EQ(ron_at(scene, "a1", "ai"), "(state: Patrol)");
    EXPECT_EQ(ron_at(scene, "a1", "tags"), "[]");
    EXPECT_EQ(ron_at(scene, "a2", "hp"), "12");
    EXPECT_EQ(scene.find("a2")[scene.key("transform")].value()["position"]["y"].get_or(0.0), 4.0);
    EXPECT_OK(plan_scan(files, ""));
}

TEST_F(TypedGame, EachKindOfMistakeInALevelIsReported) {
    struct Mistake {
        const char* from;
        const char* to;
        const char* code;
        const char* message;
    };
    constexpr Mistake mistakes[] = {
        {"type: \"enemy\"", "type: \"enemi\"", "unknown-type", "did you mean `enemy`?"},
        {"tint:", "tnit:", "unknown-property", "did you mean `tint`?"},
        {"hp: 12", "hp: \"12\"", "wrong-kind", "`hp` takes an integer, not a string"},
        {"(1.0, 0.5, 0.5)", "(1.0, 0.5)", "wrong-kind", "`tint` takes a tuple like"},
        {"Ref(\"a1\")", "Ref(\"a9\")", "dangling-ref", "there is no piece `a9`"},
        {"position:", "postion:", "unknown-field",
         "transform.postion: the default has no field `postion`; did you mean `position`?"},
        {"x: 3.0", "x: \"left\"", "wrong-kind",
         "transform.position.x: expected a float as in the default, found a string"},
        {"Guard(radius: 2.0)", "Patroll", "unknown-variant",
         "ai.state: `State` has no variant `Patroll`; did you mean `Patrol`?"},
        {"\"gold\": 3", "\"gold\": \"three\"", "wrong-kind",
         "ai.loot[\"gold\"]: expected an integer, found a string"},
        {"courage: 0.9", "courage: 9.0", "out-of-range",
         "ai.courage: expected a number from 0.0 to 1.0"},
        {"radius: 2.0", "", "missing-field", "ai.state: this struct needs the field `radius`"},
        {"courage:", "corage:", "unknown-field",
         "ai.corage: `Ai` has no field `corage`; did you mean `courage`?"},
    };
    const std::string sound = bytes("cave.level");
    for (const Mistake& mistake : mistakes) {
        put("cave.level", sound);
        replace_in("cave.level", mistake.from, mistake.to);
        const std::vector<Diagnostic> problems = inspect();
        ASSERT_EQ(codes_of(problems), mistake.code) << mistake.to;
        EXPECT_EQ(problems[0].severity, Severity::warning);
        EXPECT_NE(problems[0].message.find(mistake.message), std::string::npos)
            << problems[0].message;
        EXPECT_NE(problems[0].place.excerpt.find(mistake.to), std::string::npos) << mistake.to;
    }
}

TEST_F(TypedGame, AValueThatMissesItsSchemaStaysEvenIfTheSchemaIsLost) {
    replace_in("molds/goblin.mold", "(state: Patrol)", "5");
    EXPECT_EQ(codes_of(load().warnings()), "wrong-kind");
    EXPECT_EQ(ron_at(load(), "a1", "ai"), "5");
    ASSERT_OK(files.remove("schemas/game/Ai.schema.ron"));
    EXPECT_EQ(codes_of(project().warnings()), "schema-not-found");
    EXPECT_EQ(ron_at(load(), "a1", "ai"), "5");
}

TEST_F(TypedGame, OverridesAndDefaultsAreCheckedToo) {
    replace_in("molds/goblin.mold", "pieces: [",
               R"(pieces: [(id: "2", parent: "1", type: "enemy"),)");
    replace_in("cave.level", "goblin.mold\")",
               R"(goblin.mold"), overrides: {"2": (props: (ai: (state: Idel)))})");
    EXPECT_EQ(codes_of(inspect()), "unknown-variant");
    replace_in("project.ron", "state: Idle", "state: 1");
    EXPECT_EQ(codes_of(project().warnings()), "wrong-kind");
}

TEST_F(TypedGame, ABrokenSchemaIsAWarningThatPointsAtIt) {
    put("schemas/game/State.schema.ron", "Schema(kind: Enom)");
    const Project opened = project();
    ASSERT_EQ(codes_of(opened.warnings()), "bad-schema");
    EXPECT_EQ(opened.warnings()[0].notes.at(0).place.file, "schemas/game/State.schema.ron");
    EXPECT_OK(opened.load("cave.level"));
}

TEST_F(TypedGame, SchemasMayComeFromTheSettingsOrFromCode) {
    replace_in("project.ron", "schemas: [\"schemas\"],", "");
    EXPECT_EQ(codes_of(project().warnings()), "schema-not-found");
    options.schema_folders = {"schemas"};
    EXPECT_EQ(codes_of(project().warnings()), "");
    options.schema_folders = {};
    put("rondo.ron", "(version: 1, schemas: [\"schemas\"])");
    EXPECT_EQ(codes_of(project().warnings()), "");
}

TEST_F(TypedGame, WhatFitsTheSchemaCanBeSetWhateverTheDefault) {
    put("schemas/Size.schema.ron", R"(Schema(kind: Enum(untagged: true, variants: [
        Variant(name: "Word", kind: Tuple([String])), Variant(name: "Metres", kind: Tuple([F32]))])))");
    put_version_2(R"(schemas: ["schemas"], properties: {"size": (schema: "Size")},
                     types: {"t": (size: "small")})");
    put_pieces("a.level", R"((id: "1", type: "t"))");
    Scene scene = load("a.level");
    EXPECT_OK(scene.set(scene.find("1"), scene.key("size"), 2.5));
    EXPECT_EQ(scene.find("1")[scene.key("size")].get_or(0.0), 2.5);
    EXPECT_EQ(scene.set(scene.find("1"), scene.key("size"), true).error().message,
              "`size` takes a value of the type `Size`");
    SceneEditor editor = edit("a.level");
    EXPECT_OK(editor.set(id_at("1"), "size", 3));
    EXPECT_EQ(editor.set(id_at("1"), "size", ron("[]")).error().code, "wrong-kind");
}

TEST_F(TypedGame, ADefaultGivesTheShapeAtEveryDepth) {
    const std::string defaults = R"((a: (pair: (1, 2.0), mode: Idle, any: None, maybe: Some((x: 1)),
        path: [(x: 0.0)], mixed: [1, "a"], empty: [], counts: {"a": 1})))";
    EXPECT_EQ(messages_for(defaults, R"((a: (pair: (3, 4), mode: Walk(1), any: [1], maybe: 3,
                  path: [(x: 1), ()], mixed: [true], empty: [1], counts: {"b": 2})))"),
              "");
    EXPECT_EQ(messages_for(defaults, R"((a: (pair: (1.5, 2), mode: "Idle", maybe: Some((y: 1)),
                  path: [(x: 1), (x: true)], counts: {"b": "c"})))"),
              "a.pair[0]: expected an integer as in the default, found a float\n"
              "a.mode: expected a name as in the default, found a string\n"
              "a.maybe.y: the default has no field `y`\n"
              "a.path[1].x: expected a float as in the default, found a boolean\n"
              "a.counts[\"b\"]: expected an integer as in the default, found a string\n");
    EXPECT_EQ(messages_for(defaults, "(a: (pair: (1, 2, 3)))"),
              "a.pair: the default has 2 items, not 3\n");
    EXPECT_EQ(ron_at(load("a.level"), "1", "a"), "(pair: (1, 2, 3))");
}

TEST_F(TypedGame, ADeepDefaultNeedsNoStack) {
    on_small_stack([&] {
        const auto nested = [](const char* core) {
            return "(a: " + std::string(20'000, '[') + core + std::string(20'000, ']') + ")";
        };
        EXPECT_TRUE(messages_for(nested("1"), nested("true")).ends_with("found a boolean\n"));
    });
}

TEST_F(TypedGame, ListsItsTypesAndTheirProperties) {
    const Project opened = project();
    const std::vector<TypeDescription> types = opened.types();
    ASSERT_EQ(types.size(), 2U);
    EXPECT_EQ(types[0].name, "actor");
    const std::vector<PropertyDescription>& enemy = types[1].properties;
    ASSERT_EQ(enemy.size(), 7U);
    EXPECT_EQ(enemy[1].key, opened.key("transform"));
    EXPECT_EQ(enemy[3].default_value.get_or(0), 10);
    EXPECT_EQ(enemy[3].doc, "Hit points");
    EXPECT_EQ(enemy[3].was, std::vector<std::string_view>{"health"});
    EXPECT_TRUE(enemy[3].is_saved);
    EXPECT_FALSE(enemy[3].schema);
    EXPECT_FALSE(enemy[4].is_saved);
    EXPECT_EQ(enemy[6].schema.doc(), "How an enemy behaves");
    EXPECT_TRUE(Project().types().empty());
}

TEST_F(TypedGame, ATypesOwnDefaultsWinAndThenLaterIncludes) {
    put_version_2(R"(includes: {"all": ["first", "second"], "second": ["coded"]}, types: {
        "all": (a: 3), "first": (active: false, a: 1, b: 1, c: 1), "second": (a: 2, b: 2)})");
    options.types = {{"coded", "(b: 0, d: 0)"}};
    EXPECT_EQ(defaults_of("all"), "active=false a=3 b=2 c=1 d=0 ");
    EXPECT_EQ(defaults_of("second"), "active=true b=2 d=0 a=2 ");
}

TEST_F(TypedGame, IncludesMayNotGoRoundOrFillTheMemory) {
    put_version_2(
        R"(types: {"a": (), "b": (), "c": ()}, includes: {"a": ["b"], "b": ["c"], "c": ["b"]})");
    EXPECT_EQ(Project::open("", options).error().message, "a type includes itself: b -> c -> b");
    std::string fields;
    std::string names;
    for (int i = 0; i < 1'001; ++i) {
        fields += "p" + std::to_string(i) + ": 0,";
        names += "\"a\",";
    }
    put_version_2("types: {\"a\": (" + fields + "), \"b\": ()}, includes: {\"b\": [" + names +
                  "]}");
    EXPECT_EQ(Project::open("", options).error().code, "too-large");
}

TEST_F(TypedGame, MistakesInTheNewFieldsAreWarnings) {
    put_version_2(R"(schemas: [1], types: {"enemy": (hp: 1, mp: 1)},
        properties: {"hp": (wsa: [], was: ["old"], saved: 0), "mp": (was: ["old"]), "hps": (), "active": ()},
        includes: {"enemy": ["actr"], "nobody": []})");
    EXPECT_EQ(codes_of(project().warnings()),
              "wrong-kind unknown-field wrong-kind invalid-value unknown-property invalid-value "
              "unknown-type unknown-type");
}

TEST_F(TypedGame, Version1IgnoresTheNewFieldsAndSaysWhy) {
    replace_in("project.ron", "version: 2", "version: 1");
    const Project opened = project();
    ASSERT_EQ(codes_of(opened.warnings()), "unknown-field unknown-field unknown-field");
    EXPECT_EQ(opened.warnings()[0].message, "`schemas` is ignored: it needs `version: 2`");
    EXPECT_EQ(ron_at(load(), "a1", "hp"), "10");
    EXPECT_EQ(opened.types()[1].properties.size(), 5U);
}

TEST_F(TypedGame, AnOldNameServesOnlyTypesThatHaveTheNewOneAndNotTheOld) {
    put_version_2(R"(properties: {"hp": (was: ["health"])},
                     types: {"new": (hp: 1), "both": (hp: 1, health: 1), "none": ()})");
    put_pieces("a.level", R"((id: "1", type: "new", props: (hp: 2, health: 3)),
                             (id: "2", type: "both", props: (health: 3)),
                             (id: "3", type: "none", props: (health: 3)))");
    const Scene scene = load("a.level");
    EXPECT_EQ(codes_of(scene.warnings()), "duplicate-field unknown-property");
    EXPECT_EQ(ron_at(scene, "1", "hp"), "3");
    EXPECT_EQ(ron_at(scene, "2", "hp"), "1");
    EXPECT_FALSE(scene.find("3")[scene.key("hp")]);
}

TEST_F(TypedGame, ExplainingAndEditingFindAValueUnderItsOldName) {
    const Scene scene = load();
    EXPECT_EQ(scene.explain(scene.find("a1"), scene.key("hp")).size(), 2U);

    SceneEditor mold = edit("molds/goblin.mold");
    const PieceId goblin = (*mold.scene().roots().begin()).id();
    ASSERT_OK(mold.set(goblin, "hp", 8));
    EXPECT_NE(mold.text().find("(health: 8, ai"), std::string::npos) << mold.text();
    ASSERT_OK(mold.set(goblin, "health", 9));
    EXPECT_NE(mold.text().find("(health: 9, ai"), std::string::npos) << mold.text();
    ASSERT_OK(mold.revert(goblin, "hp"));
    EXPECT_EQ(mold.text().find("health"), std::string::npos) << mold.text();

    SceneEditor level = edit();
    ASSERT_OK(level.set(id_at("a1"), "hp", 20));
    ASSERT_OK(level.unpack(id_at("a1")));
    EXPECT_EQ(ron_at(level.scene(), "a1", "hp"), "20");
    EXPECT_EQ(codes_of(level.scene().warnings()), "");
}

}  // namespace
}  // namespace rondo::test
