#include <algorithm>
#include <deque>
#include <limits>
#include <list>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "bound.h"
#include "rondo/detail/bound_fields.h"
#include "rondo/query.h"

namespace vendor {

template <class T>
struct Vec2 {
    T x{}, y{};
};

// Written as a number of seconds, or as `(minutes, seconds)`.
struct Duration {
    int seconds = 0;
};

}  // namespace vendor

template <class T>
RONDO_TUPLE(vendor::Vec2<T>, x, y);

template <>
struct rondo::Hook<vendor::Duration> {
    static Result<> read(const Value& value, vendor::Duration& out) {
        if (value.read(out.seconds)) return {};
        const Result<std::array<int, 2>> parts = rondo::read<std::array<int, 2>>(value);
        if (!parts) return parts.error();
        out.seconds = ((*parts)[0] * 60) + (*parts)[1];
        return {};
    }
    static void write(Writer& out, const vendor::Duration& duration) {
        out.value(duration.seconds);
    }
};

namespace rondo::test {
namespace {

struct Entity {
    virtual ~Entity() = default;
    int id = 0;
};

class Secretive : public Entity {
public:
    [[nodiscard]] int last_code() const { return codes_[1]; }

private:
    int codes_[2] = {};
    friend RONDO_STRUCT(Secretive, id, (codes_, "codes"));
};

struct Endless {
    std::optional<std::unique_ptr<Endless>> inner;
};
RONDO_TUPLE(Endless, inner);

// The most items that one declaration takes.
#define TEN_OF(p) p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8, p##9
#define SIXTY_OF(p) \
    TEN_OF(p##0), TEN_OF(p##1), TEN_OF(p##2), TEN_OF(p##3), TEN_OF(p##4), TEN_OF(p##5)
struct Widest {
    int SIXTY_OF(a), SIXTY_OF(b);
};
RONDO_STRUCT(Widest, SIXTY_OF(a), SIXTY_OF(b));

template <class T>
void expect_exact_range(std::string_view below, std::string_view above) {
    using Limits = std::numeric_limits<T>;
    EXPECT_EQ(bound<T>(std::to_string(Limits::min())), Limits::min());
    EXPECT_EQ(bound<T>(std::to_string(Limits::max())), Limits::max());
    EXPECT_EQ(one_line(Limits::min()), std::to_string(Limits::min()));
    EXPECT_EQ(one_line(Limits::max()), std::to_string(Limits::max()));
    for (const std::string_view text : {below, above}) {
        EXPECT_EQ(refusal<T>(text), "1:1 out-of-range expected an integer from " +
                                        std::to_string(Limits::min()) + " to " +
                                        std::to_string(Limits::max()) + ", found `" +
                                        std::string(text) + "`");
    }
}

TEST(Read, IntegersAreCheckedAgainstTheirType) {
    expect_exact_range<std::int8_t>("-129", "128");
    expect_exact_range<std::uint8_t>("-1", "256");
    expect_exact_range<std::int16_t>("-32769", "32768");
    expect_exact_range<std::uint16_t>("-1", "0x10000");
    expect_exact_range<std::int32_t>("-2147483649", "2147483648");
    expect_exact_range<std::uint32_t>("-1", "4294967296");
    expect_exact_range<std::int64_t>("-9223372036854775809", "9223372036854775808");
    expect_exact_range<std::uint64_t>("-1", "18446744073709551616");
    EXPECT_EQ(refusal<int>("1.0"), "1:1 wrong-kind expected an integer, found `1.0`");
}

TEST(Read, FloatsRoundOnceAndDoNotOverflow) {
    EXPECT_EQ(bound<std::vector<float>>("[1.00000005960464477539062501, 3, -inf]"),
              (std::vector<float>{1.00000012F, 3, -std::numeric_limits<float>::infinity()}));
    EXPECT_EQ(refusal<float>("1e39"), "1:1 out-of-range `1e39` is too large for a 32-bit float");
}

TEST(Read, AbsentFieldsKeepTheirValues) {
    Window window = bound<Window>(R"(Window(mode: Fullscreen, title: "a\n"))");
    EXPECT_EQ(window, (Window{"a\n", {640, 480}, Mode::fullscreen}));
    ASSERT_OK(read_into(parsed("(size: (1, 2))").root(), window));
    EXPECT_EQ(window, (Window{"a\n", {1, 2}, Mode::fullscreen}));
    EXPECT_EQ(bound<Window>("()"), Window{});
}

TEST(Read, ContainersAreReplacedNotExtended) {
    auto settings = bound<Settings>(R"((servers: [(name: "a", port: 1)], keys: {"a": 1}))");
    ASSERT_OK(read_into(parsed(R"((servers: [(name: "b")], keys: {"b": 2}))").root(), settings));
    EXPECT_EQ(one_line(settings.servers), R"([(name: "b", port: 80)])");
    EXPECT_EQ(one_line(settings.keys), R"({"b": 2})");
}

TEST(Read, StandardContainersNeedNoDeclaration) {
    using All = std::tuple<std::deque<int>, std::list<char32_t>, std::vector<bool>, std::set<int>,
                           std::vector<std::byte>, std::pair<int, double>, std::tuple<>>;
    EXPECT_EQ(one_line(bound<All>("([1], ['é'], [true, false], [2, 1, 2], [97, 0], (1, 2), ())")),
              R"(([1], ['é'], [true, false], [1, 2], b"a\0", (1, 2.0), ()))");
}

TEST(Read, DeclarationsReachTemplatesBasesAndPrivateMembers) {
    EXPECT_EQ(bound<vendor::Vec2<double>>("Vec2(1, 2.5)").y, 2.5);
    Secretive secretive;
    ASSERT_OK(read_into(parsed("(id: 7, codes: (8, 9))").root(), secretive));
    EXPECT_EQ(secretive.id, 7);
    EXPECT_EQ(secretive.last_code(), 9);
    const auto widest = bound<Widest>("(b59: 2, a00: 1)");
    EXPECT_EQ(std::tuple(widest.a00, widest.a01, widest.b59), std::tuple(1, 0, 2));
}

TEST(Read, ErrorsGiveThePathThePlaceAndWhatWasExpected) {
    const std::pair<const char*, const char*> cases[] = {
        {"(\n window: (size: (1, 70000)))",
         "2:21 out-of-range window.size[1]: expected an integer from 0 to 65535, found `70000`"},
        {"(window: (size: [1, 2]))",
         "1:17 wrong-kind window.size: expected a tuple of 2 items in `(...)`, found a list"},
        {"(window: (size: (1, 2, 3)))", "1:17 wrong-length window.size: expected 2 items, found 3"},
        {"(window: Windw())", "1:10 wrong-name window: expected the name `Window`, found `Windw`"},
        {"(window: (mode: Fulscreen))",
         "1:17 unknown-variant window.mode: `Mode` has no variant `Fulscreen`; did you mean "
         "`Fullscreen`?"},
        {R"((window: (mode: "Windowed")))",
         "1:17 wrong-kind window.mode: expected a variant of `Mode`, found a string; write "
         "`Windowed` without quotes"},
        {"(outline: Square(1))",
         "1:11 unknown-variant outline: `Outline` has no variant `Square`; expected `Empty`, "
         "`Circle` or `Label`"},
        {"(outline: Circle)", "1:11 wrong-kind outline: expected `Circle(...)` with its content"},
        {"(outline: Empty())", "1:11 wrong-kind outline: expected `Empty` without parentheses"},
        {"(limit: 5)",
         "1:9 wrong-kind limit: expected `Some(...)` or `None`, found `5`; to leave out `Some`, "
         "begin the file with `#![enable(implicit_some)]`"},
        {"(limit: Some(true))", "1:14 wrong-kind limit: expected an integer, found `true`"},
        {R"((keys: {"up": 1, "down": "s"}))",
         R"(1:26 wrong-kind keys["down"]: expected an integer, found a string)"},
        {"(keys: {up: 1})", "1:9 wrong-kind keys[up]: expected a string, found `up`"},
        {R"((servers: [(name: "a"), (port: 1)]))",
         "1:25 missing-field servers[1]: `Server` needs the field `name`"},
        {R"((servers: [(nme: "a")]))",
         "1:13 missing-field servers[0]: `Server` needs the field `name` and has no field `nme`; "
         "did you mean `name`?"},
        {R"((colour: "red"))", R"(1:10 invalid-value colour: expected a colour such as "#ff8800")"},
        {"(colour: 1)", "1:10 wrong-kind colour: expected a string, found `1`"},
        {"[]", "1:1 wrong-kind expected the struct `Settings`, found a list"},
    };
    for (const auto& [text, error] : cases) EXPECT_EQ(refusal<Settings>(text), error);
}

TEST(Read, APathCountsFromTheRootAndIsAQuery) {
    const Result<Document> document = parse(R"((r#a.b: {"k": Some([1, x])}))", {.file = "f.ron"});
    const Diagnostic error =
        read<std::vector<int>>(document->root()["a.b"]["k"].unwrapped()).error();
    EXPECT_EQ(error.place.file, "f.ron");
    EXPECT_EQ(query(document->root(), error.message.substr(0, error.message.find(": ")))->text(),
              "x");
    EXPECT_EQ(read<int>(document->root()["b"]).error().message,
              document->root()["b"].error().message);
}

TEST(Read, UnknownFieldsWarnOrFailOnRequest) {
    const char* text = R"((window: (titel: "a", mode: Fullscreen)))";
    const std::string expected =
        "1:11 unknown-field window.titel: `Window` has no field `titel`; did you mean `title`?";
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(bound<Settings>(text, {.warnings = &warnings}).window.mode, Mode::fullscreen);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(summary(warnings[0]), expected);
    EXPECT_EQ(warnings[0].severity, Severity::warning);
    EXPECT_EQ(refusal<Settings>(text, {.deny_unknown_fields = true}), expected);
}

TEST(Read, WarningsStopAtOneHundred) {
    std::string text = "[";
    for (int i = 0; i < 500; ++i) text += "(odd: 1),";
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(bound<std::vector<Window>>(text + "]", {.warnings = &warnings}).size(), 500U);
    EXPECT_EQ(warnings.size(), 100U);
}

TEST(Read, OnlyTheLastDuplicateCounts) {
    std::vector<Diagnostic> warnings;
    const auto settings = bound<Settings>(
        R"((window: (title: "a"), keys: {"k": 1, "k": 2}, window: (mode: Fullscreen)))",
        {.warnings = &warnings});
    EXPECT_EQ(settings.window, (Window{.mode = Mode::fullscreen}));
    EXPECT_EQ(settings.keys.at("k"), 2);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(warnings[0].code, "duplicate-field");
}

TEST(Read, FieldsComeInAnyOrderAmongUnknownAndDuplicateOnes) {
    std::array<std::string, 4> fields{"name: \"a\"", "owner: 1", "port: 1", "port: 2"};
    do {
        const std::string text =
            "(" + fields[0] + "," + fields[1] + "," + fields[2] + "," + fields[3] + ")";
        std::vector<Diagnostic> warnings;
        const auto server = bound<Server>(text, {.warnings = &warnings});
        EXPECT_EQ(server.name, "a") << text;
        EXPECT_EQ(server.port, text.find("port: 1") < text.find("port: 2") ? 2 : 1) << text;
        std::multiset<std::string> codes;
        for (const Diagnostic& warning : warnings) codes.emplace(warning.code);
        EXPECT_EQ(codes, (std::multiset<std::string>{"duplicate-field", "unknown-field"})) << text;

        std::string nameless = text;
        nameless.replace(text.find("name"), 4, "host");
        EXPECT_EQ(from_ron<Server>(nameless).error().code, "missing-field") << nameless;
    } while (std::next_permutation(fields.begin(), fields.end()));
}

TEST(Read, ExtensionsCanComeFromTheOptions) {
    const Extensions both{.implicit_some = true, .unwrap_variant_newtypes = true};
    EXPECT_EQ(bound<Settings>("(limit: 5)", {.extensions = both}).limit, 5);
    EXPECT_EQ(bound<std::optional<Circle>>("Some(radius: 2)", {.extensions = both})->radius, 2);
}

TEST(Read, AHookCanHandleTheRonItself) {
    using Durations = std::vector<vendor::Duration>;
    EXPECT_EQ(one_line(bound<Durations>("[5, (1, 30)]")), "[5, 90]");
    EXPECT_EQ(refusal<Durations>("[(1, x)]"),
              "1:6 wrong-kind [0][1]: expected an integer, found `x`");
}

TEST(Read, FieldsCanBeReadOneByOne) {
    Server server;
    const detail::BoundFields fields(server);
    ASSERT_EQ(fields.size(), 2U);
    EXPECT_EQ(fields.name(1), "port");
    EXPECT_TRUE(fields.is_required(0) && !fields.is_required(1));
    ASSERT_OK(fields.read(1, parsed("8080").root()));
    EXPECT_EQ(server.port, 8080);
}

std::string nested_chain(std::size_t depth, std::string_view innermost) {
    std::string text;
    for (std::size_t i = 0; i < depth; ++i) text += "(branches: [";
    text += innermost;
    for (std::size_t i = 0; i < depth; ++i) text += "])";
    return text;
}

TEST(Depth, RecursiveTypesStopAtTheLimit) {
    on_release_stack([] {
        const Diagnostic error = from_ron<Chain>(nested_chain(50'000, "")).error();
        EXPECT_EQ(error.code, "too-deep");
        EXPECT_LT(error.message.size(), 400U);
        EXPECT_EQ(refusal<Chain>(nested_chain(64, "")), "accepted");
        EXPECT_EQ(from_ron<Chain>(nested_chain(64, "()")).error().code, "too-deep");
        EXPECT_EQ(from_ron<Chain>(nested_chain(2, ""), {.max_depth = 3}).error().code, "too-deep");
        // This type takes any value for one more level of itself.
        EXPECT_EQ(from_ron<Endless>("#![enable(implicit_some, unwrap_newtypes)] 1").error().code,
                  "too-deep");
    });
}

TEST(Depth, WritingAndWritingBackHaveTheSameLimit) {
    on_release_stack([] {
        const Chain deepest = bound<Chain>(nested_chain(63, "(number: 2)"));
        EXPECT_EQ(text_or_error(write_back(parsed(nested_chain(63, "(number: 1)")), deepest)),
                  nested_chain(63, "(number: 2)"));
        EXPECT_OK(to_ron(deepest));
        const Chain deeper = bound<Chain>(nested_chain(65, ""), {.max_depth = 130});
        EXPECT_EQ(to_ron(deeper).error().code, "too-deep");
        EXPECT_EQ(write_back(parsed("()"), deeper).error().code, "too-deep");
    });
}

TEST(Write, AllFieldsAreWrittenInOrder) {
    Settings settings;
    settings.servers = {{"a\"", 1}};
    settings.outline = Circle{0.1F};
    EXPECT_EQ(text_or_error(to_ron(settings)), R"((
    window: (
        title: "Untitled",
        size: (640, 480),
        mode: Windowed,
    ),
    volume: 1.0,
    limit: None,
    servers: [
        (
            name: "a\"",
            port: 1,
        ),
    ],
    keys: {},
    outline: Circle(
        radius: 0.1,
    ),
    colour: "#000000",
)
)");
}

TEST(Write, HashOrderDoesNotShow) {
    EXPECT_EQ(one_line(std::unordered_map<int, bool>{{10, true}, {-3, true}, {9, false}}),
              "{-3: true, 9: false, 10: true}");
    EXPECT_EQ(one_line(std::unordered_set<std::string>{"b", "c", "a"}), R"(["a", "b", "c"])");
}

TEST(Write, WhatCannotBeReadBackIsRefused) {
    EXPECT_EQ(one_line(static_cast<Mode>(7)),
              "0:0 unknown-variant `Mode` has no name for the value 7");
    EXPECT_EQ(to_ron(std::unique_ptr<int>()).error().code, "invalid-value");
    EXPECT_FALSE(to_ron(Server{"\xFF"}));
}

}  // namespace
}  // namespace rondo::test
