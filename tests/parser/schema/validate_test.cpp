#include "parser/schema/schemas.h"
#include "support/small_stack.h"

namespace rondo::test {
namespace {

Types game_settings() {
    return {{"game::Settings", R"(Struct(fields: [
                Field(name: "title", ty: String),
                Field(name: "volume", ty: F32, optional: true, min: 0.0, max: 1.0, was: ["loudness"]),
                Field(name: "pet", ty: Option(TypeRef("game::Pet"))),
                Field(name: "keys", ty: Map(key: String, value: List(U8)), optional: true),
            ]))"},
            {"game::Pet", R"(Enum(variants: [
                Variant(name: "Cat", kind: Unit, was: ["Kitten"]),
                Variant(name: "Dog", kind: Struct([Field(name: "tricks", ty: U8)])),
                Variant(name: "Fish", kind: Tuple([F32, F32])),
                Variant(name: "Named", kind: Tuple([Tuple([String, U8])])),
            ]))"}};
}

TEST(Validate, TakesSoundValues) {
    const Types types = game_settings();
    EXPECT_EQ(types.messages(R"((title: "a"))"), "");
    EXPECT_EQ(types.messages(R"(Settings(keys: {"up": [1, 255]}, pet: Some(Dog(tricks: 3)),
                                         volume: 1, title: "a"))"),
              "");
    EXPECT_EQ(types.messages(R"((title: "a", loudness: 0.5, pet: Some(Kitten)))"), "");
}

TEST(Validate, ReportsEveryMismatchWithItsPathAndPlace) {
    const char* text = R"((
        titel: "a",
        volume: 1.5,
        pet: Some(Dgo(tricks: 1)),
        keys: {"up": [1, 256, "w"], 3: []},
    ))";
    EXPECT_EQ(game_settings().messages(text),
              "`Settings` needs the field `title`\n"
              "titel: `Settings` has no field `titel`; did you mean `title`?\n"
              "volume: expected a number from 0.0 to 1.0, found `1.5`\n"
              "pet: `Pet` has no variant `Dgo`; did you mean `Dog`?\n"
              "keys[\"up\"][1]: expected an integer from 0 to 255, found `256`\n"
              "keys[\"up\"][2]: expected an integer, found a string\n"
              "keys[3]: expected a string, found `3`");
    const std::vector<Diagnostic> problems = game_settings().problems(text);
    ASSERT_EQ(problems.size(), 7U);
    EXPECT_EQ(problems[0].severity, Severity::error);
    EXPECT_EQ(problems[1].severity, Severity::warning);
    EXPECT_EQ(problems[4].place.line, 5U);
    EXPECT_EQ(problems[4].place.column, 26U);
}

TEST(Validate, KnowsTheFormsOfVariants) {
    const Types types = game_settings();
    const auto codes = [&](const std::string& pet) {
        return types.codes("(title: \"\", pet: Some(" + pet + "))");
    };
    EXPECT_EQ(codes("Fish(1, 2.5)"), "");
    EXPECT_EQ(codes("Named((\"a\", 1))"), "");
    EXPECT_EQ(codes("Named(\"a\", 1)"), "wrong-length");
    EXPECT_EQ(codes("Fish(1)"), "wrong-length");
    EXPECT_EQ(codes("Fish"), "wrong-kind");
    EXPECT_EQ(codes("Cat()"), "wrong-kind");
    EXPECT_EQ(codes("Dog()"), "missing-field");
    EXPECT_EQ(types.messages("(title: \"\", pet: Some(\"Cat\"))"),
              "pet: expected a variant of `Pet`, found a string; write `Cat` without quotes");
}

TEST(Validate, FollowsEachExtension) {
    const Types types = game_settings();
    const std::string bare = "(title: \"\", pet: Cat)";
    EXPECT_EQ(types.codes(bare), "wrong-kind");
    EXPECT_EQ(types.codes("#![enable(implicit_some)]" + bare), "");
    EXPECT_TRUE(
        validate(parsed(bare), *types.found(), {.extensions = {.implicit_some = true}}).empty());

    const std::string unwrapping = "#![enable(unwrap_variant_newtypes)]";
    EXPECT_EQ(types.codes(unwrapping + "(title: \"\", pet: Some(Named(\"a\", 1)))"), "");
    EXPECT_EQ(types.codes(unwrapping + "(title: \"\", pet: Some(Named((\"a\", 1))))"),
              "wrong-length");

    EXPECT_EQ(types.codes("#![enable(explicit_struct_names)] (title: \"\")"), "wrong-name");
    EXPECT_EQ(types.codes("#![enable(explicit_struct_names)] Settings(title: \"\")"), "");
    EXPECT_EQ(types.codes("Options(title: \"\")"), "wrong-name");

    const Types metres{{"Metres", "Tuple([F32])"}};
    EXPECT_EQ(metres.codes("Metres(1.5)"), "");
    EXPECT_EQ(metres.codes("1.5"), "wrong-kind");
    EXPECT_EQ(metres.codes("#![enable(unwrap_newtypes)] 1.5"), "");
    EXPECT_EQ(metres.codes("#![enable(unwrap_newtypes)] (1.5)"), "wrong-kind");
}

TEST(Validate, KnowsTheLimitsOfEachNumber) {
    const auto codes = [](std::string_view kind, std::string_view numbers) {
        return Types{{"T", "List(" + std::string(kind) + ")"}}.codes(numbers);
    };
    const std::string two = "out-of-range out-of-range";
    EXPECT_EQ(codes("I8", "[-128, 127, -129, 128]"), two);
    EXPECT_EQ(codes("U32", "[0, 4294967295, -1, 4294967296]"), two);
    EXPECT_EQ(codes("I64",
                    "[-9223372036854775808, 9223372036854775807, -9223372036854775809, "
                    "9223372036854775808]"),
              two);
    EXPECT_EQ(codes("U64", "[18446744073709551615, -1, 18446744073709551616]"), two);
    EXPECT_EQ(codes("I128",
                    "[-170141183460469231731687303715884105728, "
                    "170141183460469231731687303715884105728]"),
              "out-of-range");
    EXPECT_EQ(codes("U128", "[340282366920938463463374607431768211455, -1]"), "out-of-range");
    EXPECT_EQ(codes("F32", "[1, inf, NaN, 3.4028235e38, 1e39]"), "out-of-range");
    EXPECT_EQ(codes("I32", "[1.0]"), "wrong-kind");
}

TEST(Validate, ARangeHoldsForEachNumberOfAField) {
    const Types types{{"T", R"(Struct(fields: [
        Field(name: "tint", ty: Option(Tuple([F32, F32])), min: 0, max: 1),
        Field(name: "seed", ty: U64, optional: true, max: 9007199254740992),
    ]))"}};
    EXPECT_EQ(types.codes("(tint: Some((0.0, 1.0)), seed: 9007199254740992)"), "");
    EXPECT_EQ(types.messages("(tint: Some((NaN, 1.0)), seed: 9007199254740993)"),
              "tint[0]: expected a number from 0 to 1, found `NaN`\n"
              "seed: expected a number of at most 9007199254740992, found `9007199254740993`");
}

TEST(Validate, AnOptionIsRequiredOnlyIfTheSchemaInsists) {
    const Types types{{"T", R"(Struct(fields: [Field(name: "a", ty: Option(U8)),
                                               Field(name: "b", ty: Option(U8), optional: false)]))"}};
    EXPECT_EQ(types.messages("()"), "`T` needs the field `b`");
}

TEST(Validate, ADuplicateDoesNotStandInForAMissingField) {
    const Types types{{"T", R"(Struct(fields: [Field(name: "a", ty: U8, was: ["old"]),
                                               Field(name: "b", ty: U8)]))"}};
    EXPECT_EQ(types.codes("(a: 1, a: 2)"), "missing-field");
    EXPECT_EQ(types.codes("(b: 1, old: 2)"), "");
    EXPECT_EQ(types.codes("(a: 1, old: 2, b: 3)"), "duplicate-field");
}

TEST(Validate, KnowsTheBuiltInTypes) {
    const Types types{{"T", R"(Tuple([TypeRef("rondo::Any"), TypeRef("rondo::Asset"),
                                      TypeRef("rondo::Ref"), TypeRef("rondo::Bytes")]))"}};
    EXPECT_EQ(types.codes(R"(([A(1..2)], (id: "", path: "a.png"), Ref("a3"), b"a"))"), "");
    EXPECT_EQ(types.codes(R"((1, (path: "a.png", id: ""), Ref("a3"), [1, 255]))"), "");
    EXPECT_EQ(types.codes(R"((1, "a.png", Ref(3), [256]))"), "wrong-kind wrong-kind wrong-kind");
}

TEST(Validate, TakesARangeLiteralForItsStruct) {
    const Types types{{"Range", R"(Struct(fields: [Field(name: "start", ty: U8),
                                                   Field(name: "end", ty: U8)]))"}};
    EXPECT_EQ(types.codes("1..5"), "");
    EXPECT_EQ(types.codes("1..500"), "out-of-range");
    EXPECT_EQ(types.codes("1..=5"), "wrong-kind");
}

TEST(Validate, FlattenedFieldsStandAmongTheStructsOwn) {
    const Types types{{"T", R"(Struct(fields: [
                          Field(name: "name", ty: String),
                          Field(name: "at", ty: TypeRef("Point"), flattened: true),
                          Field(name: "size", flattened: true, ty: Option(Struct(fields: [
                              Field(name: "w", ty: U8), Field(name: "h", ty: U8)]))),
                      ]))"},
                      {"Point", R"(Struct(fields: [Field(name: "x", ty: F32)]))"}};
    EXPECT_EQ(types.codes(R"((name: "a", x: 1))"), "");
    EXPECT_EQ(types.codes(R"({"x": 1, "name": "a", "w": 1, "h": 2})"), "");
    EXPECT_EQ(types.messages(R"((name: "a", w: 1))"),
              "`T` needs the field `x`\n`T` needs the field `h`");
    EXPECT_EQ(types.codes(R"({"name": "a", "x": 1, "at": 1, 3: 1})"), "unknown-field wrong-kind");

    const Types open{{"T", R"(Struct(fields: [Field(name: "name", ty: String),
        Field(name: "rest", ty: Map(key: String, value: U8), flattened: true)]))"}};
    EXPECT_EQ(open.messages(R"((name: "a", b: 1, c: "x"))"),
              "c: expected an integer, found a string");
}

Types untagged_shapes() {
    return {{"Shape", R"(Enum(untagged: true, variants: [
        Variant(name: "Size", kind: Tuple([U8])),
        Variant(name: "Name", kind: Tuple([String])),
        Variant(name: "Circle", kind: Struct([Field(name: "type", ty: String, tag: "Circle"),
                                              Field(name: "radius", ty: F32)])),
        Variant(name: "Square", kind: Struct([Field(name: "type", ty: String, tag: "Square"),
                                              Field(name: "side", ty: F32)])),
    ]))"}};
}

TEST(Validate, AnUntaggedEnumTakesAnyOfItsVariants) {
    const Types types = untagged_shapes();
    for (const char* text :
         {"1", "\"a\"", "(type: \"Circle\", radius: 1)", "(side: 1, type: \"Square\")"}) {
        EXPECT_EQ(types.messages(text), "") << text;
    }
    EXPECT_EQ(types.codes("(type: \"Square\", side: 1, colour: 2)"), "unknown-field");
}

TEST(Validate, AValueThatFitsNoVariantIsComparedWithTheClosest) {
    const Types types = untagged_shapes();
    EXPECT_EQ(types.messages("300"), "expected an integer from 0 to 255, found `300`");
    EXPECT_EQ(types.messages("(radius: 1, side: true, type: \"Square\")"),
              "radius: this struct has no field `radius`; expected `type` or `side`\n"
              "side: expected a number, found `true`");
    EXPECT_EQ(types.messages("(type: \"Sqare\", side: 1)"),
              "type: there is no variant `Sqare`; did you mean `Square`?");
    EXPECT_EQ(types.messages("true"), "expected an integer, a string or a struct, found `true`");
}

TEST(Validate, WarnsOnceOfATypeThatHasNoSchema) {
    const Types types{{"T", R"(List(TypeRef("game::Lost")))"}};
    const std::vector<Diagnostic> problems = types.problems("[1, 2]");
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].code, "schema-not-found");
    EXPECT_EQ(problems[0].severity, Severity::warning);
}

TEST(Validate, TakesOneValueOfADocument) {
    const Types types{{"T", "List(U8)"}};
    const Document document = parsed("(a: \"x\", b: [1, -1])");
    const std::vector<Diagnostic> problems = validate(document.root()["b"], *types.found());
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_TRUE(problems[0].message.starts_with("b[1]: "));
    EXPECT_EQ(validate(document.root()["c"], *types.found()).size(), 1U);
    EXPECT_TRUE(validate(document, SchemaType()).empty());
}

TEST(Validate, CountsTheMismatchesPastItsLimit) {
    const Types types{{"T", "List(U8)"}};
    const auto problems =
        validate(parsed("[-1, -2, -3, -4, -5]"), *types.found(), {.max_diagnostics = 2});
    ASSERT_EQ(problems.size(), 3U);
    EXPECT_EQ(problems[2].message, "3 more errors are left out");
}

TEST(Validate, ShowsControlCharactersAsText) {
    const Types types{{"T", R"(Struct(fields: [Field(name: "\u{1b}[2J", ty: U8)]))"}};
    EXPECT_EQ(types.messages("(a: 1)").find('\x1b'), std::string::npos);
}

TEST(Validate, TakesAnyDepthOnASmallStack) {
    on_small_stack([] {
        constexpr std::size_t depth = 50'000;
        const std::string text = repeated("[", depth) + "1" + repeated("]", depth);
        EXPECT_EQ((Types{{"T", R"(List(TypeRef("T")))"}}.codes(text)), "wrong-kind");
        const std::string deep_schema = repeated("List(", depth) + "U8" + repeated(")", depth);
        EXPECT_EQ((Types{{"T", deep_schema}}.codes(text)), "");
    });
}

// Without remembering its trials, the validator would need 2^20000 steps for the first schema and
// 20000^2 for the second, and this test would not end.
TEST(Validate, NoUntaggedEnumMakesTheWorkExplode) {
    const std::string text = repeated("[", 20'000) + "true" + repeated("]", 20'000);
    const Types twice{{"T", R"(Enum(untagged: true, variants: [
        Variant(name: "A", kind: Tuple([List(TypeRef("T"))])),
        Variant(name: "B", kind: Tuple([List(TypeRef("T"))])),
    ]))"}};
    EXPECT_EQ(twice.codes(text), "wrong-kind");
    const Types long_way{{"T", R"(Enum(untagged: true, variants: [
                             Variant(name: "A", kind: Tuple([TypeRef("Lists")])),
                             Variant(name: "B", kind: Tuple([List(TypeRef("T"))])),
                             Variant(name: "C", kind: Tuple([Bool])),
                         ]))"},
                         {"Lists", R"(List(TypeRef("Lists")))"}};
    EXPECT_EQ(long_way.codes(text), "");
}

TEST(Validate, ATypeThatUnwrapsToItselfEnds) {
    const Types types{{"Chain", R"(Tuple([Option(TypeRef("Chain"))]))"}};
    EXPECT_EQ(types.codes("Chain(Some(Chain(None)))"), "");
    EXPECT_EQ(types.codes("#![enable(implicit_some, unwrap_newtypes)] 5"), "too-deep");
}

TEST(Validate, NoVariantIsTriedAfterOneThatLeadsBackToItsEnum) {
    const Types types{{"T", R"(Enum(untagged: true, variants: [
                          Variant(name: "Point", kind: Struct([Field(name: "x", ty: U8)])),
                          Variant(name: "Maybe", kind: Tuple([Option(TypeRef("T"))])),
                          Variant(name: "Pair", kind: Struct([Field(name: "a", ty: U8)])),
                      ]))"}};
    EXPECT_EQ(types.codes("Some((x: 1))"), "");
    EXPECT_EQ(types.codes("(x: 1, y: 2)"), "unknown-field");
    EXPECT_EQ(types.codes("(a: 1)"), "too-deep");
    EXPECT_EQ(types.codes("(a: 1, b: 2)"), "too-deep");
}

TEST(Validate, SaysWhatAnAssetReferenceLacks) {
    const Types types{{"Image", R"(TypeRef("rondo::Asset"))"}};
    EXPECT_TRUE(types.messages(R"((path: "a"))").ends_with("`rondo assets scan` fills it in"));
    EXPECT_TRUE(types.messages(R"((id: "", pth: "a"))").ends_with("with the field `pth`"));
    EXPECT_TRUE(types.messages(R"((id: 1, path: "a"))").ends_with("whose `id` is `1`"));
}

}  // namespace
}  // namespace rondo::test
