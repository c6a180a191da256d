#include "generator/generator.h"

#include <set>

#include <gtest/gtest.h>

#include "generator/mutators.h"
#include "generator/tree_mutator.h"
#include "rondo/parser.h"
#include "support/invariants.h"

namespace rondo::fuzz {
namespace {

TEST(Generator, EveryKindComesUpAndParsesToItsTree) {
    Random random(1);
    std::set<Kind> kinds;
    for (int i = 0; i < 500; ++i) {
        const Sample sample = generate(random);
        const Result<Document> document = parse(sample.text);
        ASSERT_TRUE(document) << to_string(document.error());
        ASSERT_EQ(find_mismatch(sample, *document), "") << sample.text;
        ASSERT_EQ(find_violation(*document), "") << sample.text;
        for (const ExpectedValue& value : sample.values) kinds.insert(value.kind);
    }
    EXPECT_EQ(kinds.size(), static_cast<std::size_t>(Kind::map));
}

TEST(Generator, EndsWhenAFuzzersBytesRunOut) {
    Random random(std::string_view{});
    EXPECT_EQ(generate(random).text, "[]");
}

TEST(Generator, NoticesATreeThatIsNotItsOwn) {
    const Sample list{.values = {{.kind = Kind::list, .span = {0, 3}, .size = 1},
                                 {.kind = Kind::integer, .span = {1, 2}, .integer = {0, 7}}}};
    EXPECT_EQ(find_mismatch(list, *parse("[7]")), "");
    EXPECT_EQ(find_mismatch(list, *parse("(7)")), "wrong kind of the value at byte 0");
    EXPECT_EQ(find_mismatch(list, *parse("[8]")), "wrong content of the value at byte 1");
    EXPECT_EQ(find_mismatch(list, *parse("[7]//")), "wrong comments");
}

TEST(Mutators, BrokenTextsGiveSoundErrors) {
    Random random(2);
    int rejected = 0;
    for (int i = 0; i < 500; ++i) {
        std::string text = i % 2 == 0 ? generate(random).text : token_soup(random);
        mutate(random, text);
        const Result<Document> document = parse(text);
        rejected += document ? 0 : 1;
        ASSERT_EQ(document ? find_violation(*document) : find_violation(document.error(), text), "")
            << text;
    }
    EXPECT_GT(rejected, 250);
}

TEST(Mutators, ChangesByValueKeepEachTextValidAndCrossBetweenThem) {
    const std::string start = R"((a: [1, "x"], b: {2: (c: 3)})$(a: [4], d: None))";
    Random random(3);
    std::set<std::string> results;
    for (int i = 0; i < 2000; ++i) {
        std::string input = start;
        ASSERT_TRUE(mutate_tree(random, input, "$"));
        const std::size_t middle = input.find('$');
        ASSERT_TRUE(parse(input.substr(0, middle)) && parse(input.substr(middle + 1))) << input;
        results.insert(input);
    }
    EXPECT_TRUE(results.contains(R"((a: [4], b: {2: (c: 3)})$(a: [4], d: None))"));
    EXPECT_TRUE(results.contains(R"((a: [1, "x"], b: {})$(a: [4], d: None))"));

    std::string broken = "(a: ";
    EXPECT_FALSE(mutate_tree(random, broken, ""));
}

// The document borrows the text, so changing the text makes the tree wrong.
TEST(Invariants, NoticeATreeThatDoesNotMatchItsText) {
    const std::string original = "(a: [1, 2], /* c */ b: {3: 4})     ";
    const std::pair<std::size_t, std::string_view> changes[] = {
        {4, "("}, {6, " "}, {7, "x"}, {12, "       "}, {25, ","}, {30, "/**/"}};
    for (const auto& [at, with] : changes) {
        std::string text = original;
        const Result<Document> document = parse(Buffer::borrow(text));
        ASSERT_EQ(find_violation(*document), "");
        with.copy(&text[at], with.size());
        EXPECT_NE(find_violation(*document), "") << text;
    }
}

TEST(Invariants, NoticeAnErrorInTheWrongPlace) {
    const std::string_view text = "[\n\"é\" 2]";
    Diagnostic error = parse(text).error();
    EXPECT_EQ(find_violation(error, text), "");
    ++error.place.column;
    EXPECT_EQ(find_violation(error, text), "wrong column");
    ++error.place.line;
    EXPECT_EQ(find_violation(error, text), "wrong line");
}

}  // namespace
}  // namespace rondo::fuzz
