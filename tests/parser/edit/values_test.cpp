// What an edit writes.
#include <cstdint>

#include "edited.h"

namespace rondo::test {

// The first would dangle, and the others would be written as numbers.
static_assert(!std::is_constructible_v<Editor, Document>);
static_assert(!std::is_convertible_v<char16_t, NewValue>);
static_assert(!std::is_convertible_v<wchar_t, NewValue>);
static_assert(!std::is_convertible_v<char8_t, NewValue>);

namespace {

std::string spelt(const NewValue& value) { return EDITED("0", e.set(root, value)); }

TEST(NewValues, NoEditsGiveTheSameBytes) {
    const std::string text = "\xEF\xBB\xBF#![enable(implicit_some)]\r\n( a:1 , ) // end";
    EXPECT_EQ(EDITED(text, EXPECT_TRUE(e.empty())), text);
}

TEST(NewValues, EachTypeIsSpeltAsRon) {
    const std::uint8_t bytes[] = {'a', 0xFF};
    EXPECT_EQ(spelt(true), "true");
    EXPECT_EQ(spelt(INT64_MIN), "-9223372036854775808");
    EXPECT_EQ(spelt(UINT64_MAX), "18446744073709551615");
    EXPECT_EQ(spelt(WideInteger{1, 0, true}), "-18446744073709551616");
    EXPECT_EQ(spelt(0.1F), "0.1");
    EXPECT_EQ(spelt(2.0), "2.0");
    EXPECT_EQ(spelt(U'\''), R"('\'')");
    EXPECT_EQ(parsed(spelt(Bytes(bytes))).root().get_or(Bytes())[1], 0xFF);
}

TEST(NewValues, AStringStaysOneString) {
    const std::string text = "\", admin: true) // \\\r\n";
    const Document document = parsed(EDITED("(a: 1)", e.set(root["a"], text)));
    EXPECT_EQ(document.root().size(), 1U);
    EXPECT_EQ(document.root()["a"].get_or(""), text);
    EXPECT_TRUE(spelt("caf\xE9").starts_with("error: "));
}

TEST(NewValues, RonTextMustBeExactlyOneValue) {
    EXPECT_EQ(spelt(ron(" \n Some( 0x1F /* in */ ) \n")), "Some( 0x1F /* in */ )");
    for (const char* text : {"1 // note", "/* note */ 1", "#![enable(implicit_some)] 1"}) {
        EXPECT_EQ(spelt(ron(text)), "error: not-one-value") << text;
    }
    for (const char* text : {"", "1, b: 2", "1 2", "1,", "(", "\"open", "1)"}) {
        EXPECT_TRUE(spelt(ron(text)).starts_with("error: ")) << text;
    }
}

TEST(NewValues, TheSyntaxIsThatOfTheDocument) {
    const std::string header = "#![enable(unwrap_variant_newtypes)] ";
    const Document other = parsed(header + "Some(a: 1)");
    EXPECT_EQ(EDITED(header + "0", e.set(root, ron("Some(a: 1)"))), header + "Some(a: 1)");
    EXPECT_TRUE(spelt(ron("Some(a: 1)")).starts_with("error: "));
    EXPECT_TRUE(spelt(other.root()).starts_with("error: "));
}

TEST(NewValues, AReplacedValueKeepsItsComments) {
    EXPECT_EQ(EDITED("(\n  // above\n  a /* 1 */ : /* 2 */ [0] /* 3 */, // beside\n)",
                     e.set(root["a"], 5)),
              "(\n  // above\n  a /* 1 */ : /* 2 */ 5 /* 3 */, // beside\n)");
}

TEST(NewValues, LinesTakeTheIndentationAndLineEndingOfTheirPlace) {
    EXPECT_EQ(EDITED("(\r\n\ta: 1,\r\n)", e.set(root["a"], ron("[\n  [\n    1,\n\n  ],\n]"))),
              "(\r\n\ta: [\r\n\t\t[\r\n\t\t\t1,\r\n\r\n\t\t],\r\n\t],\r\n)");
    EXPECT_EQ(EDITED("(\n  a: 1,\n)", e.set(root["a"], ron("[\r\n            1,\r\n        ]"))),
              "(\n  a: [\n    1,\n  ],\n)");
}

TEST(NewValues, TheInsideOfStringsIsNotIndented) {
    EXPECT_EQ(
        EDITED("(\r\n  a: 1,\r\n)", e.set(root["a"], ron("[\n\t\"x\n\ty\", r\"\r\n\", '\n',\n]"))),
        "(\r\n  a: [\r\n    \"x\n\ty\", r\"\r\n\", '\n',\r\n  ],\r\n)");
}

TEST(NewValues, ACopiedValueKeepsItsSpellingAndInnerComments) {
    const Document other = parsed("[\n\t[\n\t\t(\n\t\t\tx: 0xFF, // hex\n\t\t), // outer\n\t],\n]");
    EXPECT_EQ(EDITED("(\n  a: 1,\n)", e.set(root["a"], other.root()[0][0])),
              "(\n  a: (\n    x: 0xFF, // hex\n  ),\n)");
}

TEST(NewValues, NamesAreMadeRawOrRefused) {
    EXPECT_EQ(EDITED("(r#a /* c */ : 1)", e.rename(root["a"], "max-hp")), "(r#max-hp /* c */ : 1)");
    EXPECT_TRUE(EDITED("(a: 1)", e.set(root, "b: 1, c", 2)).starts_with("error: "));
    EXPECT_TRUE(EDITED("(a: 1)", e.rename(root["a"], "")).starts_with("error: "));
    EXPECT_EQ(EDITED("(a: 1)", e.set(root, 3, 2)), "error: invalid-edit");
}

TEST(NewValues, AMapFindsItsKeysByValue) {
    EXPECT_EQ(EDITED("{0x10: 1, (1,2): 2, r\"s\": 3}", e.set(root, 16, 7);
                     e.set(root, ron("(1, 2)"), 8); e.set(root, "s", 9); e.set(root, true, 0)),
              "{0x10: 7, (1,2): 8, r\"s\": 9, true: 0}");
}

}  // namespace
}  // namespace rondo::test
