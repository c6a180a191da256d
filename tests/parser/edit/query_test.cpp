#include "rondo/query.h"

#include "edited.h"

namespace rondo::test {
namespace {

constexpr std::string_view settings = R"((
    window: Some((size: (1280, 720), r#max-fps: 60)),
    bindings: {"up": W, "a.b]": X, Jump: Space, 0: Zero, (1, [2]): Pair},
))";

std::string found(std::string_view path) {
    const Document document = parsed(settings);
    const Result<Value> value = query(document.root(), path);
    return std::string(value ? value->text() : value.error().code);
}

TEST(Queries, FindFieldsItemsAndKeys) {
    EXPECT_EQ(found("window.size[1]"), "720");
    EXPECT_EQ(found(".window[\"size\"][0]"), "1280");
    EXPECT_EQ(found("window.max-fps"), "60");
    EXPECT_EQ(found("window.r#max-fps"), "60");
    EXPECT_EQ(found("bindings.up"), "W");
    EXPECT_EQ(found("bindings[\"a.b]\"]"), "X");
    EXPECT_EQ(found("bindings[Jump]"), "Space");
    EXPECT_EQ(found("bindings.Jump"), "Space");
    EXPECT_EQ(found("bindings[0]"), "Zero");
    EXPECT_EQ(found("bindings[(1,[2])]"), "Pair");
    EXPECT_EQ(found(""), settings);
    EXPECT_EQ(found("."), settings);
}

TEST(Queries, BadSyntaxIsTheErrorEvenAfterAFailedStep) {
    for (const char* path :
         {"window.", "window..size", "window[", "window[]", "window]", "nope[0", "window.size[0]x",
          "window.size[-1]", "window.size[1.5]", "window[size]", "bindings[\"up]", "\"window\""}) {
        EXPECT_EQ(found(path), "invalid-query") << path;
    }
    EXPECT_EQ(found(std::string(max_query_size + 1, 'a')), "invalid-query");
    EXPECT_EQ(query(Value(), "ab..c").error().place.column, 4U);
}

TEST(Queries, AFailedStepIsNamedWithItsPlace) {
    const Document document = parsed(settings);
    const Diagnostic error = query(document.root(), "window.sise[0]").error();
    EXPECT_NE(error.message.find("`sise`"), std::string::npos) << error.message;
    EXPECT_EQ(error.place.line, 2U);
}

TEST(Queries, SettingAddsOnlyAMissingLastKey) {
    EXPECT_EQ(EDITED("(a: Some((b: 1)))", e.set_at("a.b", 2); e.set_at("a.c", 3)),
              "(a: Some((b: 2, c: 3)))");
    EXPECT_EQ(EDITED("{}", e.set_at("a", 1); e.set_at("[Up]", 2); e.set_at("[3]", 3)),
              "{\"a\": 1, Up: 2, 3: 3}");
    EXPECT_EQ(EDITED("1", e.set_at(".", 2)), "2");
    for (const char* path : {"b.c", "a[1]", "a.b", "a[0].b"}) {
        EXPECT_TRUE(EDITED("(a: [0])", e.set_at(path, 1)).starts_with("error: ")) << path;
    }
}

TEST(Queries, ANamedKeyIsAddedInTheFormOfTheOthers) {
    EXPECT_EQ(EDITED("{Up: 1}", e.set_at("Down", 2); e.set_at("None", 3)),
              "{Up: 1, Down: 2, r#None: 3}");
    EXPECT_EQ(EDITED("{Key(W): 1}", e.set_at("Wheel", 2)), "{Key(W): 1, Wheel: 2}");
    EXPECT_EQ(EDITED("{Up: 1, \"a\": 1}", e.set_at("b", 2)), "{Up: 1, \"a\": 1, \"b\": 2}");
    EXPECT_EQ(EDITED("{Up: 1}", e.set_at("a b", 2)), "error: invalid-name");
    EXPECT_EQ(EDITED("{1: 1}", e.set_at("1", 2)), "error: invalid-edit");
}

TEST(Queries, AKeyThatDiffersOnlyInItsQuotesIsNotAdded) {
    EXPECT_EQ(EDITED("{\"up\": 1}", e.set_at("[up]", 2)), "error: missing-value");
    EXPECT_EQ(EDITED("{Up: 1}", e.set_at("[\"Up\"]", 2)), "error: missing-value");
    const Document document = parsed(settings);
    const auto message = [&](const char* path) {
        return query(document.root(), path).error().message;
    };
    EXPECT_TRUE(message("bindings[up]").ends_with("did you mean the string `\"up\"`?"));
    EXPECT_TRUE(message("bindings[\"Jump\"]").ends_with("only a bare name of that spelling"));
    EXPECT_TRUE(message("bindings.Jupm").ends_with("did you mean `Jump`?"));
}

TEST(Queries, EmptyBracketsAppendInTheListsOwnStyle) {
    EXPECT_EQ(EDITED("(a: Some([1,2]))", e.set_at("a[]", 3); e.set_at("a[]", 4)),
              "(a: Some([1,2,3,4]))");
    EXPECT_EQ(EDITED("[\r\n\t1 // one\r\n]", e.set_at("[]", 2)), "[\r\n\t1, // one\r\n\t2\r\n]");
    EXPECT_EQ(EDITED("[[]]", e.set_at(".[]", 1); e.set_at("[0][]", 2)), "[[2], 1]");
    EXPECT_EQ(EDITED("{[]: [1]}", e.set_at("[[]][]", 2)), "{[]: [1, 2]}");
}

TEST(Queries, EmptyBracketsAreRefusedAnywhereElse) {
    const std::string_view text = "(list: [[1]], pair: (1, 2), map: {}, none: None)";
    EXPECT_EQ(EDITED(text, e.remove_at("list[]")), "error: invalid-query");
    EXPECT_EQ(EDITED(text, e.set_at("list[][0]", 1)), "error: invalid-query");
    EXPECT_EQ(EDITED(text, e.set_at("lisst[]", 1)), "error: missing-value");
    for (const char* path : {"[]", "pair[]", "map[]", "none[]", "pair[0][]"}) {
        EXPECT_EQ(EDITED(text, e.set_at(path, 1)), "error: invalid-edit") << path;
    }
    const Diagnostic error = query(parsed(text).root(), "list[]").error();
    EXPECT_TRUE(error.message.starts_with("`[]` appends to a list")) << error.message;
    EXPECT_EQ(error.place.column, 5U);
}

TEST(Queries, RemovingLeavesNoDuplicateBehind) {
    EXPECT_EQ(EDITED("(a: 1, b: 2, a: 3)", e.remove_at("a")), "(b: 2)");
    EXPECT_EQ(EDITED("{1: 1, 2: 2, 0x1: 3}", e.remove_at("[1]")), "{2: 2}");
    EXPECT_EQ(EDITED("(a: 1, b: 2, a: 3)", e.remove_at("[2]")), "(a: 1, b: 2)");
    EXPECT_TRUE(EDITED("(a: 1)", e.remove_at("b")).starts_with("error: "));
}

}  // namespace
}  // namespace rondo::test
