#include <gtest/gtest.h>

#include "rondo/parser.h"

namespace rondo {
namespace {

// "LINE: MESSAGE" of the first note.
std::string first_note(std::string_view text) {
    const Diagnostic error = parse(text).error();
    if (error.notes.empty()) return "no note";
    return std::to_string(error.notes[0].place.line) + ": " + error.notes[0].message;
}

std::string lost(int line, char bracket) {
    return std::to_string(line) + ": going by the indentation, a `" + bracket +
           "` is missing on this line";
}

TEST(LostPartner, ClosingBracketAtTheEndOfALine) {
    EXPECT_EQ(first_note("[\n  (1, 2,\n  (3, 4),\n  (5, 6),\n]"), lost(2, ')'));
}

TEST(LostPartner, ClosingBracketOnALineOfItsOwn) {
    EXPECT_EQ(first_note("[\n  [\n    1\n  ,\n  [\n    2\n  ],\n]"), lost(4, ']'));
    EXPECT_EQ(first_note("(\n\ta: [\n\t\t1,\n\t\n)"), lost(4, ']'));
    EXPECT_EQ(first_note("(\r\n  a: [\r\n    1,\r\n)"), lost(3, ']'));
}

TEST(LostPartner, InnermostBracketOfATextThatIsCutOff) {
    EXPECT_EQ(first_note("(\n  loot: [\n    7,\n"), lost(3, ']'));
    EXPECT_EQ(first_note("[\n  [\n    {\n      1: 2,\n"), lost(4, '}'));
}

TEST(LostPartner, OpeningBracket) {
    EXPECT_EQ(first_note("(\n  a: 1,\n  b:\n    2,\n    3,\n  ],\n)"), lost(3, '['));
    EXPECT_EQ(first_note("[\n  [1],\n  2, 3],\n  [4],\n]"), lost(3, '['));
    EXPECT_EQ(first_note("[\n  \n    a: 1,\n  ),\n]"), lost(2, '('));
}

TEST(LostPartner, IgnoresBracketsInLiteralsAndComments) {
    EXPECT_EQ(
        first_note("[\n  ('(', '\\'', \"\\\"[\", r#\"\"{\"#, /* /* ( */ [ */ // (\n  (1),\n]"),
        lost(2, ')'));
}

TEST(LostPartner, DoesNotBlameEarlierSloppyIndentation) {
    EXPECT_EQ(first_note("[\n  1,\n2,\n  [\n3,\n  ],\n  (4,\n  5,\n]"), lost(7, ')'));
}

TEST(LostPartner, BlamesNoBracketWhileTheyAllPairUp) {
    EXPECT_EQ(first_note("[\n  (1,\n2 3),\n]"), "no note");
}

TEST(LostPartner, WrongOpeningBracket) {
    EXPECT_EQ(first_note("(\n  a: (\n    \"k\": 1,\n  },\n)"), "2: this `(` is still open");
}

TEST(LostPartner, Quote) {
    EXPECT_EQ(first_note("(\n  a: \"x,\n  b: 1,\n  c: \"y\",\n)"),
              "2: this string runs past its line; is a `\"` missing?");
}

TEST(LostPartner, Colon) {
    EXPECT_EQ(first_note("(\n  size (1, 2),\n  b: 1,\n)"), "2: is a `:` missing here?");
    EXPECT_EQ(first_note("(\n  a: 1,\n  b\n    [],\n)"), "3: is a `:` missing here?");
    EXPECT_EQ(first_note("{\n  1\n    2,\n}"), "2: is a `:` missing here?");
}

}  // namespace
}  // namespace rondo
