#include "parser/schema/schemas.h"

namespace rondo::test {
namespace {

std::string refusal_of(std::string_view kind) {
    const Result<> added = Schemas().add("T", schema_of(kind));
    EXPECT_EQ(added.error().code, "bad-schema") << kind;
    EXPECT_EQ(added.error().place.line, 1U) << kind;
    return added.error().message;
}

TEST(SchemaView, HasWhatAnInspectorDraws) {
    Schemas schemas;
    ASSERT_OK(schemas.add("game::Settings", parsed(R"(Schema(doc: Some("Game settings"),
        kind: Struct(fields: [
            Field(name: "volume", ty: F32, doc: "Loudness", optional: true, min: 0.0, max: 1.0,
                  default: 0.8, was: ["loudness"], unit: "dB"),
            Field(name: "keys", ty: Map(key: String, value: U16)),
            Field(name: "mode", ty: Enum(variants: [
                Variant(name: "Windowed", kind: Tuple([I32, I32]), doc: Some("In a window")),
                Variant(name: "Full", kind: Unit)])),
            Field(name: "next", ty: Option(TypeRef("game::Settings"))),
        ])))")));
    const SchemaType type = *schemas.find("game::Settings");
    const Schemas moved = std::move(schemas);
    EXPECT_EQ(type.kind(), SchemaKind::structure);
    EXPECT_EQ(type.name(), "game::Settings");
    EXPECT_EQ(type.doc(), "Game settings");
    ASSERT_EQ(type.fields().size(), 4U);

    const SchemaField& volume = type.fields()[0];
    EXPECT_EQ(volume.doc, "Loudness");
    EXPECT_TRUE(volume.is_optional);
    EXPECT_EQ(volume.type.bits(), 32U);
    EXPECT_EQ(volume.minimum.get_or(-1.0), 0.0);
    EXPECT_EQ(volume.maximum.get_or(-1.0), 1.0);
    EXPECT_EQ(volume.default_value.text(), "0.8");
    EXPECT_EQ(volume.was, std::vector<std::string_view>{"loudness"});

    const SchemaType code = type.fields()[1].type.items()[1];
    EXPECT_EQ(code.kind(), SchemaKind::integer);
    EXPECT_FALSE(code.is_signed());
    EXPECT_FALSE(type.fields()[1].default_value);

    const std::span<const SchemaVariant> modes = type.fields()[2].type.variants();
    ASSERT_EQ(modes.size(), 2U);
    EXPECT_EQ(modes[0].doc, "In a window");
    EXPECT_TRUE(modes[0].content.items()[1].is_signed());
    EXPECT_FALSE(modes[1].content);
    EXPECT_TRUE(modes[1].content.fields().empty());
    EXPECT_EQ(type.fields()[3].type.items()[0], type);
}

TEST(SchemaLoading, SaysWhatIsWrongWithASchema) {
    EXPECT_EQ(refusal_of("Strng"), "unknown type `Strng`; did you mean `String`?");
    EXPECT_EQ(refusal_of("List"), "`List` takes one value in parentheses");
    EXPECT_EQ(refusal_of(R"(Struct(fields: [Field(name: "a", ty: U8, optinal: true)]))"),
              "unknown field `optinal`; did you mean `optional`?");
    EXPECT_EQ(refusal_of(R"(Struct(fields: [Field(name: "a", ty: U8), Field(name: "a", ty: U8)]))"),
              "`a` is given twice");
    EXPECT_EQ(refusal_of(R"(Struct(fields: [Field(name: "a", ty: U8, min: 2, max: 1)]))"),
              "`min` is above `max`, so no value would fit");
    for (const char* kind :
         {"1", "Map(key: U8)", "Tuple(U8)", "TypeRef(3)", "TypeRef(\"\")", "Struct([])", "Enum()",
          "Struct(fields: [1])", "Struct(fields: [Field(name: \"a\")])",
          "Struct(fields: [Field(name: \"a\", ty: U8, min: \"0\")])",
          "Struct(fields: [Field(name: \"a\", ty: U8, minimum: 0)])",
          "Struct(fields: [Field(name: \"a\", ty: String, max: 9)])",
          "Enum(variants: [Variant(name: \"A\")])",
          "Enum(variants: [Variant(name: \"A\", kind: U8)])"}) {
        EXPECT_NE(refusal_of(kind), "");
    }
    EXPECT_EQ(Schemas().add("T", parsed("[]")).error().code, "bad-schema");
    EXPECT_EQ(Schemas().add("T", Document()).error().code, "bad-schema");
}

TEST(SchemaLoading, KnowsEachNameOnce) {
    Schemas schemas;
    ASSERT_OK(schemas.add("game::Pet", schema_of("U8")));
    EXPECT_EQ(schemas.add("game::Pet", schema_of("Bool")).error().code, "bad-schema");
    EXPECT_EQ(schemas.find("game::Pet")->kind(), SchemaKind::integer);
    EXPECT_EQ(schemas.find("Pet").error().code, "schema-not-found");
    EXPECT_EQ(schemas.find("game::Pets").error().message,
              "there is no schema for the type `game::Pets`; did you mean `game::Pet`?");
}

TEST(SchemaLoading, FindsATypeAsRustSpellsIt) {
    const auto meant = [](const std::string& written) {
        const Types types{{"game::ai::Brain", "List(TypeRef(\"" + written + "\"))"},
                          {"game::ai::State", "U8"},
                          {"game::State", "U8"},
                          {"game::items::Item", "U8"},
                          {"engine::Item", "U8"},
                          {"engine::Colour", "U8"},
                          {"game::a::Twin", "U8"},
                          {"game::b::Twin", "U8"}};
        const SchemaType item = types.found()->items()[0];
        return item.kind() == SchemaKind::any ? "nothing" : std::string(item.name());
    };
    EXPECT_EQ(meant("State"), "game::ai::State");
    EXPECT_EQ(meant("self::State"), "game::ai::State");
    EXPECT_EQ(meant("super::State"), "game::State");
    EXPECT_EQ(meant("crate::State"), "game::State");
    EXPECT_EQ(meant("game::Item"), "game::items::Item");
    EXPECT_EQ(meant("game::Colour"), "engine::Colour");
    EXPECT_EQ(meant("Item"), "game::items::Item");
    EXPECT_EQ(meant("Item<std::string::String>"), "game::items::Item");
    EXPECT_EQ(meant("Colour"), "engine::Colour");
    EXPECT_EQ(meant("b::Twin"), "game::b::Twin");
    EXPECT_EQ(meant("Twin"), "nothing");
}

TEST(SchemaLoading, SuggestsWhatAMisspeltReferenceMeans) {
    const Types types{{"Owner", R"(Tuple([TypeRef("Pett"), TypeRef("rondo::Aset")]))"},
                      {"Pet", "U8"}};
    const std::vector<Diagnostic> problems = types.problems("(1, 2)");
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_TRUE(problems[0].message.ends_with("did you mean `Pet`?"));
    EXPECT_TRUE(problems[1].message.ends_with("did you mean `rondo::Asset`?"));
}

TEST(SchemaLoading, AnAliasIsItsTarget) {
    const Types types{
        {"A", "TypeRef(\"B\")"}, {"B", "TypeRef(\"C\")"}, {"C", "List(TypeRef(\"A\"))"}};
    EXPECT_EQ(types.found()->name(), "C");
    EXPECT_EQ(types.codes("[[], [[1]]]"), "wrong-kind");
}

TEST(SchemaLoading, RefusesATypeThatIsDefinedAsItself) {
    const auto refusal = [](const Types& types) {
        EXPECT_EQ(types.found().error().code, "bad-schema");
        return types.found().error().message;
    };
    EXPECT_EQ(
        refusal({{"T", "List(TypeRef(\"A\"))"}, {"A", "TypeRef(\"B\")"}, {"B", "TypeRef(\"A\")"}}),
        "the type `A` is only another name for itself");
    EXPECT_EQ(
        refusal(
            {{"T", R"(Struct(fields: [Field(name: "a", ty: TypeRef("T"), flattened: true)]))"}}),
        "this struct is flattened into itself");
    EXPECT_EQ(refusal({{"T", R"(Enum(untagged: true, variants: [
                                    Variant(name: "A", kind: Tuple([TypeRef("T")]))]))"}}),
              "the untagged enum `T` is one of its own variants");
}

TEST(SchemaLoading, RefusesFlatteningThatDoublesAtEachStep) {
    Schemas schemas;
    for (int i = 0; i < 40; ++i) {
        const std::string field =
            "Field(name: \"a\", flattened: true, ty: TypeRef(\"T" + std::to_string(i + 1) + "\")),";
        ASSERT_OK(schemas.add("T" + std::to_string(i),
                              schema_of("Struct(fields: [" + field + field + "])")));
    }
    EXPECT_EQ(schemas.find("T0").error().message,
              "more than 1,000,000 fields are flattened into structs");
    EXPECT_OK(schemas.find("T35"));
}

TEST(SchemaLoading, AnUnnamedSchemaTakesAnyNameAndRefersToNamedOnes) {
    Schemas schemas;
    ASSERT_OK(schemas.add("game::Count", schema_of("U8")));
    const Result<SchemaType> type = schemas.add_unnamed(
        schema_of(R"(Struct(fields: [Field(name: "a", ty: TypeRef("Count"))]))"));
    ASSERT_OK(type);
    EXPECT_TRUE(validate(parsed("Config(a: 1)"), *type).empty());
    EXPECT_EQ(validate(parsed("Config(a: -1)"), *type).size(), 1U);
    EXPECT_EQ(schemas.add_unnamed(schema_of("Nothing")).error().code, "bad-schema");
}

}  // namespace
}  // namespace rondo::test
