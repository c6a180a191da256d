#include "kernels.h"
#include "support/results.h"

namespace rondo::test {

TEST(Errors, NameTheCauseAndThePlace) {
    struct Case {
        std::string text;
        const char* code;
        std::uint32_t column;
        const char* words;
    };
    const Case cases[] = {
        {"(a = 1)", "equals-for-colon", 4, "`name: value`"},
        {"(a: 1, b = 1)", "equals-for-colon", 10, "`name: value`"},
        {"(\"a\": 1)", "quoted-field", 5, "no quotes"},
        {"(a: 1, \"b\": 1)", "quoted-field", 8, "no quotes"},
        {"(é: “x”)", "curly-quote", 5, "curly"},
        {"[1,\xC2\xA0 2]", "odd-space", 4, "no-break space"},
        {"(x: 1,5)", "decimal-comma", 7, "1.5"},
        {"{\"x\": 1,5}", "decimal-comma", 10, "1.5"},
        {"Some(1,5)", "decimal-comma", 8, "1.5"},
        {"\"\\u00e9\"", "invalid-escape", 2, "braces"},
        {"\"C:\\Users\\me\"", "path-backslash", 4, "Windows path"},
        {"\"C:\\users\"", "path-backslash", 4, "Windows path"},
        {"\"art\\hero.png\"", "path-backslash", 5, "Windows path"},
        {"\"caf\xE9\"", "invalid-utf8", 5, "Latin-1 it is `é`"},
        {"// caf\xE9\n1", "invalid-utf8", 7, "Latin-1"},
        {"(caf\xE9: 1)", "invalid-utf8", 5, "Latin-1"},
        {"[\n<<<<<<< HEAD\n]", "conflict-marker", 1, "Git"},
        {"", "empty-document", 1, "empty"},
        {"\xEF\xBB\xBF", "empty-document", 1, "empty"},
        {"\xEF\xBB\xBF[1 2]", "missing-comma", 4, "found `2`"},
        {std::string("\xFF\xFE(\0)\0", 6), "wrong-encoding", 1, "UTF-16"},
        {std::string("(\0)\0", 4), "wrong-encoding", 2, "UTF-16"},
        {"(max-hp: 1)", "needs-raw-identifier", 5, "`r#max-hp`"},
        {"(a: 1, max-hp: 1)", "needs-raw-identifier", 11, "`r#max-hp`"},
        {"Colour::Red", "unexpected-text", 7, "variant"},
        {"Point { x: 1 }", "unexpected-text", 7, "parentheses"},
        {"[1, # two\n]", "unexpected-text", 5, "`//`"},
        {"(tint: #ff8800)", "unexpected-text", 8, "`0x`"},
        {"hp: 5", "field-outside-struct", 3, "between `(` and `)`"},
        {"[1, \"open]", "unclosed-string", 5, "never closed"},
        {"[1, r#\"open\"]", "unclosed-string", 5, "never closed"},
        {"1 /* a /* b */", "unclosed-comment", 3, "never closed"},
        {"(a: [1, 2)", "mismatched-bracket", 10, "`]`"},
        {"(a: [1, 2", "unclosed-bracket", 10, "list"},
        {"#![enable(implict_some)] 1", "unknown-extension", 11, "did you mean `implicit_some`"},
        {"[256u8]", "integer-out-of-range", 2, "256u8"},
        {"1 2", "trailing-text", 3, "found `2`"},
    };
    for (const Case& expected : cases) {
        const Diagnostic error = parse(expected.text).error();
        SCOPED_TRACE(to_string(error));
        EXPECT_EQ(error.code, expected.code);
        EXPECT_EQ(error.place.column, expected.column);
        EXPECT_NE(error.message.find(expected.words), std::string::npos);
    }
}

TEST(Errors, PointAtTheLineThatLacksItsComma) {
    EXPECT_EQ(
        to_string(parse("(\r\n\thp: 5 // full\r\n\tmp: 8,\r\n)", {.file = "hero.ron"}).error()),
        "hero.ron:3:2: error: expected `,` or `)`, found `mp`\n"
        "        mp: 8,\n"
        "        ^\n"
        "hero.ron:2:7: note: is a `,` missing here?\n"
        "        hp: 5 // full\n"
        "             ^\n");
}

TEST(Errors, PointAtTheBracketLeftOpen) {
    const Diagnostic error = parse("Name /* ( */ (a: 1").error();
    ASSERT_FALSE(error.notes.empty());
    EXPECT_EQ(error.notes.back().message, "this `(` is still open");
    EXPECT_EQ(error.notes.back().place.column, 14U);
}

TEST(Errors, PointAtACarriageReturnThatEndsNoComment) {
    for (const char* text : {"// hero\r(hp: 5)\r", "( // hp\r5)"}) {
        const Diagnostic error = parse(text).error();
        ASSERT_EQ(error.notes.size(), 1U);
        EXPECT_TRUE(error.notes[0].message.starts_with("a CR alone"));
        EXPECT_EQ(error.notes[0].place.offset, 7U);
    }
    EXPECT_TRUE(parse("// hero\r").error().notes.empty());
}

TEST(Errors, ClipALongLineAndCountItsColumns) {
    std::string text = "[";
    for (int i = 0; i < 3'000; ++i) text += "\"é\",";
    const Diagnostic error = parse(text + "?" + text).error();
    EXPECT_EQ(error.place.column, 12'002U);
    EXPECT_LT(to_string(error).size(), 400U);
}

TEST(Errors, SendNoControlCharactersToTheTerminal) {
    const std::string shown = to_string(
        parse("[\"\x1B[2J\xE2\x80\xAE\xE2\x80\xAC\" \x07]", {.file = "a\x1B.ron"}).error());
    EXPECT_EQ(shown.find_first_of("\x1B\x07\xE2"), std::string::npos) << printable(shown);
    EXPECT_NE(shown.find("\\u{1b}[2J\\u{202e}"), std::string::npos);
}

TEST(Locator, GivesTheSamePlacesInAnyOrder) {
    std::string text;
    for (int line = 0; line < 500; ++line) text += "é23456\r\n";
    Locator locator(text);
    for (const std::uint32_t line : {499U, 3U, 113U, 114U, 0U, 341U}) {
        const Place place = locator.place({line * 9 + 4, line * 9 + 5});
        EXPECT_EQ(place.line, line + 1);
        EXPECT_EQ(place.column, 4U);
        EXPECT_EQ(place.excerpt, "é23456");
    }
}

TEST(Suggestion, OffersOnlyWhatIsClose) {
    const auto best = [](const char* word) {
        Suggestion suggestion(word);
        for (const char* name : {"speed", "position", "x", "size"}) suggestion.consider(name);
        return std::string(suggestion.best());
    };
    EXPECT_EQ(best("sped"), "speed");
    EXPECT_EQ(best("postiion"), "position");
    EXPECT_EQ(best("SIZE"), "size");
    EXPECT_EQ(best("y"), "");
    EXPECT_EQ(best("colour"), "");
}

}  // namespace rondo::test
