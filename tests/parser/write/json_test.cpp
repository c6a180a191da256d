#include "rondo/json.h"

#include "generator/generator.h"
#include "rondo/from_json.h"
#include "support/files.h"
#include "support/results.h"
#include "support/small_stack.h"
#include "texts.h"

namespace rondo::test {
namespace {

std::string json_of(std::string_view ron) {
    return text_or_code(to_json(parsed(ron).root(), {.compact = true}));
}

std::string ron_of(std::string_view json, const FromJsonOptions& options = {}) {
    return text_or_code(from_json(json, options));
}

void expect_json(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [ron, json] : cases) EXPECT_EQ(json_of(ron), json) << ron;
}

TEST(ToJson, MapsEachKindOfValue) {
    expect_json(
        {{"(a: 1, r#b-c: true, a: [])", R"({"a":1,"b-c":true,"a":[]})"},
         {"[(1, 2), (3,), {}]", "[[1,2],[3],{}]"},
         {"[P(1, 2), Id(7), E(), S(a: 1)]", R"([{"P":[1,2]},{"Id":7},{"E":[]},{"S":{"a":1}}])"},
         {"[Sword, r#None, 'é', '\"']", R"(["Sword","None","é","\""])"},
         {"[None, (), Some(Some(1)), r#Some(1)]", R"([null,null,1,{"Some":1}])"},
         {"b\"a\\xFF\"", "[97,255]"},
         {"[1 /* c */ ..= 2, .., inf, -inff32, NaN, 1e999]",
          R"(["1..=2","..","inf","-inf","NaN","inf"])"},
         {R"("\0\u{1b}\n\\\u{2028}é")", R"("\u0000\u001b\n\\\u2028é")"},
         {"#![enable(unwrap_variant_newtypes)] [Some(a: 1), Some(1, 2), Some()]",
          R"([{"a":1},[1,2],null])"}});
}

TEST(ToJson, NumbersKeepEveryDigit) {
    expect_json(
        {{"[+7, 007, -0x80i8, 0b1_1, b'a']", "[7,7,-128,3,97]"},
         {"0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF", "340282366920938463463374607431768211455"},
         {"340282366920938463463374607431768211456", "340282366920938463463374607431768211456"},
         {"[1., -.5, +00_1.e3, 1e_+5, 0e0, 1f32, 0f64, -0.0]",
          "[1.0,-0.5,1.0e3,1e+5,0e0,1.0,0.0,-0.0]"},
         {"[0, -0, 01, -10, 0., 00.5, -01.5, -0.5, .5]", "[0,0,1,-10,0.0,0.5,-1.5,-0.5,0.5]"},
         {"0.12345678901234567890123", "0.12345678901234567890123"}});
}

TEST(ToJson, AKeyThatIsNoStringBecomesItsCompactRon) {
    expect_json({{R"({r"a": 0, 1: 0, Up: 0, (1, /* c */ "b",): 0, {{"c": 1}: 2}: 0})",
                  R"x({"a":0,"1":0,"Up":0,"(1,\"b\")":0,"{{\"c\":1}:2}":0})x"}});
}

TEST(ToJson, PrettyGivesEachItemALine) {
    EXPECT_EQ(text_or_code(to_json(parsed("A(b: [1], c: [])").root())),
              "{\n  \"A\": {\n    \"b\": [\n      1\n    ],\n    \"c\": []\n  }\n}\n");
}

TEST(ToJson, TakesAnyValueButAMissingOne) {
    const Document document = parsed("(a: 1, b: 2)");
    EXPECT_EQ(text_or_code(to_json(document.root()["a"])), "1\n");
    EXPECT_EQ(to_json(document.root()["c"]).error().code, document.root()["c"].error().code);
}

TEST(FromJson, AnObjectIsAStructOnlyIfAllItsKeysAreIdentifiers) {
    const char* json = R"([{"größe": null, "b": {"x": true, "y z": "\u00e9\n"}}, {}])";
    EXPECT_EQ(ron_of(json), "[(größe: None, b: {\"x\": true, \"y z\": \"é\\n\"}), {}]\n");
    EXPECT_EQ(ron_of(R"({"a": 1, "a": [2]})", {.compact = true, .maps = true}),
              "{\"a\":1,\"a\":[2]}\n");
}

TEST(FromJson, NumbersKeepTheirSpelling) {
    for (const std::string& number :
         {std::string("-0"), std::string("1.50E+3"), std::string("1e-99999999999999999999"),
          std::string("1e999"), times(400, "9"), "0." + times(400, "1")}) {
        EXPECT_EQ(ron_of(number), number + "\n");
    }
    EXPECT_EQ(ron_of(R"(["12345\"6789", 12345])"), "[\"12345\\\"6789\", 12345]\n");
}

TEST(FromJson, AByteOrderMarkAndCrlfChangeNothing) {
    EXPECT_EQ(ron_of("\xEF\xBB\xBF{\r\n\t\"a\": 1\r\n}"), "(a: 1)\n");
}

TEST(FromJson, ErrorsNameTheCauseAndThePlace) {
    const struct {
        std::string_view json;
        std::uint32_t column;
        const char* words;
    } cases[] = {{" ", 2, "no JSON value"},
                 {"[1, 2", 6, "ends too early"},
                 {"[1,]", 4, "no comma after the last"},
                 {"[1 2]", 4, "expected `,` or `]`"},
                 {"[01]", 3, "expected `,` or `]`"},
                 {"[1234.]", 7, "expected a digit"},
                 {"{a: 1}", 2, "double quotes"},
                 {"[1] // c", 5, "no comments"},
                 {"1, 2", 2, "text follows"},
                 {"[NaN]", 2, "expected a JSON value"},
                 {"[\"a", 2, "never closed"},
                 {"\"a\nb\"", 3, "line break"},
                 {"\"C:\\dir\"", 4, "no such escape"},
                 {"[\"\\udc00\"]", 2, "surrogate"},
                 {"\"caf\xE9\"", 5, "not UTF-8"},
                 {{"1\0 2", 4}, 2, "NUL"}};
    for (const auto& [json, column, words] : cases) {
        const Diagnostic error = from_json(json, {.file = "a.json"}).error();
        EXPECT_EQ(error.code, "invalid-json") << json;
        EXPECT_EQ(error.place.file, "a.json");
        EXPECT_EQ(error.place.column, column) << json;
        EXPECT_NE(error.message.find(words), std::string::npos) << json << error.message;
    }
}

TEST(FromJson, InputPastALimitIsRefused) {
    EXPECT_EQ(ron_of("[[], [1]]", {.max_size = 9, .max_depth = 2}), "[[], [1]]\n");
    EXPECT_EQ(ron_of("[[], [1]]", {.max_size = 8}), "error: too-large");
    EXPECT_EQ(ron_of("[[], [1]]", {.max_depth = 1}), "error: too-deep");
}

void expect_round_trip(std::string_view ron) {
    const std::string json = json_of(ron);
    ASSERT_EQ(json_of(ron_of(json, {.compact = true})), json);
}

TEST(Json, RealFilesGoThereAndBack) {
    REQUIRE_SHARED_DATA();
    for (const std::filesystem::path& path : real_utf8_files()) expect_round_trip(read_file(path));
}

TEST(Json, GeneratedDocumentsGoThereAndBack) {
    for (std::uint64_t seed = 0; seed < 500 && !HasFailure(); ++seed) {
        fuzz::Random random(seed);
        expect_round_trip(fuzz::generate(random).text);
    }
}

TEST(Json, DeepNestingNeedsNoStackAndLinearRoom) {
    on_small_stack([] {
        constexpr std::size_t depth = 100'000;
        const std::string lists = times(depth, "[") + times(depth, "]");
        EXPECT_LT(to_json(parsed(lists).root())->size(), depth * 140);
        EXPECT_TRUE(ron_of(lists, {.compact = true}) == lists + "\n");
        const std::string keys = times(depth, "{") + "\"k\"" + times(depth, ":1}");
        EXPECT_EQ(json_of(keys).size(), keys.size() + 4);
    });
}

TEST(Json, FailingEachAllocationGivesAnErrorAndNoLeak) {
    expect_clean_failures([](const Allocator& allocator) -> Result<Buffer> {
        const Result<Document> document =
            parse(times(30, "{(1,):") + "1" + times(30, "}"), {.allocator = allocator});
        return document ? to_json(document->root()) : document.error();
    });
    expect_clean_failures([](const Allocator& allocator) {
        return from_json(times(30, "{\"a\":[1,") + "2" + times(30, "]}"), {.allocator = allocator});
    });
}

}  // namespace
}  // namespace rondo::test
