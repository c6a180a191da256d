// How edits combine, and which are refused.
#include <vector>

#include "edited.h"

namespace rondo::test {
namespace {

using Order = std::vector<std::size_t>;

TEST(Combining, TheLaterOfTwoEditsWins) {
    EXPECT_EQ(EDITED("[0]", e.set(root[0], 1); e.set(root[0], 2)), "[2]");
    EXPECT_EQ(EDITED("(a: 0)", e.rename(root[0], "b"); e.rename(root[0], "c")), "(c: 0)");
    EXPECT_EQ(EDITED("[0, 1]", e.reorder(root, Order{1, 0}); e.reorder(root, Order{0, 1})),
              "[0, 1]");
    EXPECT_EQ(EDITED("()", e.set(root, "a", 1); e.set(root, "b", 2); e.set(root, "a", 3)),
              "(a: 3, b: 2)");
    EXPECT_EQ(EDITED("{}", e.set(root, 16, 1); e.set(root, ron("0x10"), 2)), "{0x10: 2}");
    EXPECT_EQ(EDITED("[0, 1]", e.set(root[0], 5); e.remove(root[0])), "[1]");
    EXPECT_EQ(EDITED("(a: 0, b: 1)", e.remove(root["a"]); e.set(root, "a", 5)), "(a: 5, b: 1)");
}

TEST(Combining, ReplacingOrRemovingDiscardsEarlierEditsInside) {
    EXPECT_EQ(EDITED("[[0]]", e.set(root[0][0], 1); e.append(root[0], 2); e.set(root[0], 3)),
              "[3]");
    EXPECT_EQ(EDITED("[[0]]", e.set(root[0][0], 1); e.remove(root[0])), "[]");
    EXPECT_EQ(EDITED("[[0]]", e.remove(root[0]); e.remove(root[0][0]); e.remove(root[0])), "[]");
}

TEST(Combining, ALaterEditInsideIsAConflict) {
    const std::string conflict = "error: edit-conflict";
    EXPECT_EQ(EDITED("[[0]]", e.remove(root[0]); e.set(root[0][0], 1)), conflict);
    EXPECT_EQ(EDITED("[[0]]", e.set(root[0], 1); e.append(root[0], 1)), conflict);
    EXPECT_EQ(EDITED("[[0]]", e.set(root, 1); e.remove(root[0][0])), conflict);
    EXPECT_EQ(EDITED("(a: 0)", e.remove(root[0]); e.rename(root[0], "b")), conflict);
    EXPECT_EQ(EDITED("()", e.append(root, 1); e.set(root, "a", 1)), conflict);
}

TEST(Combining, InsertionsKeepTheirPlaceBesideRemovedItems) {
    EXPECT_EQ(
        EDITED("[\n  0, // zero\n  1\n]", e.insert(root, 1, 7); e.remove(root[0]);
               e.insert(root, 2, 8); e.append(root, 9); e.remove(root[1]); e.insert(root, 0, 6)),
        "[\n  6,\n  7,\n  8,\n  9\n]");
}

TEST(Combining, EditsInsideMoveWithAReorderedItem) {
    EXPECT_EQ(
        EDITED("(a: [0], b: 1, c: 2)", e.append(root["a"], 5); e.reorder(root, Order{2, 1, 0});
               e.remove(root["b"]); e.rename(root["c"], "d"); e.insert(root, 1, "e", 3)),
        "(d: 2, e: 3, a: [0, 5])");
}

TEST(Combining, AMapKeyCanBeReplacedEditedOrRemovedBy) {
    const auto key = [](const Value& map) { return (*map.entries().begin()).key; };
    EXPECT_EQ(EDITED("{(1, 2): 3}", e.set(key(root), "k"); e.set(root[0], 4)), "{\"k\": 4}");
    EXPECT_EQ(EDITED("{(1, 2): 3}", e.rename(root[0], ron("Up"))), "{Up: 3}");
    EXPECT_EQ(EDITED("{(1, 2): 3}", e.remove(key(root)[0])), "{(2): 3}");
    EXPECT_EQ(EDITED("{(1, 2): 3, 4: 5}", e.remove(key(root))), "{4: 5}");
    EXPECT_EQ(EDITED("{(1, 2): 3}", e.rename(root[0], 1); e.set(key(root)[0], 4)),
              "error: edit-conflict");
}

TEST(Combining, NoEditMakesADuplicateKey) {
    const std::string duplicate = "error: duplicate-key";
    EXPECT_EQ(EDITED("(a: 0)", e.insert(root, 0, "a", 1)), duplicate);
    EXPECT_EQ(EDITED("(r#a: 0, b: 1)", e.rename(root["b"], "a")), duplicate);
    EXPECT_EQ(EDITED("{[0x1]: 0}", e.insert(root, 0, ron("[\n1]"), 1)), duplicate);
    EXPECT_EQ(EDITED("{1: 0}", e.insert(root, 1, 1.0, 1)), "{1: 0, 1.0: 1}");
    EXPECT_EQ(EDITED("(a: 0, b: 1)", e.rename(root["a"], "b"); e.rename(root["b"], "a")),
              "(b: 0, a: 1)");
    EXPECT_EQ(EDITED("(a: 0)", e.remove(root["a"]); e.insert(root, 0, "a", 1)), "(a: 1)");
    EXPECT_EQ(EDITED("(a: 0, a: 1)", e.set(root, "a", 2); e.set(root, "b", 3)),
              "(a: 0, a: 2, b: 3)");
}

TEST(Refusals, WhatCouldNotBeRonIsRefused) {
    const std::string invalid = "error: invalid-edit";
    EXPECT_EQ(EDITED("Some(1)", e.set(root.unwrapped(), 2)), "Some(2)");
    EXPECT_EQ(EDITED("Some(1)", e.remove(root.unwrapped())), invalid);
    EXPECT_EQ(EDITED("Some(1)", e.append(root, 2)), invalid);
    EXPECT_EQ(EDITED("1", e.remove(root)), invalid);
    EXPECT_EQ(EDITED("1..2", e.set(root.range_end(), "x")), invalid);
    EXPECT_EQ(EDITED("[1.., 2]", e.set(root[1], 3)), "[1.., 3]");
    EXPECT_EQ(EDITED("(a: 1)", e.append(root, 2)), invalid);
    EXPECT_EQ(EDITED("(1, 2)", e.set(root, "a", 2)), invalid);
    EXPECT_EQ(EDITED("[1]", e.rename(root[0], "a")), invalid);
    EXPECT_EQ(EDITED("[1]", e.insert(root, 2, 0)), invalid);
    EXPECT_EQ(EDITED("[1, 2]", e.reorder(root, Order{0, 0})), invalid);
    EXPECT_EQ(EDITED("[1, 2]", e.reorder(root, Order{0})), invalid);
    EXPECT_EQ(EDITED("[{}, 1, 2]", e.insert_copy(root[0], 0, Entry{root[1], root[2]})), invalid);
    EXPECT_EQ(EDITED("(a: {})", e.insert_copy(root["a"], 0, root["a"])), invalid);
}

TEST(Refusals, AValueOfAnotherDocumentIsNoTarget) {
    const Document other = parsed("[1]");
    EXPECT_EQ(EDITED("[1]", e.remove(other.root()[0])), "error: wrong-document");
}

TEST(Refusals, TheFirstErrorIsKeptWithItsPlace) {
    const Document document = parsed("(\n  window: (width: 1),\n)");
    const Value misspelt = document.root()["window"]["widht"];
    Editor editor(document);
    editor.set(misspelt, 2);
    editor.remove(document.root());
    EXPECT_EQ(editor.status().error().message, misspelt.error().message);
    EXPECT_EQ(editor.save().error().place.line, 2U);
    const Document nothing;
    EXPECT_FALSE(Editor(nothing).save());
}

}  // namespace
}  // namespace rondo::test
