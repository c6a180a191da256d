#include "rondo/format.h"

#include "generator/generator.h"
#include "generator/spaced_text.h"
#include "rondo/edit.h"
#include "rondo/writer.h"
#include "support/files.h"
#include "support/results.h"
#include "support/small_stack.h"
#include "support/writing_invariants.h"
#include "texts.h"

namespace rondo::test {
namespace {

std::string formatted(std::string_view text, const FormatOptions& options = {}) {
    const Document document = parsed(text);
    EXPECT_EQ(fuzz::find_format_violation(document, options), "");
    return text_or_code(format(document, options));
}

void expect_unchanged(std::string_view text, const FormatOptions& options = {}) {
    EXPECT_EQ(formatted(text, options), text);
}

TEST(Format, WhatFitsStaysOnOneLine) {
    EXPECT_EQ(formatted("A ( a :( 1,2, ),b:[ ],c:{ 'x':0x1F } )"),
              "A(a: (1, 2), b: [], c: {'x': 0x1F})\n");
}

TEST(Format, TheWidthCountsCharactersAndTheComma) {
    EXPECT_EQ(formatted("(\né: [\"éé\", B])", {.width = 17}), "(\n    é: [\"éé\", B],\n)\n");
    EXPECT_EQ(formatted("(\né: [\"éé\", B])", {.width = 12, .indent = ""}),
              "(\né: [\n\"éé\",\nB,\n],\n)\n");
    EXPECT_EQ(formatted("(aaaa: 1, b: 2)", {.width = 15}), "(aaaa: 1, b: 2)\n");
    EXPECT_EQ(formatted("(aaaa: 1, b: 2)", {.width = 14, .indent = "\t"}),
              "(\n\taaaa: 1,\n\tb: 2,\n)\n");
}

TEST(Format, WhatItsAuthorSpreadStaysSpread) {
    EXPECT_EQ(formatted("(a: 1,\nb: [\n(c: 2)])"),
              "(\n    a: 1,\n    b: [\n        (c: 2),\n    ],\n)\n");
}

TEST(Format, ShortTuplesAndListsOfNumbersAreJoined) {
    EXPECT_EQ(formatted("(\n1,\n2,\n)"), "(1, 2)\n");
    EXPECT_EQ(formatted("[\n1,\n2.5,\n]"), "[1, 2.5]\n");
    expect_unchanged("[\n    \"a\",\n    B,\n]\n");
    expect_unchanged("[\n    \"sprites/ground.png\",\n    \"sprites/platform.png\",\n]\n");
}

TEST(Format, RowsAreKeptAndNumbersFillTheirLines) {
    EXPECT_EQ(formatted("[1,0,\n0,1]"), "[\n    1, 0,\n    0, 1,\n]\n");
    expect_unchanged("[\n    (0, 0), (0, 1),\n    Wall, Floor, Wall,\n]\n");
    EXPECT_EQ(formatted("[" + times(13, "100,") + "]", {.width = 44}),
              "[\n   " + times(8, " 100,") + "\n   " + times(5, " 100,") + "\n]\n");
}

TEST(Format, WrappersHugTheirLastContainer) {
    expect_unchanged("Some(Grid((\n    a: 1,\n)))\n");
    expect_unchanged("Table(Id(1), [(\n    a: 1,\n)])\n");
    expect_unchanged("Open(kind: Menu([\n    A,\n]))\n");
    EXPECT_EQ(formatted("Db(\"x\", [Alpha, Beta])", {.width = 15}),
              "Db(\"x\", [\n    Alpha,\n    Beta,\n])\n");
    expect_unchanged("Some(Path(\"too long for any line\"))\n", {.width = 10});
}

TEST(Format, CommentsStayBesideWhatTheyDescribe) {
    expect_unchanged(R"(// Licence

#![enable(implicit_some)] // why
/* Block
      art */
( // opening
    // above
    a: (1 /* x */, /* y */ 2), // after

    /* before */ b: /* inside */ 2,
    c: // between
        3,
    d: (
        // nothing yet
    ),
    // last
) // closing
// end
)");
    EXPECT_EQ(formatted("[1 // one\n,2/* two */\n]"), "[\n    1, // one\n    2, /* two */\n]\n");
    EXPECT_EQ(formatted("A /* a */ (b /* b */ : 1)"), "A /* a */ (b: /* b */ 1)\n");
}

TEST(Format, ABlockCommentsInnerLinesMoveWithItsFirst) {
    EXPECT_EQ(formatted("[\n  /* Two\n   * lines\n   */\n  A,\n]"),
              "[\n    /* Two\n     * lines\n     */\n    A,\n]\n");
    EXPECT_EQ(formatted("(\na:1, /* Two\n        lines */\n)"),
              "(\n    a: 1, /* Two\n             lines */\n)\n");
    EXPECT_EQ(formatted("[\n  /* Left\nalone */\n  A,\n]"),
              "[\n    /* Left\nalone */\n    A,\n]\n");
}

TEST(Format, AValueThatACommentPushesDownIsIndented) {
    EXPECT_EQ(formatted("(\n  depth:\n  // odd\n  7,\n  z: 0,\n)"),
              "(\n    depth:\n        // odd\n        7,\n    z: 0,\n)\n");
}

TEST(Format, AContinuedCommentFollowsItsFirstLine) {
    EXPECT_EQ(formatted("(\na:1, // one\n     // more\n// b's\nb:2,\n)"),
              "(\n    a: 1, // one\n          // more\n    // b's\n    b: 2,\n)\n");
    // The next number is indented to its column, and the comment has to stay to the right of it.
    EXPECT_EQ(formatted("[\n1, // a\n         // b\n       2,\n12345678,\n]"),
              "[\n    1, // a\n             // b\n           2,\n    12345678,\n]\n");
}

TEST(Format, ARowKeepsACommentThatIsNoItems) {
    const std::string text = formatted("(\n  x: 1, y: 2, // both\n  z: 3, w: 4,\n)");
    EXPECT_EQ(text, "(\n    x: 1, y: 2, // both\n    z: 3,\n    w: 4,\n)\n");
    const Document document = parsed(text);
    Editor editor(document);
    editor.remove(document.root()["y"]);
    EXPECT_EQ(text_or_code(editor.save()), "(\n    x: 1, // both\n    z: 3,\n    w: 4,\n)\n");
}

TEST(Format, ACommentThatIsNobodysStaysSo) {
    EXPECT_EQ(formatted("[\nA, /* x */]"), "[\n    A,\n    /* x */\n]\n");
    EXPECT_EQ(formatted("[A\n\n, /* x */]"), "[\n    A\n\n    ,\n    /* x */\n]\n");
    expect_unchanged("[\n// x\n\nA]\n", {.compact = true});
    EXPECT_EQ(formatted("[A,\nB /* x */,\n]", {.compact = true}), "[A,B/* x */]\n");
}

TEST(Format, AlignedValuesAndCommentsStayAligned) {
    expect_unchanged(R"({
    "q":      Quit,       // at once
    "<C-up>": Scroll(-1), // a line
    "é":      Edit,

    "漢":     Table(
        wide:    (  1, 20.5),
        tighter: (100,  0.5),
    ),
}
)");
    expect_unchanged("[\n      1,  20,\n    300,   4,\n]\n");
}

TEST(Format, AColumnMovesAsAWhole) {
    EXPECT_EQ(formatted("(\n\ta:\t\t1,\t// x\n\tlonger:\t22,\t// y\n)"),
              "(\n    a:      1,  // x\n    longer: 22, // y\n)\n");
    EXPECT_EQ(formatted("(\na: (1,2,3), // x\nb: 1,       // y\n)"),
              "(\n    a: (1, 2, 3), // x\n    b: 1,         // y\n)\n");
}

TEST(Format, ANumberAfterALeadingCommaDoesNotIndentItsLine) {
    EXPECT_EQ(formatted("[\n    100\n// a\n,     1 /*\n*/\n]"),
              "[\n    100\n    // a\n    , 1, /*\n    */\n]\n");
}

TEST(Format, OnlyWhatItsAuthorAlignedIsAligned) {
    expect_unchanged("(\n    a: 1, // x\n    longer: 22, // y\n)\n");
    EXPECT_EQ(formatted("(\n    a:   1,   // x\n    longer: 22, // y\n)"),
              "(\n    a: 1, // x\n    longer: 22, // y\n)\n");
    EXPECT_EQ(formatted("(\na:   1,\nbcd: 2,\n)", {.compact = true}), "(a:1,bcd:2)\n");
}

TEST(Format, ATableKeepsItsLinesAtAnyWidth) {
    const std::string row = "    (key: \"k\", command: Execute, value: \"a long command line\"),\n";
    expect_unchanged("[\n" + times(3, row) + "]\n", {.width = 50});
    EXPECT_NE(formatted("[\n" + times(2, row) + "]", {.width = 50}).find("(\n"), std::string::npos);
}

TEST(Format, SingleBlankLinesAreKeptBetweenItemsOnly) {
    EXPECT_EQ(formatted("\n\n(\n\na: 1,\n \n\n\nb: 2\n,\nc: 3\n\n)\n\n"),
              "(\n    a: 1,\n\n    b: 2,\n    c: 3,\n)\n");
}

TEST(Format, TheMarkAndTheCommonestLineEndingAreKept) {
    EXPECT_EQ(formatted("\xEF\xBB\xBF(\r\n\ta: \"x\ny\", // c\r\n)\n"),
              "\xEF\xBB\xBF(\r\n    a: \"x\ny\", // c\r\n)\r\n");
    EXPECT_EQ(formatted("(\r\na: \"\r\n\r\n\"\n)\n"), "(\n    a: \"\r\n\r\n\",\n)\n");
    expect_unchanged("1 // ends in CR\r\r\n// second\n");
}

TEST(Format, TheDocumentsOwnIndentCanBeKept) {
    EXPECT_EQ(formatted("(\n\ta: [\n(b: 1)])", {.keep_indent = true}),
              "(\n\ta: [\n\t\t(b: 1),\n\t],\n)\n");
    EXPECT_EQ(formatted("(\na: 1)", {.indent = " ", .keep_indent = true}), "(\n a: 1,\n)\n");
}

TEST(Format, CompactKeepsCommentsAndHeaders) {
    EXPECT_EQ(formatted("#![enable(implicit_some)]\n(\n a: [1, 2,], // c\n\n b: \"x\"/* d */,\n)",
                        {.compact = true}),
              "#![enable(implicit_some)](a:[1,2],// c\nb:\"x\" /* d */)\n");
}

TEST(Format, AnEmptyDocumentOrABadIndentIsAnError) {
    EXPECT_FALSE(format(Document()));
    EXPECT_EQ(text_or_code(format(parsed("1"), {.indent = "x"})), "error: invalid-option");
}

TEST(Format, RealFilesKeepEverything) {
    REQUIRE_SHARED_DATA();
    for (const std::filesystem::path& path : real_utf8_files()) {
        const Document document = parsed(read_file(path));
        EXPECT_EQ(fuzz::find_format_violation(document, {}), "") << path;
        EXPECT_EQ(fuzz::find_format_violation(document, {.compact = true}), "") << path;
    }
}

TEST(Format, GeneratedDocumentsKeepEverything) {
    for (std::uint32_t seed = 0; seed < 500; ++seed) {
        fuzz::Random random(seed);
        const std::string text = fuzz::generate(random, {.comments = seed % 2 == 0}).text;
        const Document document = parsed(text);
        ASSERT_EQ(fuzz::find_format_violation(document, {.width = seed % 101}), "") << text;
        ASSERT_EQ(fuzz::find_format_violation(document, {.compact = true}), "") << text;
        ASSERT_EQ(fuzz::find_copy_violation(document), "") << text;
    }
}

TEST(Format, NoCommentChangesItsOwnerHoweverTheTextIsSpaced) {
    for (std::uint32_t seed = 0; seed < 3000; ++seed) {
        fuzz::Random random(seed);
        const std::string text = fuzz::spaced_text(random);
        const Document document = parsed(text);
        for (const FormatOptions& options :
             {FormatOptions{}, FormatOptions{.compact = true},
              FormatOptions{.width = seed % 48, .indent = seed % 3 == 0 ? "\t" : " "}}) {
            ASSERT_EQ(fuzz::find_format_violation(document, options), "") << text;
        }
    }
}

TEST(Format, DeepNestingNeedsNoStackAndLinearRoom) {
    on_small_stack([] {
        constexpr std::size_t depth = 100'000;
        const Document document =
            parsed(times(depth / 5, "[Some(A(a:(1,{") + "[1,2]" + times(depth / 5, ":1})))]"));
        const Result<Buffer> text = format(document, {.indent = " "});
        ASSERT_OK(text);
        EXPECT_LT(text->size(), depth * 2 * (max_indent_depth + 8));
        EXPECT_TRUE(equal(parsed(text->view()).root(), document.root()));
    });
}

TEST(Format, FailingEachAllocationGivesAnErrorAndNoLeak) {
    expect_clean_failures([](const Allocator& allocator) -> Result<Buffer> {
        const Result<Document> document =
            parse(times(30, "(// c\nb:  1,\ncd: 2,\na:") + "1" + times(30, ")"),
                  {.allocator = allocator});
        return document ? format(*document) : document.error();
    });
}

}  // namespace
}  // namespace rondo::test
