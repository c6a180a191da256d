#include "rondo/writer.h"

#include "support/results.h"
#include "support/small_stack.h"
#include "support/writing_invariants.h"
#include "texts.h"

namespace rondo::test {
namespace {

Writer one_line() { return Writer({.style = Style::one_line}); }
std::string written(Writer& out) { return text_or_code(out.finish()); }

std::string window(const WriteOptions& options) {
    Writer out(options);
    out.comment("Top").enable({.implicit_some = true}).begin_struct("Window");
    out.field("title", "Cave").trailing_comment("shown").blank_line().comment("In pixels");
    out.field("size").begin_tuple().value(1280).value(720).end();
    out.field("keys").begin_map().begin_list().name("Up").end();
    out.begin_some().begin_list().none().end().end().end();
    return written(out.field("rest").begin_list().end().end());
}

TEST(Writer, PrettyIndentsAndEndsItemsInCommas) {
    EXPECT_EQ(window({}), R"(// Top
#![enable(implicit_some)]
Window(
    title: "Cave", // shown

    // In pixels
    size: (1280, 720),
    keys: {
        [Up]: Some([
            None,
        ]),
    },
    rest: [],
)
)");
}

TEST(Writer, OneLineAndCompactTurnCommentsIntoBlocks) {
    EXPECT_EQ(window({.style = Style::one_line}),
              "/* Top */ #![enable(implicit_some)] Window(title: \"Cave\" /* shown */, "
              "/* In pixels */ size: (1280, 720), keys: {[Up]: Some([None])}, rest: [])");
    EXPECT_EQ(window({.style = Style::compact}),
              "/* Top */#![enable(implicit_some)]Window(title:\"Cave\" /* shown */,"
              "/* In pixels */size:(1280,720),keys:{[Up]:Some([None])},rest:[])");
}

TEST(Writer, EachContainerChoosesItsLayout) {
    Writer out({.indent = "\t", .crlf = true});
    out.begin_tuple(Layout::many_lines).begin_struct(Layout::one_line).field("a");
    out.begin_list(Layout::many_lines)
        .value(true)
        .unit()
        .end()
        .end()
        .blank_line()
        .value(U'x')
        .end();
    EXPECT_EQ(written(out), "(\r\n\t(a: [true, ()]),\r\n\r\n\t'x',\r\n)\r\n");
}

TEST(Writer, HeadersReadBack) {
    Writer out;
    out.enable({true, true, true, true}).type_header("game::\"Level\"").schema_header("a\\b");
    const Document document = parsed(written(out.unit()));
    EXPECT_EQ(document.extensions(), (Extensions{true, true, true, true}));
    EXPECT_EQ(document.type_header(), "game::\"Level\"");
    EXPECT_EQ(document.schema_header(), "a\\b");
}

TEST(Writer, NamesAreRawOnlyWhereTheyMustBe) {
    for (const std::string name : {"true", "false", "None", "Some", "inf", "NaN", "inff32",
                                   "NaNf64", "max-hp", "1st", "a.b+c"}) {
        EXPECT_EQ(written(one_line().name(name)), "r#" + name);
        EXPECT_EQ(written(one_line().begin_tuple(name).end()), "r#" + name + "()");
    }
    for (const std::string name : {"r", "br", "_", "Nonesuch", "nan", "abcf32", "größe"}) {
        EXPECT_EQ(written(one_line().name(name)), name);
    }
    EXPECT_EQ(written(one_line().begin_struct().field("None", 1).field("a-b", 2).end()),
              "(None: 1, r#a-b: 2)");
}

TEST(Writer, SomeIsUnwrappedOnlyUnderItsExtension) {
    const Document source = parsed("#![enable(unwrap_variant_newtypes)] Some(a: 1)");
    EXPECT_EQ(written(one_line().value(source.root())), "r#Some(a: 1)");
    Writer out({.style = Style::one_line, .extensions = {.unwrap_variant_newtypes = true}});
    EXPECT_EQ(written(out.value(source.root())), "Some(a: 1)");
    EXPECT_EQ(written(out.begin_struct("Some").field("a", 1).end()), "Some(a: 1)");
}

TEST(Writer, LiteralsEscapeWhatWouldEndOrHideThem) {
    EXPECT_EQ(written(one_line().value("a\"b\\c'\n\r\t\x1B\x7F\xC2\x85é")),
              R"("a\"b\\c'\n\r\t\u{1b}\u{7f}\u{85}é")");
    EXPECT_EQ(written(one_line().value(U'\'')), R"('\'')");
    EXPECT_EQ(written(one_line().value(U'\u202E')), R"('\u{202e}')");
    const std::uint8_t bytes[] = {'a', 0, '"', 0xC3, 0xA9};
    EXPECT_EQ(written(one_line().value(bytes)), R"(b"a\0\"\xc3\xa9")");
}

TEST(Writer, EveryByteIsSeenAtEveryPlaceInAStringOrName) {
    Writer out = one_line();
    for (int byte = 0; byte < 256; ++byte) {
        const bool is_plain = byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\';
        const bool is_word = byte < 0x80 && (std::isalnum(byte) != 0 || byte == '_');
        for (const std::size_t size : {2U, 3U, 4U, 7U, 8U, 9U, 17U}) {
            for (std::size_t at = 1; at < size; ++at) {
                std::string text(size, 'x');
                text[at] = static_cast<char>(byte);
                out.begin_tuple().value(text).end();
                ASSERT_EQ(written(out) == "(\"" + text + "\")", is_plain) << byte;
                ASSERT_EQ(written(out.name(text)) == text, is_word) << byte;
            }
        }
    }
}

TEST(Writer, CommentsCannotBeEscapedFrom) {
    EXPECT_EQ(written(Writer().comment("a\r\n\n2, */\rb\xFF").value(1)),
              "// a\n//\n// 2, */\\rb\\xff\n1\n");
    EXPECT_EQ(written(Writer().begin_list().value(1).trailing_comment("a\nb").value(2).end()),
              "[\n    1, // a\n      // b\n    2,\n]\n");
    EXPECT_EQ(written(one_line().comment("*/ 2 /*/\n").value(1)), "/* * / 2 / * /\\n */ 1");
    EXPECT_EQ(written(Writer().begin_struct().field("a").comment("b").value(1).end()),
              "(\n    a: /* b */ 1,\n)\n");
}

TEST(Writer, CopiesKeepSpellingsAndDropComments) {
    const Document source = parsed("A ( // c\n r#b : [ 0x1F , 1. .. 2 ] , c: r\"x\ny\" )");
    EXPECT_EQ(written(one_line().value(source.root())), "A(r#b: [0x1F, 1.0..2], c: \"x\\ny\")");
    EXPECT_EQ(written(Writer().begin_list().value(source.root()["b"]).end()),
              "[\n    [0x1F, 1.0..2],\n]\n");
    EXPECT_EQ(written(Writer().begin_list().value(source.root()["b"], Layout::many_lines).end()),
              "[\n    [\n        0x1F,\n        1.0..2,\n    ],\n]\n");
    const Value missing = source.root()["d"];
    EXPECT_EQ(Writer().value(missing).finish().error().message, missing.error().message);
}

TEST(Writer, MisuseIsAnErrorThatNamesTheMistake) {
    const auto expect = [](Writer& out, std::string_view words) {
        const Diagnostic error = out.finish().error();
        EXPECT_EQ(error.code, "writer-misuse");
        EXPECT_NE(error.message.find(words), std::string::npos) << error.message;
    };
    Writer out;
    expect(out, "no value");
    expect(out.begin_list(), "still open");
    expect(out.value(1).end(), "no container");
    expect(out.value(1).value(2), "holds one value");
    expect(out.begin_struct().value(1).end(), "needs a field()");
    expect(out.begin_struct().field("a").end(), "last field has no value");
    expect(out.begin_struct().field("a").field("b"), "follows a field");
    expect(out.begin_list().field("a", 1).end(), "only for a struct");
    expect(out.begin_map().value(1).end(), "last key has no value");
    expect(out.begin_some().end(), "`Some` needs");
    expect(out.begin_some().value(1).value(2).end(), "`Some` holds one");
    expect(out.value(1).enable({.implicit_some = true}), "header");
    expect(out.inclusive_range(1, {}), "needs its end");
    expect(out.value(Number()), "empty Number");
}

TEST(Writer, WhatRonCannotHoldIsAnError) {
    EXPECT_EQ(written(Writer().name("")), "error: invalid-name");
    EXPECT_EQ(written(Writer().begin_struct().field("a: 1, b", 2).end()), "error: invalid-name");
    EXPECT_EQ(written(Writer().value("\xED\xA0\x80")), "error: invalid-utf8");
    EXPECT_EQ(written(Writer().type_header("\xFF").unit()), "error: invalid-utf8");
    EXPECT_EQ(written(Writer().value(char32_t{0xD800})), "error: invalid-character");
    EXPECT_EQ(written(Writer({.indent = "//"}).unit()), "error: invalid-option");
}

TEST(Writer, TheFirstErrorStaysUntilItIsCleared) {
    Writer out;
    out.begin_list().fail({"first", ""}).name("not a name").end().end();
    EXPECT_FALSE(out.ok());
    EXPECT_EQ(out.text().error().code, "first");
    out.clear();
    EXPECT_EQ(*out.value(1).text(), "1\n");
    EXPECT_EQ(*out.text(), "1\n");
}

TEST(Writer, FailingEachAllocationGivesAnErrorAndNoLeak) {
    const Document source = parsed("[(a: [1, 2])]");
    expect_clean_failures([&](const Allocator& allocator) {
        Writer out({.allocator = allocator});
        for (int i = 0; i < 30; ++i) {
            out.begin_struct("A").comment(times(40, "c")).field("é", times(40, "\n"));
            out.field("copy", source.root()).field("next");
        }
        out.unit();
        for (int i = 0; i < 30; ++i) out.end();
        return out.finish();
    });
}

TEST(Writer, IndentationStopsGrowing) {
    on_small_stack([] {
        Writer out({.indent = " "});
        for (int i = 0; i < 100'000; ++i) out.begin_list();
        for (int i = 0; i < 100'000; ++i) out.end();
        const std::string text = written(out);
        EXPECT_NE(text.find(times(max_indent_depth, " ")), std::string::npos);
        EXPECT_LT(text.size(), 200'000 * (max_indent_depth + 3));
        EXPECT_EQ(parsed(text).value_count(), 100'000U);
    });
}

TEST(Writer, RandomCallsReadBackOrAreRefused) {
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        fuzz::Random random(seed);
        ASSERT_EQ(fuzz::find_writer_violation(random), "") << seed;
    }
}

}  // namespace
}  // namespace rondo::test
