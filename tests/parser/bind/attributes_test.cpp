// What each attribute does to reading, writing and writing back.
#include "bound.h"
#include "support/attribute_twins.h"

namespace rondo::test {
namespace {

using twins::Creature;
using twins::Event;
using twins::Loose;
using twins::Order;
using twins::Stats;

template <class T, class Change>
std::string saved_after(std::string_view text, const Change& change) {
    T object = bound<T>(text);
    change(object);
    return text_or_error(write_back(parsed(text), object));
}

template <class T>
std::string warnings_of(std::string_view text) {
    std::vector<Diagnostic> warnings;
    bound<T>(text, {.warnings = &warnings});
    std::string all;
    for (const Diagnostic& warning : warnings) all += summary(warning) + "\n";
    return all;
}

TEST(Alias, IsReadAndKeptButNeverWritten) {
    EXPECT_EQ(bound<Stats>("(hp: 3)").max_hp, 3);
    EXPECT_TRUE(one_line(bound<Stats>("(hp: 3, gait: Stroll)")).ends_with("gait: SLOW_WALK)"));
    EXPECT_EQ(saved_after<Stats>("(health: 0x10, gait: Stroll)", [](Stats& s) { s.max_hp = 17; }),
              "(health: 0x11, gait: Stroll)");
}

TEST(Alias, BesideTheNameIsADuplicate) {
    EXPECT_EQ(bound<Stats>("(maxHp: 1, hp: 2)").max_hp, 2);
    EXPECT_EQ(
        warnings_of<Stats>("(maxHp: 1, hp: 2)"),
        "1:12 duplicate-field hp: the field is written more than once; the last one counts\n");
}

#define STYLED(Name, style)                                                             \
    struct Name##Fields {                                                               \
        int max_hp2 = 0, kept_name = 0;                                                 \
    };                                                                                  \
    RONDO_STRUCT((Name##Fields, rename_all(style)), max_hp2, (kept_name, "kept_name")); \
    enum class Name##Items : std::uint8_t{VeryTasty, also_tasty};                       \
    RONDO_ENUM((Name##Items, rename_all(style)), VeryTasty, also_tasty)
STYLED(Lower, "lowercase");
STYLED(Upper, "UPPERCASE");
STYLED(Pascal, "PascalCase");
STYLED(Camel, "camelCase");
STYLED(Snake, "snake_case");
STYLED(LoudSnake, "SCREAMING_SNAKE_CASE");
STYLED(Kebab, "kebab-case");
STYLED(LoudKebab, "SCREAMING-KEBAB-CASE");
#undef STYLED

template <class T>
std::string names_of() {
    const detail::BoundType& type = detail::Bound<T>::type;
    return std::string(type.members[0].name()) + " " + std::string(type.members[1].name());
}

TEST(RenameAll, GivesFieldsSerdesNamesUnlessTheyHaveTheirOwn) {
    EXPECT_EQ(names_of<LowerFields>(), "max_hp2 kept_name");
    EXPECT_EQ(names_of<UpperFields>(), "MAX_HP2 kept_name");
    EXPECT_EQ(names_of<PascalFields>(), "MaxHp2 kept_name");
    EXPECT_EQ(names_of<CamelFields>(), "maxHp2 kept_name");
    EXPECT_EQ(names_of<SnakeFields>(), "max_hp2 kept_name");
    EXPECT_EQ(names_of<LoudSnakeFields>(), "MAX_HP2 kept_name");
    EXPECT_EQ(names_of<KebabFields>(), "max-hp2 kept_name");
    EXPECT_EQ(names_of<LoudKebabFields>(), "MAX-HP2 kept_name");
}

TEST(RenameAll, TakesEnumeratorsInPascalOrSnakeCase) {
    EXPECT_EQ(names_of<LowerItems>(), "verytasty alsotasty");
    EXPECT_EQ(names_of<UpperItems>(), "VERYTASTY ALSOTASTY");
    EXPECT_EQ(names_of<PascalItems>(), "VeryTasty AlsoTasty");
    EXPECT_EQ(names_of<CamelItems>(), "veryTasty alsoTasty");
    EXPECT_EQ(names_of<SnakeItems>(), "very_tasty also_tasty");
    EXPECT_EQ(names_of<LoudSnakeItems>(), "VERY_TASTY ALSO_TASTY");
    EXPECT_EQ(names_of<KebabItems>(), "very-tasty also-tasty");
    EXPECT_EQ(names_of<LoudKebabItems>(), "VERY-TASTY ALSO-TASTY");
}

struct Ranged {
    std::optional<float> fade;
    std::array<int, 2> size{1, 1};
};
RONDO_STRUCT(Ranged, (fade, at_least(0.1F), at_most(0.7)), (size, at_least(1)));

TEST(Ranges, IncludeTheirEndsAndHoldForEachNumber) {
    EXPECT_EQ(refusal<Ranged>("(fade: Some(0.1))"), "accepted");
    EXPECT_EQ(refusal<Ranged>("(fade: Some(0.7), size: (1, 9))"), "accepted");
    EXPECT_EQ(refusal<Ranged>("(fade: Some(NaN))"),
              "1:13 out-of-range fade: expected a number from 0.1 to 0.7, found `NaN`");
    EXPECT_EQ(refusal<Ranged>("(size: (1, 0))"),
              "1:12 out-of-range size[1]: expected a number of at least 1, found `0`");
}

struct LoudPair {
    std::pair<std::array<twins::Quiet, 1>, int> both{{twins::Quiet{.level = 0, .steps = {}}}, 0};
};
RONDO_STRUCT(LoudPair, both);

TEST(SkipDefault, LeavesOutWhatHasItsDefault) {
    EXPECT_EQ(one_line(twins::Quiet()), "()");
    EXPECT_EQ(one_line(twins::Quiet{.level = 1, .steps = {2}}), "(steps: [2])");
}

TEST(SkipDefault, KeepsWhatAnOuterInitialiserWouldChange) {
    EXPECT_EQ(one_line(twins::Loud{.inner = {}}), "(inner: (level: 1))");
    EXPECT_EQ(one_line(LoudPair{.both = {}}), "(both: (((level: 1)), 0))");
    EXPECT_EQ(saved_after<twins::Loud>("()", [](twins::Loud& loud) { loud.inner.level = 1; }),
              "(\n    inner: (\n        level: 1,\n    ),\n)");
}

TEST(Flatten, IsWrittenAsSerdesMapAndReadFromAStructToo) {
    const Creature bat = bound<Creature>(R"((name: "bat", hp: 2, wings: 2))");
    EXPECT_FALSE(bat.at.has_value());
    EXPECT_EQ(one_line(bat), R"({"name": "bat", "maxHp": 2, "home": None, "seen": None, )"
                             R"("gold": 0, "gait": SLOW_WALK, "wings": 2})");
}

TEST(Flatten, AnOptionalWithSomeOfItsFieldsNeedsTheRest) {
    EXPECT_EQ(refusal<Creature>(R"((name: "bat", hp: 2, x: 1))"),
              "1:1 missing-field `Point` needs the field `y`");
}

TEST(Flatten, WritingBackKeepsTheCommentsAndTheForm) {
    const char* text = R"((name: "bat", /* tough */ hp: 2, x: 1, y: 2, wings: 2, legs: 2))";
    EXPECT_EQ(saved_after<Creature>(text,
                                    [](Creature& bat) {
                                        bat.stats.max_hp = 3;
                                        bat.at.reset();
                                        bat.rest = {{"wings", 4}, {"eyes", 2}};
                                    }),
              R"((name: "bat", /* tough */ hp: 3, wings: 4, eyes: 2))");
}

TEST(Flatten, AKeyThatIsNoNameMakesTheStructAMap) {
    const std::string saved = saved_after<Creature>(
        R"((name: "bat", hp: 2))", [](Creature& bat) { bat.rest["two words"] = 1; });
    EXPECT_EQ(bound<Creature>(saved).rest.at("two words"), 1) << saved;
}

struct Door {
    int id = 0;
    twins::Action action;
};
RONDO_STRUCT(Door, id, (action, flatten));

TEST(Flatten, AVariantThatChangesLeavesTheOtherFieldsAlone) {
    EXPECT_EQ(saved_after<Door>(R"((do: "Jump", height: 2, id: 1 /* front */, odd: 0))",
                                [](Door& door) {
                                    door.action = twins::Point{3, 4};
                                }),
              R"((do: "Go", x: 3, y: 4.0, id: 1 /* front */, odd: 0))");
}

TEST(Flatten, HintsKnowTheFlattenedFields) {
    EXPECT_EQ(warnings_of<Door>(R"({"do": "Jump", "height": 2, "extr": 0, "x": 1})"),
              "1:29 unknown-field [\"extr\"]: `Door` has no field `extr`; did you mean `extra`?\n"
              "1:40 unknown-field [\"x\"]: `Door` has no field `x` in this variant\n");
    EXPECT_EQ(refusal<Door>(R"({1: 2})"), "1:2 wrong-kind [1]: expected a string, found `1`");
}

struct FlatNumber {
    int number = 0;
};
RONDO_STRUCT(FlatNumber, (number, flatten));

TEST(Flatten, OfATypeWithoutFieldsIsAnError) {
    EXPECT_EQ(from_ron<FlatNumber>("{}").error().code, "bad-declaration");
    EXPECT_EQ(to_ron(FlatNumber()).error().code, "bad-declaration");
}

TEST(Tagged, MistakesInTheTagAreNamed) {
    EXPECT_EQ(refusal<Event>(R"((typ: "jump"))"),
              "1:2 missing-field `Event` needs the field `type` and has no field `typ`; did you "
              "mean `type`?");
    EXPECT_EQ(refusal<Event>(R"((type: "jmup"))"),
              "1:8 unknown-variant type: `Event` has no variant `jmup`; did you mean `jump`?");
    EXPECT_EQ(refusal<Event>("(type: jump)"),
              "1:8 wrong-kind type: expected the name of a variant of `Event` in quotes, found "
              "`jump`");
    EXPECT_EQ(refusal<Order>("(t: Say)"), "1:1 missing-field `Order` needs the field `c`");
    EXPECT_EQ(
        refusal<Order>("Wait"),
        "1:1 wrong-kind expected a struct whose `t` names a variant of `Order`, found `Wait`");
}

TEST(Tagged, WritingBackChangesOnlyTheContent) {
    EXPECT_EQ(saved_after<Order>("(c: (height: 1 /* low */), t: Leap)",
                                 [](Order& order) { std::get<1>(order).height = 2; }),
              "(c: (height: 2.0 /* low */), t: Leap)");
    EXPECT_EQ(saved_after<Order>("(t: Limit)", [](Order& order) { std::get<4>(order) = 2; }),
              "(t: Limit, c: Some(2))");
}

TEST(Untagged, TheErrorIsThatOfTheAlternativeThatWasReadFurthest) {
    EXPECT_EQ(refusal<Loose>("[1, (hp: 1, gait: Crawl)]"),
              "1:19 unknown-variant [1].gait: `Gait` has no variant `Crawl`; expected `SLOW_WALK`, "
              "`FAST_RUN` or `None`");
    EXPECT_EQ(refusal<Loose>("[1.5]"),
              "1:2 wrong-kind [0]: expected a value of `Loose`, found `1.5`; it can be `()`, an "
              "integer, a string, a tuple of 2 items in `(...)`, the struct `Branch`, the struct "
              "`Stats` or a list");
}

TEST(Untagged, OnlyTheChosenAlternativeWarns) {
    EXPECT_EQ(warnings_of<Loose>("(hp: 1, gol: 2)"),
              "1:9 unknown-field gol: `Stats` has no field `gol`; did you mean `gold`?\n");
}

TEST(Untagged, ALiteralKeepsItsSpelling) {
    EXPECT_EQ(saved_after<Loose>("0x10", [](Loose& loose) { loose = 255; }), "0xFF");
}

// Counts how often it is read.
struct Counted {
    static inline int reads = 0;
};

}  // namespace
}  // namespace rondo::test

template <>
struct rondo::Hook<rondo::test::Counted> {
    static Result<> read(const Value& /*value*/, test::Counted& /*out*/) {
        ++test::Counted::reads;
        return {};
    }
    static void write(Writer& out, const test::Counted& /*counted*/) { out.unit(); }
};

namespace rondo::test {
namespace {

// Its alternatives can be told apart only after all that they hold has been read.
struct Fork;

template <class Mark>
struct Prong {
    Counted counted;
    std::vector<Fork> next;
    Mark mark{};
};
template <class Mark>
RONDO_STRUCT(Prong<Mark>, counted, next, (mark, required));

struct Fork : std::variant<Prong<int>, Prong<bool>> {};
RONDO_VARIANT((Fork, untagged), Number, Flag);

int reads_at_depth(int depth, const std::string& innermost) {
    std::string text = innermost;
    for (int i = 0; i < depth; ++i) text.insert(0, "(counted: (), next: [") += "], mark: true)";
    Counted::reads = 0;
    EXPECT_EQ(from_ron<Fork>(text).ok(), innermost.empty());
    return Counted::reads;
}

TEST(Untagged, NestingMultipliesNoWork) {
    EXPECT_EQ(reads_at_depth(40, ""), 10 * reads_at_depth(4, ""));
    EXPECT_EQ(reads_at_depth(40, "1"), 10 * reads_at_depth(4, "1"));
}

// The type that takes the most stack for each level: it tries, flattens and leaves out defaults.
struct Burrow;

struct Tunnel {
    std::vector<Burrow> next;
    int width = 0;
};
RONDO_STRUCT((Tunnel, skip_default), next, width);

using Passage = std::variant<Tunnel>;
RONDO_VARIANT((Passage, untagged), Tunnel);

struct Burrow {
    Passage passage;
};
RONDO_STRUCT(Burrow, (passage, flatten));

TEST(Untagged, TheDeepestValueFitsASmallStack) {
    const auto nested = [](int depth, std::string text) {
        for (int i = 0; i < depth; ++i) text.insert(0, "{\"next\": [") += "]}";
        return text;
    };
    on_release_stack([&] {
        const Burrow wider = bound<Burrow>(nested(31, R"({"width": 2})"));
        EXPECT_EQ(one_line(wider), nested(31, R"({"width": 2})"));
        EXPECT_EQ(text_or_error(write_back(parsed(nested(31, R"({"width": 1})")), wider)),
                  one_line(wider));
        EXPECT_EQ(from_ron<Burrow>(nested(1000, "{}")).error().code, "too-deep");
    });
}

struct SelfHolding : std::variant<int, std::unique_ptr<SelfHolding>> {};
RONDO_VARIANT((SelfHolding, untagged), Number, Again);

TEST(Untagged, OneThatHoldsItselfEndsAtTheDepthLimit) {
    EXPECT_EQ(from_ron<SelfHolding>("true").error().code, "too-deep");
}

struct Dial {
    float turn = 0;
    std::vector<int> steps;
};
RONDO_STRUCT(Dial, (turn, at_most(360)), (steps, at_least(1)));

TEST(Range, AValueThatCouldNotBeReadBackIsNotWritten) {
    EXPECT_EQ(one_line(Dial{360, {1}}), "(turn: 360.0, steps: [1])");
    EXPECT_TRUE(one_line(Dial{400, {}})
                    .ends_with("out-of-range `turn` of `Dial` cannot be written: expected a number "
                               "of at most 360, found `400.0`"));
    EXPECT_EQ(to_ron(Dial{0, {2, 0}}).error().code, "out-of-range");
    for (const char* text : {"()", "(turn: 1, steps: [3])"}) {
        EXPECT_EQ(write_back(parsed(text), Dial{400, {3}}).error().code, "out-of-range") << text;
        EXPECT_EQ(write_back(parsed(text), Dial{1, {3, 0}}).error().code, "out-of-range") << text;
        EXPECT_OK(write_back(parsed(text), Dial{2, {4}}));
    }
}

struct Labelled {
    std::string type;
};
RONDO_STRUCT(Labelled, type);
struct LabelledTwice {
    std::string type;
    Labelled inner;
};
RONDO_STRUCT(LabelledTwice, type, (inner, flatten));
using TaggedLabel = std::variant<Labelled>;
RONDO_VARIANT((TaggedLabel, tag("type")), Label);
struct Tally {
    int hp = 0;
    std::map<std::string, int> rest;
};
RONDO_STRUCT(Tally, (hp, alias("health"), skip_default), (rest, flatten));

struct Spaced {
    int top_speed = 0;
    Labelled inner;
};
RONDO_STRUCT(Spaced, (top_speed, "top speed"), (inner, flatten));

TEST(Flatten, AnAbsentFieldThatNeedsAMapDoesNotRewriteAStruct) {
    EXPECT_EQ(
        saved_after<Spaced>(R"((type: "a" /* kept */))", [](Spaced& s) { s.inner.type = "b"; }),
        R"((type: "b" /* kept */))");
}

TEST(Flatten, TwoValuesAreNeverWrittenUnderOneName) {
    EXPECT_EQ(to_ron(LabelledTwice()).error().code, "duplicate-field");
    EXPECT_EQ(to_ron(TaggedLabel()).error().code, "duplicate-field");
    for (const char* key : {"hp", "health"}) {
        const Tally tally{0, {{key, 9}}};
        EXPECT_EQ(to_ron(tally).error().code, "duplicate-field") << key;
        EXPECT_EQ(write_back(parsed("{}"), tally).error().code, "duplicate-field") << key;
        EXPECT_EQ(write_back(parsed("(a: 1)"), tally).error().code, "duplicate-field") << key;
    }
    EXPECT_EQ(one_line(Tally{1, {{"mp", 9}}}), R"({"hp": 1, "mp": 9})");
}

}  // namespace
}  // namespace rondo::test
