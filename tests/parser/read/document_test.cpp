#include <algorithm>
#include <iterator>

#include "kernels.h"
#include "support/results.h"

namespace rondo::test {

static_assert(std::forward_iterator<decltype(Value().begin())>);

TEST(Document, TellsEveryKindApart) {
    const Document document = parsed(
        "[true, 1, 1.0, 'a', \"a\", b\"a\", None, A, 1..2, ( ), Some(1), (1,), (a: 1), [], {}]");
    int kind = 0;
    for (const Value item : document.root()) EXPECT_EQ(item.kind(), static_cast<Kind>(++kind));
    EXPECT_EQ(static_cast<Kind>(kind), Kind::map);
}

TEST(Document, KeepsNamesOfAnyLengthAndAtAnyDistance) {
    for (const std::size_t length : {1U, 31U, 32U, 33U, 252U, 253U, 254U, 255U, 256U, 1000U}) {
        const std::string name(length, 'n');
        const Document document =
            parsed(with_room(name + " (" + name + ": r#" + name + "-(), r#a-b" +
                             std::string(length, ' ') + ": größe)"));
        const Value root = document.root();
        EXPECT_EQ(root.name(), name);
        EXPECT_EQ(root[name].name(), name + "-");
        EXPECT_EQ(root[name].kind(), Kind::tuple);
        EXPECT_EQ(root["a-b"].name(), "größe");
        EXPECT_EQ(document.text(root["a-b"].field_span()), "r#a-b");
    }
}

TEST(Document, KeywordsAreNamesInAFieldsPlace) {
    const Document document = parsed(with_room("(true : 1, None: r#None, inf: Nonesuch)"));
    EXPECT_EQ(document.root()["true"].get_or(0), 1);
    EXPECT_EQ(document.root()["None"].name(), "None");
    EXPECT_EQ(document.root()["inf"].name(), "Nonesuch");
}

TEST(Document, KeepsCommentsAndHeaders) {
    const Document document = parsed(
        "// one\r\n#![enable(implicit_some /* two */)] #![type = \"a\\\\b\"] (a /* /* three */ */, "
        "1) // four");
    std::string comments;
    for (const Span span : document.comments()) comments.append(document.text(span)).append("|");
    EXPECT_EQ(comments, "// one|/* two */|/* /* three */ */|// four|");
    ASSERT_EQ(document.headers().size(), 2U);
    EXPECT_EQ(document.text(document.headers()[0]), "#![enable(implicit_some /* two */)]");
    EXPECT_EQ(document.extensions(), Extensions{.implicit_some = true});
    EXPECT_EQ(document.type_header(), "a\\b");
    EXPECT_EQ(document.schema_header(), "");
}

TEST(Document, UnwrappedVariantsChangeWhatSomeMayHold) {
    const auto document = parse(with_room("[Some(1), Some(1,), Some(1, 2), Some(a: 1), Some()]"),
                                {.extensions = {.unwrap_variant_newtypes = true}});
    ASSERT_OK(document);
    std::vector<Kind> kinds;
    for (const Value item : document->root()) kinds.push_back(item.kind());
    EXPECT_EQ(kinds,
              (std::vector{Kind::some, Kind::some, Kind::tuple, Kind::structure, Kind::tuple}));
    EXPECT_EQ(document->root()[3].name(), "Some");
    EXPECT_EQ(document->root()[1].unwrapped().get_or(0), 1);
}

TEST(Lookup, GivesTheLastDuplicateAndIterationGivesAll) {
    const Document document = parsed(R"((hp: 5, hp: 8, keys: {"a": 1, (1, [2]): 2, "\x61": 3}))");
    const Value keys = document.root()["keys"];
    EXPECT_EQ(document.root()["hp"].get_or(0), 8);
    EXPECT_EQ(keys["a"].get_or(0), 3);
    EXPECT_EQ(keys.find(parsed("(0x1,[2,],)").root()).get_or(0), 2);
    EXPECT_EQ(keys.size(), 3U);
    EXPECT_EQ(keys[1].get_or(0), 2);
    std::string found;
    for (const auto [name, value] : document.root().fields()) found.append(name).append(" ");
    for (const auto [key, value] : keys.entries()) found.append(key.text()).append(value.text());
    EXPECT_EQ(found, R"(hp hp keys "a"1(1, [2])2"\x61"3)");
    EXPECT_EQ(parsed("{1: 2, 3: 4}").root()[1].get_or(0), 4);
}

TEST(Lookup, ReportsTheFirstStepThatFailed) {
    const auto document = parse("(\n  window: (size: (1, 2)),\n)", {.file = "a.ron"});
    const Value root = document->root();
    const Value lost = root["window"][std::string("sise")][3]["x"];
    EXPECT_EQ(to_string(lost.get<float>().error()),
              "a.ron:2:11: error: there is no field `sise`; did you mean `size`?\n"
              "      window: (size: (1, 2)),\n"
              "              ^\n");
    EXPECT_EQ(root["window"]["size"][2].error().message,
              "there is no item [2] in a tuple of 2 items");
    EXPECT_EQ(root["window"].get<bool>().error().message,
              "expected a boolean for `window`, found a struct");
}

TEST(Lookup, AMissingValueIsSafeToUse) {
    const Document document = parsed("1");
    for (const Value& missing :
         {Value(), Document().root(), document.root()["a"], document.value(1)}) {
        EXPECT_FALSE(missing[0]["a"].range_end().unwrapped());
        EXPECT_EQ(missing.size() + missing.text().size() + missing.name().size() +
                      missing.field_name().size(),
                  0U);
        EXPECT_TRUE(missing.begin() == missing.end());
        EXPECT_TRUE(missing.subtree().begin() == missing.subtree().end());
        EXPECT_EQ(missing.get_or(7), 7);
        EXPECT_EQ(missing.get<int>().error().code, "missing-value");
        EXPECT_FALSE(equal(missing, missing));
    }
}

TEST(Equal, IgnoresSpellingButNotMeaning) {
    const auto same = [](const char* a, const char* b) {
        return equal(parsed(a).root(), parsed(b).root());
    };
    EXPECT_TRUE(
        same("A(x: 0x10, y: r\"a\", z: NaN)", "r#A ( r#x: 16u8, /**/ y: \"\\x61\", z: NaN, )"));
    const std::vector<const char*> all = {"1",       "-1",
                                          "1.0",     "0.0",
                                          "-0.0",    "(1)",
                                          "[1]",     "A(1)",
                                          "B(1)",    "Some(1)",
                                          "(a: 1)",  "(b: 1)",
                                          "[[], 1]", "[[1]]",
                                          "1..",     "..1",
                                          "..=1",    "\"a\"",
                                          "b\"a\"",  "'a'",
                                          "a",       "a()",
                                          "()",      "true",
                                          "false",   "18446744073709551617"};
    for (const char* a : all) {
        for (const char* b : all) EXPECT_EQ(same(a, b), a == b) << a << " " << b;
    }
}

TEST(Warnings, NameEachDuplicateAndItsEarlierPlace) {
    const auto warnings = parsed("(a: {1: 0, 2: 0, 0x1: 0},\n r#a: (ab: 1, ba: 2))").warnings();
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_EQ(warnings[0].code, "duplicate-key");
    EXPECT_EQ(warnings[0].place.column, 18U);
    EXPECT_EQ(warnings[0].notes.at(0).place.column, 6U);
    EXPECT_EQ(warnings[1].code, "duplicate-field");
    EXPECT_EQ(warnings[1].place.line, 2U);
    EXPECT_EQ(warnings[1].severity, Severity::warning);
}

TEST(Warnings, TellApartKeysThatStartAlike) {
    const auto warnings =
        parsed("{(2, 1): 0, (1, 1): 0, -1: 0, 0: 0, 0.0: 0, (1, 2): 0,\n(0x2, 1): 0}").warnings();
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_EQ(warnings[0].place.line, 2U);
    EXPECT_EQ(warnings[0].notes.at(0).place.column, 2U);
}

TEST(Warnings, NameACarriageReturnThatHidesCodeInAComment) {
    const auto warnings = parsed("(\n hp: 1, // full\r mp: 2,\n hp: 3)").warnings();
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_EQ(warnings[0].code, "lone-cr");
    EXPECT_EQ(warnings[0].place.offset, 17U);
    for (const char* text : {"// a\r\n1", "// a\r\r\n1", "1 // a\r ", "/* a\rb */ 1", "[1,\r2]"}) {
        EXPECT_TRUE(parsed(text).warnings().empty()) << printable(text);
    }
}

TEST(Warnings, AreTheFirstFewOfVeryMany) {
    std::string text = "{";
    for (int i = 0; i < 5'000; ++i) text += std::to_string(9 - i % 10) + ": 0,\n";
    const auto warnings = parsed(text + "}").warnings(3);
    ASSERT_EQ(warnings.size(), 3U);
    EXPECT_EQ(warnings[0].place.line, 11U);
    EXPECT_EQ(warnings[2].place.line, 13U);
}

}  // namespace rondo::test
