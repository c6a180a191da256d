// The pull reader: its moves, its agreement with parse(), and what it holds in memory.
#include "rondo/pull.h"

#include "../read/kernels.h"
#include "generator/generator.h"
#include "generator/mutators.h"
#include "rondo/bind.h"
#include "support/pull_invariants.h"
#include "support/results.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

using fuzz::find_pull_difference;
using fuzz::TextInParts;

std::string repeated(std::string_view part, std::size_t count) {
    std::string text;
    while (count-- > 0) text += part;
    return text;
}

// A reader that is inside the top-level value.
PullReader inside(std::string_view text, const ParseOptions& options = {}) {
    PullReader reader(Buffer::borrow(text), options);
    reader.next();
    reader.enter();
    return reader;
}

// For a text too long to cut everywhere: from a buffer and from a stream, whole and at random.
void expect_long_text_agrees(const std::string& text) {
    fuzz::PullCheck check(text);
    for (const std::uint64_t seed : {fuzz::visit_all, fuzz::skip_all, std::uint64_t{2}}) {
        EXPECT_EQ(check.on_buffer(seed), "");
        EXPECT_EQ(check.on_stream(seed, 1000, 4093), "");
    }
}

// The most that the reader asks of its allocator at once, to check or to skip `text` as a stream.
std::size_t peak_memory(const std::string& text, bool skips) {
    TestAllocator memory;
    TextInParts parts{text};
    {
        PullReader reader(parts.stream(), {.allocator = memory.allocator()});
        if (skips && reader.next()) reader.skip();
        EXPECT_OK(reader.finish());
    }
    EXPECT_EQ(memory.live_bytes, 0U);
    return memory.peak_bytes;
}

// The code of the error, if any, after skipping a list that holds `items`. It must be the same for
// every kernel, wherever `items` lies in the skipper's 64 bytes and wherever the text is cut.
std::string skipping(const std::string& items) {
    const auto list = [&](std::size_t shift) {
        return "[" + std::string(shift, ' ') + items + std::string(70, ' ') + "]";
    };
    const std::string first = list(0);
    PullReader reader(Buffer::borrow(first));
    reader.next();
    reader.skip();
    std::string code(reader.finish().error().code);
    EXPECT_EQ(fuzz::PullCheck(first).on_stream(fuzz::skip_all, 1, 1), "") << items;
    for (std::size_t shift = 0; shift <= 64; ++shift) {
        const std::string text = list(shift);
        for (const Kernel kernel : supported_kernels()) {
            // The first part is the bracket alone, so that nothing is read ahead.
            TextInParts parts{text, 1};
            reader = PullReader(parts.stream(), {.kernel = kernel});
            reader.next();
            reader.skip();
            EXPECT_EQ(reader.finish().error().code, code) << text << kernel_name(kernel);
        }
    }
    return code;
}

}  // namespace

TEST(Pull, EntersReadsSkipsAndTakes) {
    PullReader reader = inside(R"(Level(title: "a\tb", junk: [1, [2]], hero: (hp: 3), m: {1: 2}))");
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.field_name(), "title");
    EXPECT_EQ(*reader.get<std::string>(), "a\tb");
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.kind(), Kind::list);
    EXPECT_TRUE(reader.skip());
    EXPECT_EQ(reader.kind(), Kind::missing);
    ASSERT_TRUE(reader.next());
    const Document hero = *reader.take();
    ASSERT_TRUE(reader.next());
    reader.enter();
    EXPECT_TRUE(reader.next() && reader.get_or(0) == 1);
    EXPECT_TRUE(reader.next() && reader.get_or(0) == 2);
    EXPECT_FALSE(reader.next());
    EXPECT_FALSE(reader.next());
    EXPECT_OK(reader.finish());
    EXPECT_EQ(hero.text(), "(hp: 3)");
}

TEST(Pull, TakenValueNamesItsPlacesInTheWholeText) {
    const std::string before = "[\n" + repeated("  [1, 2],\n", 30'000) + "  \"é\", ";
    const std::string text = before + "[\"x\",\n   {1: 2, 1: 3}]]";
    PullReader reader = inside(text, {.file = "events.ron"});
    for (int n = 0; n < 30'002; ++n) ASSERT_TRUE(reader.next());
    const Document taken = *reader.take();
    EXPECT_EQ(taken.root().span().begin, 0U);

    std::vector<int> numbers;
    const Place wrong = read_into(taken.root(), numbers).error().place;
    EXPECT_EQ(std::tie(wrong.file, wrong.offset, wrong.line, wrong.column),
              std::tuple("events.ron", before.size() + 1, 30'002U, 9U));
    const Place again = taken.warnings().at(0).place;
    EXPECT_EQ(std::tie(again.file, again.line, again.column),
              std::tuple("events.ron", 30'003U, 11U));
}

TEST(Pull, GivesTheValuesBeforeAnErrorAndThenStops) {
    PullReader reader = inside("[1, [2 3], 4]", {.file = "a.ron"});
    EXPECT_TRUE(reader.next() && reader.get_or(0) == 1);
    EXPECT_TRUE(reader.next() && reader.ok());
    EXPECT_FALSE(reader.next());
    EXPECT_FALSE(reader.skip());
    EXPECT_EQ(reader.take().error().code, "missing-comma");
    EXPECT_EQ(reader.get<int>().error().code, "missing-comma");
    EXPECT_EQ(to_string(reader.finish().error()),
              to_string(parse("[1, [2 3], 4]", {.file = "a.ron"}).error()));
}

TEST(Pull, AWrongTypeIsPlacedInTheWholeTextAndDoesNotStopIt) {
    const std::string text = "[" + repeated("0,\n", 50'000) + "  300]";
    TextInParts parts{text};
    PullReader reader(parts.stream());
    reader.next();
    reader.enter();
    while (reader.next() && reader.get_or(0) == 0) {
    }
    EXPECT_EQ(to_string(reader.get<std::uint8_t>().error()),
              to_string(parse(text)->root()[50'000].get<std::uint8_t>().error()));
    EXPECT_OK(reader.finish());
}

TEST(Pull, IsSafeWithNoCurrentValueAndAfterAMove) {
    PullReader first(Buffer::borrow("[7]"));
    first.enter();
    EXPECT_TRUE(first.leave() && first.skip());
    EXPECT_EQ(first.get<int>().error().code, "missing-value");
    EXPECT_EQ(first.take().error().code, "missing-value");
    ASSERT_TRUE(first.next());
    PullReader second(Stream{});
    EXPECT_EQ(second.finish().error().code, "empty-document");
    second = std::move(first);
    // NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move): that is the test
    EXPECT_TRUE(!first.next() && first.leave() && first.finish());
    second.enter();
    EXPECT_TRUE(second.next() && second.text() == "7");
}

TEST(Pull, AgreesWithParseWhereverAGeneratedOrBrokenTextIsCut) {
    fuzz::Random random(15);
    const std::vector<Kernel> kernels = supported_kernels();
    for (std::size_t i = 0; i < 200; ++i) {
        std::string text =
            i % 4 == 3 ? fuzz::token_soup(random) : fuzz::generate(random, {.max_values = 5}).text;
        if (i % 4 == 1 || i % 4 == 2) fuzz::mutate(random, text);
        ASSERT_EQ(find_pull_difference(text, 1 + text.size() / 40,
                                       {.kernel = kernels[i / 4 % kernels.size()]}),
                  "")
            << printable(text);
    }
}

TEST(Pull, AgreesWithParseOnFormsThatACutCouldChange) {
    for (const char* value :
         {"(true /* c */ : 1)", "(a // c\n: 1)", "1 ..2", "1.5e3", "A // c\n (1)", "( /* c */ )",
          "r##\"a\"#b\"##", "Some(1, // c\n)", "Some(1, /* c */ 2)", "Some(a: 1)", "Some()",
          "\"a\\\n   b\"", "{1: 1,5}", "(a-b-c: 1)", "\"C:\\dir\"", "[[1] 2]", "1 // c\r"}) {
        // The padding makes the window slide before the value.
        const std::string padding = "[" + repeated("\"\u00e9\", ", 50);
        const std::string padded = padding + value + "]";
        for (const bool unwraps : {false, true}) {
            const ParseOptions options{.extensions = {.unwrap_variant_newtypes = unwraps}};
            EXPECT_EQ(find_pull_difference(value, 1, options), "") << value;
            fuzz::PullCheck check(padded, options);
            for (std::size_t cut = padding.size(); cut < padded.size(); ++cut) {
                EXPECT_EQ(check.on_stream(fuzz::visit_all, cut), "") << value;
            }
        }
    }
}

TEST(Pull, JudgesTheEncodingByTheStartOfTheWholeText) {
    using namespace std::string_view_literals;
    EXPECT_EQ(find_pull_difference("[\"" + repeated("a\0"sv, 300) + "\", 1 2]", 7), "");
    EXPECT_EQ(find_pull_difference("[\"" + repeated("a\0"sv, 300) + "a\", 1 2]", 7), "");
    EXPECT_EQ(find_pull_difference("\xEF\xBB\xBF[" + repeated("1, ", 200) + "@]", 7), "");
}

TEST(Pull, AgreesWithParseAcrossManyWindows) {
    fuzz::Random random(3);
    std::string text = "(items: [";
    while (text.size() < 150'000) {
        text += fuzz::generate(random, {.headers = false, .beyond_crate = false}).text + "\n,";
    }
    expect_long_text_agrees(text + "], long: \"" + repeated("a\\n", 50'000) + "\")");
    expect_long_text_agrees(text + "}");
}

TEST(Pull, AgreesWithParseOnDeepNesting) {
    for (const char* opener : {"(", "(a: ", "Some("}) {
        const std::string text = repeated(opener, 1'500) + "1" + repeated(")", 1'500);
        expect_long_text_agrees(text);
    }
    EXPECT_EQ(find_pull_difference("[[[1]]]", 1, {.max_depth = 2}), "");
}

TEST(Pull, TakesAValueThatSpansManyWindows) {
    const std::string item = "[" + repeated("(a: 1), ", 20'000) + "]";
    const std::string text = "(" + repeated("0, ", 500) + item + ", 7)";
    TextInParts parts{text, 100, 10'000};
    PullReader reader(parts.stream());
    reader.next();
    reader.enter();
    while (reader.next() && reader.kind() != Kind::list) {
    }
    EXPECT_EQ(reader.take()->text(), item);
    EXPECT_TRUE(reader.next() && reader.get_or(0) == 7);
}

TEST(PullSkip, CountsNoBracketInAStringCharacterOrComment) {
    for (const char* items : {R"("]", "\"]", "\\", "]")", R"(r"\", r##"]"#]"##, br"\", b"\xFF]")",
                              R"(']', '"', '\'', b'\xFF', b']')", "/* ] /* \" */ ] */ // ]'\n",
                              "r#a, r#r, \u00e9t\u00e9", "\"\u00e9\U0001F600]\u4e16\"",
                              "[[], [[()]], {1: (2, [3])}], (), ((()))"}) {
        EXPECT_OK(parse(std::string("[") + items + "]"));
        EXPECT_EQ(skipping(items), "") << items;
    }
    EXPECT_EQ(skipping("\"" + repeated("]", 200) + "\\n\""), "");
}

TEST(PullSkip, ChecksEncodingStringsCharactersCommentsAndItsLastBracket) {
    const std::pair<const char*, const char*> cases[] = {
        {"\"a\xC3\"", "invalid-utf8"},    {"\"\xED\xA0\x80\"", "invalid-utf8"},
        {"a\xC3\"\"", "invalid-utf8"},    {"/* \xFF */", "invalid-utf8"},
        {R"("\q")", "invalid-escape"},    {R"("\xFF")", "invalid-escape"},
        {"\"a", "unclosed-string"},       {"r#\"a\"", "unclosed-string"},
        {"'ab'", "invalid-character"},    {"b'\u00e9'", "invalid-character"},
        {"/* /* */", "unclosed-comment"}, {"[1", "unclosed-bracket"},
        {"[1])", "mismatched-bracket"}};
    for (const auto& [items, code] : cases) {
        EXPECT_EQ(parse(std::string("[") + items + " ]").error().code, code) << items;
        EXPECT_EQ(skipping(items), code) << items;
    }
}

TEST(PullSkip, ChecksNothingElse) {
    for (const char* items : {"1 2", "256u8, 0x", "(a: 1, 2), {1}", "(1]", "@ / \\ #", "Some()"}) {
        EXPECT_FALSE(parse(std::string("[") + items + "]")) << items;
        EXPECT_EQ(skipping(items), "") << items;
    }
    PullReader reader = inside("[[[[1]]], 2]", {.max_depth = 2});
    EXPECT_TRUE(reader.next() && reader.skip() && reader.next() && reader.get_or(0) == 2);
}

TEST(PullSkip, ChecksWhatItReadsBetweenTheContainersThatItLeaves) {
    const std::string item = "(n: 2, more: (" + repeated("[0 0], ", 40) + ")),\n";
    const std::string text = "[" + repeated(item, 100) + " (n: 256u8, more: ())]";
    PullReader reader = inside(text);
    int sum = 0;
    while (reader.next()) {
        reader.enter();
        if (!reader.next()) break;
        sum += reader.get_or(0);
        reader.leave();
    }
    EXPECT_EQ(sum, 200);
    const Result<> end = reader.finish();
    EXPECT_EQ(end.error().code, "integer-out-of-range");
    EXPECT_EQ(end.error().place.line, 101U);
}

TEST(PullSkip, SkipsFieldsThatStartWithNestedContainers) {
    const std::string item = "(big: (a: (b: [" + repeated("0 ", 100) + "])), n: Some((c: (1,)))),";
    const std::string text = "[" + repeated(item, 400) + "]";
    PullReader reader = inside(text);
    std::size_t taken = 0;
    while (reader.next()) {
        reader.enter();
        while (reader.next()) {
            if (reader.field_name() == "big") {
                reader.skip();
            } else if (reader.take()->text() == "Some((c: (1,)))") {
                ++taken;
            }
        }
    }
    EXPECT_EQ(taken, 400U);
    EXPECT_OK(reader.finish());
}

TEST(PullMemory, DoesNotGrowWithTheText) {
    for (const char* part : {"((1, \"\\n\"), (a: 2)), ", "// a comment\n", "        "}) {
        const std::size_t count = 150'000 / std::string_view(part).size();
        const std::size_t once = peak_memory("[" + repeated(part, count) + "]", false);
        const std::string longer = "[" + repeated(part, 8 * count) + "]";
        EXPECT_LE(peak_memory(longer, false), 2 * once) << part;
        EXPECT_LE(peak_memory(longer, true), 2 * once) << part;
        EXPECT_LT(once, 400'000U) << part;
    }
}

TEST(PullMemory, DoesNotGrowWhenEveryCutFallsInTheFirstItemOfATuple) {
    // The items' size divides that of every part that the reader asks for.
    for (const std::string_view end : {"\"),", "\", 1),"}) {
        const std::string item = "Line(\"" + repeated("a", 1'018 - end.size()) + std::string(end);
        const std::string text = "[" + repeated(" ", 500) + repeated(item, 2'000) + "]";
        EXPECT_LT(peak_memory(text, false), 400'000U) << end;
        expect_long_text_agrees(text);

        TestAllocator memory;
        TextInParts parts{text};
        PullReader reader(parts.stream(), {.allocator = memory.allocator()});
        reader.next();
        reader.enter();
        while (reader.next()) reader.skip();
        EXPECT_OK(reader.finish());
        EXPECT_LT(memory.peak_bytes, 400'000U) << end;
    }
}

TEST(PullMemory, MaxSizeLimitsTheCommentsBeforeTheFirstItemOfATupleOrStruct) {
    const std::string comments = repeated("// a comment\n", 100);
    EXPECT_OK(inside("[" + comments + "1]", {.max_size = 100}).finish());
    const Result<> end = inside("[0, A(" + comments + "a: 1)]", {.max_size = 100}).finish();
    EXPECT_EQ(end.error().code, "too-large");
    EXPECT_EQ(end.error().place.offset, 4U);
}

TEST(PullMemory, MaxSizeLimitsOneTokenOrOneTakenValueAndNotTheText) {
    const std::string items = "[" + repeated("1, ", 1'000) + "]";
    EXPECT_OK(inside(items, {.max_size = 100}).finish());
    PullReader reader(Buffer::borrow(items), {.max_size = 100});
    reader.next();
    EXPECT_EQ(reader.take().error().code, "too-large");
    const std::string token = "[1, \"" + repeated("a", 200) + "\"]";
    const Result<> end = inside(token, {.max_size = 100}).finish();
    EXPECT_EQ(end.error().code, "too-large");
    EXPECT_EQ(end.error().place.offset, 4U);
}

TEST(PullMemory, FailingEachAllocationInTurnGivesAnErrorAndNoLeak) {
    const std::string text = "#![type = \"\\t\"] // c\n(far" + std::string(300, ' ') + ": " +
                             repeated("[\"\\n\", ", 300) + repeated("]", 300) + ")";
    for (std::size_t failing = 0;; ++failing) {
        TestAllocator memory{.fail_at = failing};
        TextInParts parts{text, 100, 700};
        std::size_t values = 0;
        Result<> end;
        {
            PullReader reader(parts.stream(), {.file = "a.ron", .allocator = memory.allocator()});
            for (int i = 0; i < 1'000; ++i, reader.enter()) values += reader.next() ? 1U : 0U;
            end = reader.finish();
        }
        EXPECT_EQ(memory.live_bytes, 0U);
        if (!memory.has_failed()) {
            EXPECT_TRUE(end && values == 601);
            break;
        }
        EXPECT_EQ(end.error().code, "out-of-memory") << failing;
    }
}

TEST(PullStream, GivesAValueAsSoonAsItsSeparatorHasComeAndPassesOnTheStreamsError) {
    int calls = 0;
    const auto read = [](void* context, char* into, std::size_t room) -> Result<std::size_t> {
        if (++*static_cast<int*>(context) > 1) return Diagnostic{"io-failed", "the line is down"};
        return std::string_view("[12,34").copy(into, room);
    };
    PullReader reader(Stream{read, &calls});
    reader.next();
    reader.enter();
    EXPECT_TRUE(reader.next() && reader.get_or(0) == 12 && calls == 1);
    EXPECT_FALSE(reader.next());
    EXPECT_EQ(reader.finish().error().message, "the line is down");
    EXPECT_EQ(calls, 2);
}

TEST(PullStream, GivesALongValueThatCameBeforeTheStreamsError) {
    const auto read = [](void* context, char* into, std::size_t room) -> Result<std::size_t> {
        auto& rest = *static_cast<std::string_view*>(context);
        if (rest.empty()) return Diagnostic{"io-failed", "the line is down"};
        const std::size_t size = rest.copy(into, std::min<std::size_t>(room, 64));
        rest.remove_prefix(size);
        return size;
    };
    const std::string text = "[\"" + repeated("a", 400) + "\", 1";
    std::string_view rest = text;
    PullReader reader(Stream{read, &rest});
    reader.next();
    reader.enter();
    EXPECT_TRUE(reader.next() && reader.get_or("").size() == 400);
    EXPECT_FALSE(reader.next());
    EXPECT_EQ(reader.finish().error().message, "the line is down");
}

TEST(PullStream, RefusesMoreBytesThanItHadRoomFor) {
    const auto read = [](void*, char*, std::size_t room) -> Result<std::size_t> {
        return room + 1;
    };
    EXPECT_EQ(PullReader(Stream{read}).finish().error().code, "io-failed");
}

}  // namespace rondo::test
