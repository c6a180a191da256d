#include "rondo/compare.h"

#include "generator/branch_edits.h"
#include "generator/generator.h"
#include "support/conflict_markers.h"
#include "support/nothing_dropped.h"
#include "support/results.h"
#include "support/small_stack.h"

namespace rondo::test {
namespace {

Merged merge_three(std::string_view base, std::string_view ours, std::string_view theirs,
                   const MergeOptions& options = {}) {
    Result<Merged> result =
        merge_ron(base.empty() ? Document() : parsed(base), parsed(ours), parsed(theirs), options);
    EXPECT_OK(result);
    return *std::move(result);
}

// The text, or the codes of the conflicts.
std::string outcome(std::string_view base, std::string_view ours, std::string_view theirs) {
    const Merged merged = merge_three(base, ours, theirs);
    std::string codes;
    for (const Diagnostic& conflict : merged.conflicts) codes += conflict.code;
    for (const bool side : {true, false}) {
        EXPECT_OK(parse(fuzz::resolve_conflicts(merged.text, [&] { return side; })));
    }
    return codes.empty() ? merged.text : codes;
}

void expect_either_way(std::string_view base, std::string_view ours, std::string_view theirs,
                       std::string_view expected) {
    EXPECT_EQ(outcome(base, ours, theirs), expected);
    EXPECT_EQ(outcome(base, theirs, ours), expected);
}

constexpr std::string_view twice = "conflict-changed-twice";
constexpr std::string_view deleted = "conflict-deleted-and-edited";

TEST(MergeRon, StructsAndMapsMergeByKeyAtAnyDepth) {
    expect_either_way("(t: (p: (x: 0, y: 0), s: 1))", "(t: (p: (x: 5, y: 0), s: 1))",
                      "(t: (p: (x: 0, y: 7), s: 2))", "(t: (p: (x: 5, y: 7), s: 2))");
    expect_either_way("{(a: 1, b: 2): (x: 0), 0x10: 1}", "{(b: 2, a: 1): (x: 0), 16: 2}",
                      "{(a: 1, b: 2): (x: 3), 0x10: 1}", "{(b: 2, a: 1): (x: 3), 16: 2}");
    expect_either_way(R"({Up: 1, "Up": 1})", R"({Up: 2, "Up": 1})", R"({Up: 1, "Up": 3})",
                      R"({Up: 2, "Up": 3})");
    expect_either_way("(a: (x: 1))", "(a: ())", "(a: (x: 1, y: 2))", "(a: (y: 2))");
    expect_either_way("(a: (x: 1))", "()", "(a: (x: 2))", deleted);
    expect_either_way("()", "(a: (x: 1))", "(a: (y: 1))", twice);
}

TEST(MergeRon, SomeAndVariantsOfOneNameAreLookedThrough) {
    expect_either_way("Some(A((x: 0, y: 0)))", "Some(A((x: 1, y: 0)))", "Some(A((x: 0, y: 2)))",
                      "Some(A((x: 1, y: 2)))");
    expect_either_way("(a: Some((x: 0)))", "(a: (x: 0))", "(a: Some((x: 2)))", "(a: (x: 2))");
    expect_either_way("(x: 0)", "Point(x: 0)", "(x: 2)", "Point(x: 2)");
    expect_either_way("A(x: 0, y: 0)", "B(x: 0, y: 0)", "A(x: 0, y: 2)", twice);
    expect_either_way("(a: None)", "(a: Some((x: 1)))", "(a: Some((y: 1)))", twice);
}

TEST(MergeRon, OnlyAnUnnamedTupleOfNumbersOnOneLineIsOneValue) {
    expect_either_way("(0, 0.5)", "(1, 0.5)", "(0, 2.5)", twice);
    expect_either_way("Rgb(0, 0)", "Rgb(1, 0)", "Rgb(0, 2)", "Rgb(1, 2)");
    expect_either_way("(0,\n0)", "(1,\n0)", "(0,\n2)", "(1,\n2)");
    expect_either_way("(a, 0)", "(b, 0)", "(a, 2)", "(b, 2)");
    expect_either_way("(a, 0)", "(b, 0)", "(a, 0, 1)", twice);
}

TEST(MergeRon, BothSidesNewItemsStayAndTheSameInsertionCountsOnce) {
    EXPECT_EQ(outcome("[a]", "[a, b]", "[a, c]"), "[a, b, c]");
    EXPECT_EQ(outcome("[a]", "[a, x, b]", "[a, x, c]"), "[a, x, b, c]");
    EXPECT_EQ(outcome("[a]", "[x, a]", "[a, x]"), "[x, a]");
    EXPECT_EQ(outcome("", "[a, b]", "[a, c]"), "[a, b, c]");
    expect_either_way("[0, a, b]", "[0, 0, a, b]", "[0, a, b, 0]", "[0, 0, a, b, 0]");
    expect_either_way("[]", "[(id: 1, x: 1)]", "[(id: 1, x: 2)]", "conflict-added-twice");
}

TEST(MergeRon, ItemsMatchByEqualityThenByIdentityThenByPosition) {
    expect_either_way("[a, (x: 1), c]", "[(x: 1), c, a]", "[a, (x: 2), c]", "[(x: 2), c, a]");
    expect_either_way(
        "[(id: 1, x: 0, y: 0), (id: 2, x: 0, y: 0)]", "[(id: 2, x: 5, y: 0), (id: 1, x: 6, y: 0)]",
        "[(id: 1, x: 0, y: 7), (id: 2, x: 0, y: 0)]", "[(id: 2, x: 5, y: 0), (id: 1, x: 6, y: 7)]");
    expect_either_way(R"([("a", 0, 0), ("b", 0, 0)])", R"([("b", 1, 0), ("a", 2, 0)])",
                      R"([("a", 0, 3), ("b", 0, 0)])", R"([("b", 1, 0), ("a", 2, 3)])");
    expect_either_way("[(x: 1, y: 1, z: 1), (x: 2, y: 2, z: 2)]", "[(x: 9, y: 2, z: 2)]",
                      "[(x: 1, y: 1, z: 1), (x: 2, y: 2, z: 7)]", "[(x: 9, y: 2, z: 7)]");
    expect_either_way("[1, 2]", "[5, 2]", "[6, 2]", twice);
    expect_either_way("[1, 2]", "[2]", "[6, 2]", deleted);
}

TEST(MergeRon, AnItemThatWasReplacedTakesNoEditOfTheOldOne) {
    expect_either_way("[(name: orc, hp: 1, speed: 1)]", "[(name: elf, hp: 9, speed: 1)]",
                      "[(name: orc, hp: 1, speed: 2)]", deleted);
}

TEST(MergeRon, TheCellsOfAGridStayInPlace) {
    expect_either_way("[0, 0, 0, 0]", "[1, 0, 0, 0]", "[0, 0, 0, 2]", "[1, 0, 0, 2]");
    expect_either_way("[0, 1, 0, 0, 0]", "[0, 0, 1, 0, 0]", "[0, 1, 0, 5, 0]", "[0, 0, 1, 5, 0]");
    expect_either_way("[0, 1, 0, 0]", "[0, 0, 1, 0]", "[0, 1, 5, 0]", twice);
}

TEST(MergeRon, TheNumbersOfAVectorOrAShiftedRowKeepTheirPlaces) {
    expect_either_way("[16, 32]", "[32, 64]", "[16, 48]", twice);
    expect_either_way("[10, 20]", "[20, 30]", "[5, 10]", std::string(twice).append(twice));
    expect_either_way("[1, 0, 1, 0, 1, 0, 0, 0, 0, 1]", "[0, 1, 0, 1, 0, 1, 0, 0, 0, 0]",
                      "[1, 0, 1, 0, 1, 0, 0, 7, 0, 1]", "[0, 1, 0, 1, 0, 1, 0, 7, 0, 0]");
    expect_either_way("[1, 2, 3]", "[3, 1, 2]", "[1, 5, 3]", "[3, 1, 5]");
}

TEST(MergeRon, AnEditFollowsItsRowThroughATableThatWasChangedThroughout) {
    // Rows `first` to 99, on one line so that no merge by line settles it.
    const auto table = [](int first, int cost, int marked_row) {
        std::string text = "[";
        for (int row = first; row < 100; ++row) {
            text += "(level: " + std::to_string(row) + ", cost: " + std::to_string(cost) +
                    (row == marked_row ? ", rare: true), " : ", rare: false), ");
        }
        return text + "]";
    };
    expect_either_way(table(1, 5, -1), table(0, 6, -1), table(1, 5, 50), table(0, 6, 50));
    expect_either_way("[(level: 1, xp: 10, hp: 5), (level: 2, xp: 20, hp: 5)]",
                      "[(level: 2, xp: 21, hp: 5), (level: 1, xp: 11, hp: 5)]",
                      "[(level: 1, xp: 10, hp: 9), (level: 2, xp: 20, hp: 5)]",
                      "[(level: 2, xp: 21, hp: 5), (level: 1, xp: 11, hp: 9)]");
}

TEST(MergeRon, VariantsOfDifferentNamesIdentifyItems) {
    expect_either_way("[Health(now: 1, most: 1), Speed(now: 1, most: 1)]",
                      "[Speed(now: 2, most: 1), Health(now: 3, most: 1)]",
                      "[Health(now: 1, most: 9), Speed(now: 1, most: 1)]",
                      "[Speed(now: 2, most: 1), Health(now: 3, most: 9)]");
}

TEST(MergeRon, AnotherIdIsAnotherItemButAnotherNameIsNot) {
    expect_either_way("[(id: 1, a: 0, b: 0)]", "[(id: 2, a: 0, b: 0)]", "[(id: 1, a: 0, b: 5)]",
                      deleted);
    expect_either_way("[(name: x, a: 0, b: 0)]", "[(name: y, a: 0, b: 0)]",
                      "[(name: x, a: 0, b: 5)]", "[(name: y, a: 0, b: 5)]");
    expect_either_way("[(name: x, a: 0, b: 0)]", "[(name: y, a: 0, b: 0)]",
                      "[(name: x, a: 0, b: 0), (name: y, a: 7, b: 7)]", "conflict-added-twice");
}

TEST(MergeRon, MovesCombineUnlessOneWouldBeLost) {
    expect_either_way("[a, b, c, d, e]", "[b, a, c, d, e]", "[a, b, c, e, d]", "[b, a, c, e, d]");
    expect_either_way("[a, b, c, d, e]", "[b, c, a, d, e]", "[b, c, d, e, a]", twice);
}

TEST(MergeRon, ASideThatWasOnlyReformattedMergesWithAnyEdit) {
    expect_either_way("// Top\n(a:0x1,b:[1,2],c:r\"x\")",
                      "// Top\n\n(\n  a: 1,\n  b: [1, 2],\n  c: \"x\",\n)\n",
                      "// Head\n(a:2,b:[2])", "// Head\n(\n  a: 2,\n  b: [2],\n)\n");
}

TEST(MergeRon, ADeletedCommentGoesEvenBesideANewOne) {
    expect_either_way("(\n  // old\n  a: 1,\n)", "(\n  a: 1,\n)",
                      "(\n  // old\n  // new\n  a: 1,\n)", "(\n  // new\n  a: 1,\n)");
    expect_either_way("// old\n1", "1", "// old\n// new\n1", "// new\n1");
}

TEST(MergeRon, WhatGitMergesIsMergedAlike) {
    expect_either_way("(old: (\n a: 0,\n b: 0,\n))", "(new: (\n a: 0,\n b: 0,\n))",
                      "(old: (\n a: 0,\n b: 1,\n))", "(new: (\n a: 0,\n b: 1,\n))");
    expect_either_way("\"a\nb\nc\"", "\"x\nb\nc\"", "\"a\nb\ny\"", "\"x\nb\ny\"");
}

TEST(MergeRon, GitsResultIsNotTakenIfItIsNoRonOrHasANewDuplicate) {
    expect_either_way("(\n a: 0,\n)", "(\n x: 1,\n a: 0,\n)", "(\n a: 0,\n x: 2,\n)", twice);
    EXPECT_EQ(outcome("[\n a,\n\n]", "[\n a\n\n]", "[\n a,\n\n b,\n]"), "[\n a,\n\n b\n]");
}

TEST(MergeRon, ADeletionThatGitWouldUndoIsAConflictWithAName) {
    const std::string_view base = "(\n a: 0,\n b: 0,\n c: 0,\n)";
    const std::string_view moved = "(\n b: 0,\n c: 0,\n a: 0,\n)";
    const std::string_view without = "(\n b: 0,\n c: 0,\n)";
    expect_either_way(base, moved, without, "conflict-moved-and-changed");
    EXPECT_EQ(merge_three(base, moved, without, {OnConflict::take_ours}).text, without);
}

TEST(MergeRon, MarkersGoAroundTheSmallestEntryAndFollowTheOptions) {
    const auto merged = [](const MergeOptions& options) {
        return merge_three("(a: (x: Some(0), y: 0))", "(a: (x: Some(1), y: 0))",
                           "(a: (x: Some(2), y: 3))", options);
    };
    EXPECT_EQ(merged({OnConflict::mark_with_base, 3, "main", "root", "a\nb"}).text,
              "(a: (\n<<< main\n    x: Some(1),\n||| root\n    x: Some(0),\n===\n    x: Some(2),\n"
              ">>> a\\nb\n    y: 3))");
    EXPECT_EQ(merged({}).conflicts.at(0).message, "`a.x` was changed on both sides, differently");
    EXPECT_EQ(merged({OnConflict::take_ours}).text, "(a: (x: Some(1), y: 3))");
    EXPECT_EQ(merged({OnConflict::take_theirs}).text, "(a: (x: Some(2), y: 3))");
    EXPECT_TRUE(merged({OnConflict::take_theirs}).conflicts.empty());
    EXPECT_EQ(merge_three("0\n", "1\n", "2\n").text,
              "<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n");
}

std::string nested(std::string_view open, std::string_view middle, std::string_view close) {
    std::string text;
    for (int i = 0; i < 100'000; ++i) text += open;
    text += middle;
    for (int i = 0; i < 100'000; ++i) text += close;
    return text;
}

TEST(MergeRon, AnyDepthNeedsNoStack) {
    on_small_stack([] {
        for (const auto& [open, close] : {std::pair{"[", "]"}, {"(a:", ")"}, {"Some(A(", "))"}}) {
            const auto text = [&, open = open, close = close](std::string_view middle) {
                return nested(open, middle, close);
            };
            EXPECT_TRUE(merge_three(text("[0, 0]"), text("[1, 0]"), text("[0, 2]")).text ==
                        text("[1, 2]"));
        }
        const Document before = parsed(nested("{0:", "1", "}"));
        const Document after = parsed(nested("{0:", "2", "}"));
        const std::vector<ValueDifference> differences = *diff_ron(before, after);
        ASSERT_EQ(differences.size(), 1U);
        EXPECT_LT(differences[0].path_after.size(), 5000U);
    });
}

TEST(MergeRon, RowsThatDifferOnlyInASignAreTwoRows) {
    expect_either_way("[(p: 0, r: 0), (p: 21, r: 0), (p: -21, r: 0)]",
                      "[(p: 0, r: 0), (p: 21, r: 5), (p: -21, r: 0)]",
                      "[(p: 21, r: 0), (p: -21, r: 0, s: 1)]",
                      "[(p: 21, r: 5), (p: -21, r: 0, s: 1)]");
}

TEST(MergeRon, RowsThatDifferInOneBitOfAnIntegerAreTwoRows) {
    for (int digits = 0; digits < 32; ++digits) {
        const std::string row = "(p: 0x8" + std::string(static_cast<std::size_t>(digits), '0');
        expect_either_way("[(p: 1, r: 0), (p: 0, r: 0), " + row + ", r: 0)]",
                          "[(p: 1, r: 0), (p: 0, r: 5), " + row + ", r: 0)]",
                          "[(p: 0, r: 0), " + row + ", r: 0, s: 1)]",
                          "[(p: 0, r: 5), " + row + ", r: 0, s: 1)]");
    }
}

TEST(MergeRon, WhiteSpaceAtTheEndOfALineJoinsNoComment) {
    EXPECT_EQ(outcome("( \n// a\n)", "( \n// b\n)", "( \n// c\n)"), "( \n// b\n// c\n)");
    EXPECT_EQ(outcome("[\n1, \n]", "[\n1, // b\n]", "[\n1, \n2, \n]"), "[\n1, // b\n2,\n]");
}

TEST(MergeRon, ALineCommentStillEndsWhenTheCommentAfterItIsDeleted) {
    expect_either_way("[\n/* a */1,\n]", "[\n// b\n/* a */1,\n]", "[\n1,\n]", "[\n// b\n1,\n]");
    EXPECT_EQ(outcome("(x: /* a */1)", "(x: // b\n/* a */1)", "(x: 1)"), "(x: // b\n1)");
}

TEST(MergeRon, OnlyAListThatHadEqualItemsIsTakenForAGrid) {
    expect_either_way("[a, b, c, d, e, f]", "[f, a, b, c, e, e]", "[a, x, c, d, e, f]",
                      "[f, a, x, c, e, e]");
}

TEST(MergeRon, NothingIsDroppedFromEditsToGeneratedTexts) {
    int clean = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        fuzz::Random random(seed);
        const Document base = parsed(fuzz::generate(random).text);
        const auto branch = [&] {
            const auto means = random.one_in(3) ? fuzz::EditedBy::typing : fuzz::EditedBy::editor;
            return parsed(fuzz::edit_branch(random, base.text(), means, SIZE_MAX));
        };
        const Document ours = branch();
        const Document theirs = branch();
        const Result<Merged> merged = merge_ron(base, ours, theirs);
        if (merged.error().code == "merge-needs-extension") continue;
        ASSERT_OK(merged);
        ASSERT_EQ(fuzz::find_dropped_change({base, ours, theirs}, *merged), "")
            << seed << '\n'
            << base.text() << "\n$\n"
            << ours.text() << "\n$\n"
            << theirs.text();
        clean += merged->conflicts.empty() ? 1 : 0;
    }
    // Markers around everything would keep the law too.
    EXPECT_GT(clean, 150);
}

TEST(MergeRon, TheCheckOfTheLawCanFail) {
    const Document base = parsed("(a: 0, b: [x], c: 0)");
    const Document ours = parsed("(a: 1, b: [], c: 0)");
    const Document theirs = parsed("(a: 0, b: [x]) // new");
    const auto loss = [&](const char* merged) {
        return fuzz::find_dropped_value({base, ours, theirs}, merged);
    };
    EXPECT_EQ(loss("(a: 1, b: []) // new"), "");
    for (const char* wrong : {"(a: 0, b: []) // new", "(a: 1, b: [x]) // new", "(a: 1, b: [])",
                              "(a: 1, b: [], c: 0) // new", "(a: 1, b: [y]) // new"}) {
        EXPECT_NE(loss(wrong), "") << wrong;
    }
}

}  // namespace
}  // namespace rondo::test
