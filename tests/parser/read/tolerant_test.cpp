// The tree and the errors of a text that may be broken.
#include "generator/generator.h"
#include "generator/mutators.h"
#include "rondo/syntax_tree.h"
#include "support/files.h"
#include "support/results.h"
#include "support/several_typos.h"
#include "support/small_stack.h"
#include "support/syntax_invariants.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

// "LINE:COLUMN CODE" of each error.
std::vector<std::string> all_errors_in(std::string_view text) {
    std::vector<std::string> listed;
    for (const Diagnostic& error : *parse_tolerant(text)->errors()) {
        listed.push_back(std::to_string(error.place.line) + ':' +
                         std::to_string(error.place.column) + ' ' + std::string(error.code));
    }
    return listed;
}

using ErrorList = std::vector<std::string>;

// A value on one line, with `_` for what is missing and `<>` for any brackets.
std::string outline_of(const SyntaxTree& tree, SyntaxNode node) {
    std::string outline(node.field_name());
    if (node.parent().kind() == Kind::structure) outline += '=';
    if (node.kind() == Kind::missing) return outline + '_';
    if (node.kind() < Kind::unit) {
        return outline.append(tree.text().substr(node.span().begin, node.span().size()));
    }
    outline += '<';
    for (SyntaxNode item = node.first_child(); item; item = item.next_sibling()) {
        outline += outline_of(tree, item) + (item.next_sibling() ? " " : "");
    }
    return outline + '>';
}

void expect_outline(std::string_view text, std::string_view outline, std::size_t errors = 1) {
    const Result<SyntaxTree> tree = parse_tolerant(text);
    EXPECT_EQ(outline_of(*tree, tree->root()), outline) << text;
    EXPECT_EQ(tree->error_count(), errors) << text;
}

// The outline of the node at the `|`.
std::string outline_at_cursor(std::string text) {
    const std::size_t cursor = text.find('|');
    const Result<SyntaxTree> tree = parse_tolerant(text.erase(cursor, 1));
    const SyntaxNode node = tree->node_at(static_cast<std::uint32_t>(cursor));
    return node ? outline_of(*tree, node) : "null";
}

// "LINE:COLUMN MESSAGE" of each note of each error.
ErrorList all_notes_in(std::string_view text) {
    ErrorList listed;
    for (const Diagnostic& error : *parse_tolerant(text)->errors()) {
        for (const Note& note : error.notes) {
            listed.push_back(std::to_string(note.place.line) + ':' +
                             std::to_string(note.place.column) + ' ' + note.message);
        }
    }
    return listed;
}

void expect_goal_met(const fuzz::ReportScore& score, std::size_t fewest_typos) {
    EXPECT_GE(score.typos, fewest_typos);
    EXPECT_TRUE(score.meets_goal()) << score.typos << " typos, " << score.reported << " reported, "
                                    << score.errors << " errors";
}

}  // namespace

TEST(TolerantParse, ReportsEachTypoOnce) {
    EXPECT_EQ(all_errors_in("(\n"
                            "    name: \"Bat,\n"
                            "    hp: 5 mp: 8,\n"
                            "    size = (1, 2),\n"
                            "    tags: [\"a\", \"b\"),\n"
                            "    art: \"C:\\Users\",\n"
                            "    speed: 1,5,\n"
                            ")"),
              (ErrorList{"5:13 missing-comma", "3:11 missing-comma", "4:10 equals-for-colon",
                         "5:20 mismatched-bracket", "6:13 path-backslash", "7:13 decimal-comma"}));
}

TEST(TolerantParse, FindsALostBracketBehindAnotherTypoByTheIndentation) {
    EXPECT_EQ(all_errors_in("[\n  1 2,\n  (3, 4,\n  (5, 6),\n  (7, 8),\n]"),
              (ErrorList{"2:5 missing-comma", "3:8 unclosed-bracket"}));
}

TEST(TolerantParse, TakesEachEqualsSignForAColon) {
    EXPECT_EQ(
        all_errors_in("(a = 1, b = [2], c = 3)"),
        (ErrorList{"1:4 equals-for-colon", "1:11 equals-for-colon", "1:20 equals-for-colon"}));
}

TEST(TolerantParse, ListsALostBracketBeforeTheErrorsThatFollowItsPlace) {
    EXPECT_EQ(all_errors_in("[? 1, (2 // caf\xE9"),
              (ErrorList{"1:2 expected-value", "1:9 unclosed-bracket", "1:16 invalid-utf8"}));
}

TEST(TolerantParse, NamesEachCloserOfATextThatIsCutOffOnce) {
    EXPECT_EQ(all_errors_in("(hp: 1, mp: "), ErrorList{"1:13 unclosed-bracket"});
    const std::vector<Diagnostic> errors = *parse_tolerant("(\n  loot: [\n    7,\n")->errors();
    ASSERT_EQ(errors.size(), 2U);
    EXPECT_NE(errors[0].notes.at(0).message.find("`]`"), std::string::npos);
    EXPECT_EQ(errors[1].message, "a `)` seems to be missing here");
}

TEST(TolerantParse, GivesOneErrorForAConflictOrAWrongEncoding) {
    EXPECT_EQ(all_errors_in("[\n<<<<<<< ours\n  (1,\n=======\n  (2,\n>>>>>>> theirs\n  3),\n]"),
              ErrorList{"2:1 conflict-marker"});
    EXPECT_EQ(all_errors_in(std::string("\xFF\xFE[\0001\0]\0", 8)),
              ErrorList{"1:1 wrong-encoding"});
}

TEST(TolerantParse, CountsTheErrorsPastTheLimit) {
    const Result<SyntaxTree> tree =
        parse_tolerant("[\n  1 1,\n  2 2,\n  3 3,\n]", {.file = "a.ron"});
    EXPECT_EQ(tree->error_count(), 3U);
    const std::vector<Diagnostic> errors = *tree->errors(2);
    ASSERT_EQ(errors.size(), 2U);
    EXPECT_EQ(errors[1].place.file, "a.ron");
    EXPECT_TRUE(tree->errors(0)->empty());
}

TEST(TolerantParse, FindsTheNodeAtAnOffsetAndItsParent) {
    const std::string text = "Bat(hp: 5 mp: 8, art: , tags: [\"a\", Fly(";
    const Result<SyntaxTree> tree = parse_tolerant(text);
    const auto node_at = [&](const char* part) {
        return tree->node_at(static_cast<std::uint32_t>(text.find(part)));
    };
    EXPECT_EQ(node_at("8").field_name(), "mp");
    EXPECT_EQ(node_at("mp").kind(), Kind::integer);
    EXPECT_EQ(node_at("8").parent().name(), "Bat");
    EXPECT_EQ(node_at("art").field_name(), "art");
    EXPECT_EQ(node_at("art").kind(), Kind::missing);
    EXPECT_EQ(node_at("Fly").parent().field_name(), "tags");
    EXPECT_EQ(node_at("\"a\"").next_sibling().name(), "Fly");
    EXPECT_FALSE(tree->root().parent());
    EXPECT_FALSE(tree->node_at(1'000).parent().first_child().next_sibling());
}

TEST(TolerantParse, KeepsAFieldWhoseValueIsStillToBeTyped) {
    for (const char* text : {"(hp: )", "(hp: , mp: )", "[(hp: ), 1]", "(hp: "}) {
        const Result<SyntaxTree> tree = parse_tolerant(text);
        EXPECT_EQ(tree->node_at(2).field_name(), "hp") << text;
        EXPECT_EQ(tree->node_at(2).parent().kind(), Kind::structure) << text;
    }
}

TEST(TolerantParse, KeepsTheFieldAfterOneThatIsHalfTyped) {
    const std::pair<std::string, std::string> lines[] = {
        {"hp", "_"},      {"hp:", "_"},         {"hp: // c", "_"},    {"hp: -", "_"},
        {"hp: .", "_"},   {"hp: 'a", "_"},      {"hp: \"Ca", "\"Ca"}, {"hp: 1..=", "1..="},
        {"hp: Ba", "Ba"}, {"hp: Some", "Some"}, {"hp: Bat(", "<>"},   {"hp: [1, ", "<1>"}};
    for (const auto& [line, value] : lines) {
        expect_outline("(\n " + line + "\n mp: 8,\n)", "<hp=" + value + " mp=8>");
        expect_outline("(\n a: 1,\n " + line + "\n mp: (8),\n)", "<a=1 hp=" + value + " mp=<8>>");
    }
    expect_outline("(hp:\n mp: 8)", "<hp=_ mp=8>");
    expect_outline("(\n a:\n b:\n c:\n d: Up,\n)", "<a=_ b=_ c=_ d=Up>", 3);
    expect_outline("(\n hp: (a:\n mp: 8,\n)", "<hp=<a=_> mp=8>", 2);
    expect_outline("(hp: 5, na)", "<hp=5 na=_>");
}

TEST(TolerantParse, KeepsTheEntryAfterOneThatIsHalfTyped) {
    expect_outline("{\n \"a\":\n \"b\": 8,\n}", R"(<"a" _ "b" 8>)");
    expect_outline("{\n 1: 2,\n 3\n 4: 5,\n}", "<1 2 3 _ 4 5>");
    expect_outline("{\n (1, 2):\n (3, 4): 5,\n}", "<<1 2> _ <3 4> 5>");
}

TEST(TolerantParse, KeepsAValueOnTheLineAfterItsName) {
    expect_outline("(\n a:\n Up,\n b: 1 c: 2,\n)", "<a=Up b=1 c=2>");
    expect_outline("(\n a:\n  b: 1,\n ),\n c: 2,\n)", "<a=<b=1> c=2>");
}

TEST(TolerantParse, GivesNoNameToAFieldThatHasNone) {
    expect_outline("(\n a: 1,\n : 3,\n)", "<a=1 =3>");
    expect_outline("(a: 1, \"b\": 3)", "<a=1 =3>");
    expect_outline("{\n 1: 2,\n : 3,\n}", "<1 2 _ 3>");
}

TEST(TolerantParse, PointsAtTheColonThatHasNoValue) {
    EXPECT_EQ(all_notes_in("(\n hp: // c\n mp: 8,\n)"), ErrorList{"2:5 is a value missing here?"});
    EXPECT_EQ(all_notes_in("{\n 1:\n (2, 3): 8,\n}"), ErrorList{"2:4 is a value missing here?"});
    EXPECT_EQ(all_notes_in("(\n hp:\n 5, mp: 8: 9,\n)"), ErrorList{});
    EXPECT_EQ(all_errors_in("(\n a: 1 b: 2,\n hp:\n mp: 8,\n)"),
              (ErrorList{"2:7 missing-comma", "3:5 expected-value"}));
}

TEST(TolerantParse, FindsTheNodeAtACursor) {
    EXPECT_EQ(outline_at_cursor("(hp: Ba|"), "hp=Ba");
    EXPECT_EQ(outline_at_cursor("(hp: Ba|, mp: 8)"), "hp=Ba");
    EXPECT_EQ(outline_at_cursor("(hp:|"), "hp=_");
    EXPECT_EQ(outline_at_cursor("(hp: |"), "hp=_");
    EXPECT_EQ(outline_at_cursor("(hp: |,)"), "hp=_");
    EXPECT_EQ(outline_at_cursor("(\n hp: |\n mp: 8,\n)"), "hp=_");
    EXPECT_EQ(outline_at_cursor("(\n hp:\n |mp: 8,\n)"), "mp=8");
    EXPECT_EQ(outline_at_cursor("(\n hp: 5,\n na|\n mp: 8,\n)"), "na=_");
    EXPECT_EQ(outline_at_cursor("(a: (b: [1, |"), "b=<1>");
    EXPECT_EQ(outline_at_cursor("(\n a: [1, |\n b: 2,\n)"), "a=<1>");
    EXPECT_EQ(outline_at_cursor("(a: 1,| b: 2)"), "<a=1 b=2>");
    EXPECT_EQ(outline_at_cursor("[[1]|]"), "<1>");
    EXPECT_EQ(outline_at_cursor("[1] |"), "null");
}

TEST(TolerantParse, TakesADotForTheCommaThatWasMeant) {
    for (const std::string value : {"Up", "true", "1.5", "\"a\""}) {
        expect_outline("{\n 1: " + value + ".\n 2: 3,\n}", "<1 " + value + " 2 3>");
    }
    EXPECT_EQ(
        all_notes_in("[\n Up.\n Down.\n hero.png,\n]"),
        (ErrorList{"2:4 is this `.` meant to be a `,`?", "3:6 is this `.` meant to be a `,`?"}));
}

TEST(TolerantParse, CallsNoBracketOpenThatIsClosed) {
    EXPECT_EQ(all_notes_in("(a: 1,, b: 2,,)"), ErrorList{});
    EXPECT_EQ(all_notes_in("(\n name: \"Ca\n b: 1,\n)"), ErrorList{});
    EXPECT_EQ(all_notes_in("[a: 1]"), ErrorList{"1:1 this `[` opens it"});
}

TEST(TolerantParse, TakesTextInSingleQuotesAsOneError) {
    EXPECT_EQ(all_errors_in("[1 2,\n'a cave, dark and wet']"),
              (ErrorList{"1:4 missing-comma", "2:3 invalid-character"}));
}

TEST(TolerantParse, TakesAWordThatCannotStartANameAsOneToken) {
    const Result<SyntaxTree> tree = parse_tolerant("٤٢");
    ASSERT_EQ(tree->tokens().size(), 1U);
    EXPECT_EQ(tree->tokens()[0].kind, SyntaxTokenKind::invalid);
}

TEST(TolerantParse, AsksOnceForTheColonBeforeLinesOfOtherText) {
    const std::vector<Diagnostic> errors = *parse_tolerant("(a: 1, b\n?\n?\n?\n: 2)")->errors();
    ASSERT_GE(errors.size(), 2U);
    EXPECT_FALSE(errors[0].notes.empty());
    EXPECT_TRUE(errors[1].notes.empty());
}

TEST(TolerantParse, NeedsNoStackForDepth) {
    on_small_stack([] {
        const Result<SyntaxTree> tree = parse_tolerant(std::string(100'000, '['));
        EXPECT_EQ(tree->node_at(99'999).parent().id(), 99'998U);
        EXPECT_EQ(tree->error_count(), 2U);
        EXPECT_EQ(tree->errors()->back().message,
                  "a `]` seems to be missing here, and 99998 more after it");
    });
}

TEST(TolerantParse, RefusesATextPastTheSizeLimit) {
    EXPECT_EQ(parse_tolerant("[1 2]", {.max_size = 4}).error().code, "too-large");
}

TEST(TolerantParse, FailingEachAllocationInTurnGivesAnErrorAndNoLeak) {
    std::string text = "#![type = \"\\t\" /**/] [\n";
    for (int line = 0; line < 20; ++line) text += "  (a 1..2, b: [\"\\q\"), c: x\",\n";
    const std::size_t error_count = parse_tolerant(text)->error_count();
    for (std::size_t call = 0;; ++call) {
        TestAllocator memory{.fail_at = call};
        {
            const auto tree = parse_tolerant(text, {.file = "a", .allocator = memory.allocator()});
            EXPECT_EQ(tree.error().code, memory.has_failed() ? "out-of-memory" : "") << call;
            EXPECT_EQ(tree->error_count(), memory.has_failed() ? 0 : error_count);
        }
        EXPECT_EQ(memory.live_bytes, 0U);
        if (memory.has_failed()) continue;
        EXPECT_GT(call, 20U);
        break;
    }
}

TEST(TolerantParse, AgreesWithTheStrictParserOnSoundAndBrokenTexts) {
    fuzz::Random random(7);
    for (int round = 0; round < 500; ++round) {
        std::string text = round % 4 == 0 ? fuzz::token_soup(random) : fuzz::generate(random).text;
        for (int change = 0; change < 4; ++change) {
            ASSERT_EQ(fuzz::find_tolerant_violation(text), "") << printable(text);
            fuzz::mutate(random, text);
        }
    }
}

TEST(TolerantParse, ReportsFiveTyposInTheExamples) {
    fuzz::Random random(14);
    fuzz::ReportScores scores;
    for (const char* path : {"settings/settings.ron", "platformer/molds/bat.mold",
                             "platformer/levels/cave.level", "platformer/levels/tower.level"}) {
        const Document document = parsed(read_file(source_path("examples") / path));
        fuzz::score_five_typos(document, random, 50, scores);
    }
    expect_goal_met(scores.total(), 900);
}

TEST(TolerantParse, ReportsFiveTyposInRealFiles) {
    REQUIRE_SHARED_DATA();
    fuzz::Random random(14);
    fuzz::ReportScores scores;
    for (const auto& path : valid_ron_files()) {
        const Result<Document> document = parse(read_file(path));
        if (document->text().size() > 20'000 || !document) continue;
        fuzz::score_five_typos(*document, random, 2, scores);
    }
    expect_goal_met(scores.total(), 2'000);
}

}  // namespace rondo::test
