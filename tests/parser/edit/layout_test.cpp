// Where new items go, and what a removed or moved item takes along.
#include <vector>

#include "edited.h"

namespace rondo::test {
namespace {

std::string appended(std::string_view text) { return EDITED(text, e.append(root, 9)); }
std::string with_field(std::string_view text) { return EDITED(text, e.set(root, "z", 9)); }
std::string without(std::string_view text, std::size_t index) {
    return EDITED(text, e.remove(root[index]));
}
std::string reordered(std::string_view text, const std::vector<std::size_t>& order) {
    return EDITED(text, e.reorder(root, order));
}

TEST(Insertion, FollowsTheSpacingOfOneLine) {
    EXPECT_EQ(appended("[1, 2]"), "[1, 2, 9]");
    EXPECT_EQ(appended("[1,2]"), "[1,2,9]");
    EXPECT_EQ(appended("[ 1, ]"), "[ 1, 9, ]");
    EXPECT_EQ(with_field("(a:1)"), "(a:1,z:9)");
    EXPECT_EQ(with_field("{ \"a\": 1 }"), "{ \"a\": 1, \"z\": 9 }");
    EXPECT_EQ(EDITED("[1, 2]", e.insert(root, 0, 8); e.insert(root, 1, 9)), "[8, 1, 9, 2]");
}

TEST(Insertion, FollowsIndentationLineEndingAndTrailingComma) {
    EXPECT_EQ(appended("[\n   1,\n]"), "[\n   1,\n   9,\n]");
    EXPECT_EQ(appended("[\r\n\t1\r\n]"), "[\r\n\t1,\r\n\t9\r\n]");
    EXPECT_EQ(appended("[\n  1, 2,\n  3, 4,\n]"), "[\n  1, 2,\n  3, 4, 9,\n]");
    EXPECT_EQ(with_field("(a: 1,\n b: 2)"), "(a: 1,\n b: 2,\n z: 9)");
    EXPECT_EQ(appended("[(\n  a: 1,\n), (\n  a: 2,\n)]"), "[(\n  a: 1,\n), (\n  a: 2,\n), 9]");
}

TEST(Insertion, TakesNobodysComment) {
    EXPECT_EQ(appended("[\n  1 // one\n]"), "[\n  1, // one\n  9\n]");
    EXPECT_EQ(appended("[1 // one\n]"), "[1, // one\n    9\n]");
    EXPECT_EQ(appended("[1 /* one */]"), "[1 /* one */, 9]");
    EXPECT_EQ(appended("[\n  1,\n  // 2,\n]"), "[\n  1,\n  9,\n  // 2,\n]");
    EXPECT_EQ(EDITED("[ // all\n  // one\n  1,\n]", e.insert(root, 0, 9)),
              "[ // all\n  9,\n  // one\n  1,\n]");
}

TEST(Insertion, FillsEmptyContainers) {
    EXPECT_EQ(appended("[]"), "[9]");
    EXPECT_EQ(appended("()"), "(9)");
    EXPECT_EQ(with_field("Name /* ( */ ()"), "Name /* ( */ (z: 9)");
    EXPECT_EQ(with_field("{ }"), "{ \"z\": 9 }");
    EXPECT_EQ(appended("[\n]"), "[\n    9,\n]");
    EXPECT_EQ(appended("[ // none\n]"), "[ // none\n    9,\n]");
    EXPECT_EQ(appended("[/* none */]"), "[/* none */ 9]");
}

TEST(Insertion, OpensAnEmptyContainerForLongItemsAsTheDocumentWould) {
    EXPECT_EQ(EDITED("(\r\n\ta: []\r\n)", e.append(root["a"], ron("(\n  b: 1\n)"))),
              "(\r\n\ta: [\r\n\t\t(\r\n\t\t\tb: 1\r\n\t\t)\r\n\t]\r\n)");
    const std::string word(80, 'w');
    EXPECT_EQ(EDITED("(\n  a: [],\n)", e.append(root["a"], ron(word))),
              "(\n  a: [\n    " + word + ",\n  ],\n)");
}

TEST(Insertion, ACopyBringsItsOwnComments) {
    const Document other =
        parsed("(\n\t// free\n\n\t// above\n\tb: 2, // beside\n\t// next\n\tc: 3\n)");
    EXPECT_EQ(EDITED("(\n  a: 1\n)", e.insert_copy(root, 1, other.root()["b"])),
              "(\n  a: 1,\n  // above\n  b: 2 // beside\n)");
    EXPECT_EQ(EDITED("(a: 1)", e.insert_copy(root, 1, other.root()["b"])),
              "(a: 1,\n    // above\n    b: 2 // beside\n)");
}

TEST(Removal, KeepsTheSpacingOfOneLine) {
    EXPECT_EQ(without("[1, 2, 3]", 0), "[2, 3]");
    EXPECT_EQ(without("[1, 2, 3]", 1), "[1, 3]");
    EXPECT_EQ(without("[ 1, 2, 3 ]", 2), "[ 1, 2 ]");
    EXPECT_EQ(without("(a: 1, b: 2,)", 1), "(a: 1,)");
    EXPECT_EQ(without("(a: 1,\n b: 2)", 0), "(b: 2)");
    EXPECT_EQ(without("(a: 1,\n b: 2)", 1), "(a: 1)");
}

TEST(Removal, TakesWholeLines) {
    EXPECT_EQ(without("[\r\n  1,\r\n  2\r\n]", 1), "[\r\n  1\r\n]");
    EXPECT_EQ(without("[\n  1,\n\n  2,\n  3,\n]", 1), "[\n  1,\n\n  3,\n]");
    EXPECT_EQ(without("[\n  1,\n\n  2,\n\n  3,\n]", 1), "[\n  1,\n\n  3,\n]");
    EXPECT_EQ(without("[ 1\n, 2\n]", 1), "[ 1\n]");
}

TEST(Removal, ClosesAContainerThatIsLeftEmpty) {
    EXPECT_EQ(without("Name(\n  a: 1, // one\n)", 0), "Name()");
    EXPECT_EQ(without("{ // all\n  1: 2,\n}", 0), "{ // all\n}");
    EXPECT_EQ(without("[ // all\n  1]", 0), "[ // all\n]");
}

TEST(Removal, TakesItsOwnCommentsAndNoOthers) {
    const std::string_view text =
        "(\n  a: 1, // a\n  // free\n\n  // b1\n  /* b2 */\n  b: 2, // b3\n  // c\n  c: 3,\n  // "
        "end\n)";
    EXPECT_EQ(without(text, 1), "(\n  a: 1, // a\n  // free\n\n  // c\n  c: 3,\n  // end\n)");
    EXPECT_EQ(without(text, 2),
              "(\n  a: 1, // a\n  // free\n\n  // b1\n  /* b2 */\n  b: 2, // b3\n  // end\n)");
    EXPECT_EQ(without("[1 /* 1 */, /* 2 */ 2 /* 2 */, /* 3 */ 3]", 1), "[1 /* 1 */, /* 3 */ 3]");
    EXPECT_EQ(without("[\n  1, // one\n  2]", 1), "[\n  1 // one\n]");
}

TEST(Removal, LeavesTheCommentsOfASharedLine) {
    EXPECT_EQ(without("[\n  // row\n  1, 2, // end\n]", 0), "[\n  // row\n  2, // end\n]");
    EXPECT_EQ(without("[\n  // row\n  1, 2, // end\n]", 1), "[\n  // row\n  1, // end\n]");
}

TEST(Reordering, MovesItemsWithTheirCommentsAndLeavesTheRest) {
    EXPECT_EQ(reordered("[1, 2,3]", {2, 0, 1}), "[3, 1,2]");
    EXPECT_EQ(reordered("(\n  // a\n  a: 1,\n\n  // free\n\n  b: 2 // b\n)", {1, 0}),
              "(\n  b: 2, // b\n\n  // free\n\n  // a\n  a: 1\n)");
}

TEST(Reordering, ALineCommentNeverSwallowsWhatFollows) {
    EXPECT_EQ(reordered("[\n  1, // one\n  2, 3]", {1, 0, 2}), "[\n  2,\n  1, // one\n  3]");
    EXPECT_EQ(reordered("[\n  1, // one\n  2]", {1, 0}), "[\n  2,\n  1 // one\n]");
}

}  // namespace
}  // namespace rondo::test
