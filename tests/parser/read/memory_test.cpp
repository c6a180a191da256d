// Who owns the text, where memory comes from, and the limits.
#include "kernels.h"
#include "support/results.h"
#include "support/small_stack.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

std::string repeated(std::string_view part, std::size_t count) {
    std::string text;
    while (count-- > 0) text += part;
    return text;
}

}  // namespace

TEST(Input, IsCopiedBorrowedOrAdopted) {
    std::string text = "(name: \"a string too long to lie inside a std::string\")";
    const char* address = text.data();
    EXPECT_NE(parse(text)->text().data(), address);
    EXPECT_EQ(parse(Buffer::borrow(text))->text().data(), address);
    EXPECT_EQ(parse(Buffer::adopt(std::move(text)))->text().data(), address);
}

TEST(Input, AdoptedIsReleasedOnceWhetherOrNotItParses) {
    for (const char* text : {"[1]", "[1"}) {
        int released = 0;
        const auto release = [](void* count, void*, std::size_t) { ++*static_cast<int*>(count); };
        {
            const auto document = parse(Buffer::adopt(text, release, &released));
            EXPECT_EQ(released, document ? 0 : 1);
        }
        EXPECT_EQ(released, 1);
    }
}

TEST(Input, HandlesSurviveAMoveOfTheirDocument) {
    Document first = *parse(Buffer::adopt(std::string("[7]")));
    const Value item = first.root()[0];
    const Document second = std::move(first);
    EXPECT_EQ(item.text(), "7");
    EXPECT_EQ(second.value(item.id()).get_or(0), 7);
}

TEST(Parser, NeedsNoNewMemoryForTheSameText) {
    TestAllocator memory;
    Parser parser({.allocator = memory.allocator()});
    const std::string text = "[" + repeated("(a: 1, b: \"\\n\"), // c\n", 100) + "]";
    ASSERT_OK(parser.parse(text, "a.ron"));
    const std::size_t calls = memory.calls;
    EXPECT_EQ(parser.parse("[1", "b.ron").error().place.file, "b.ron");
    EXPECT_FALSE(parser.document().root());
    EXPECT_EQ(parser.parse(text)->size(), 100U);
    EXPECT_EQ(parser.document().comments().size(), 100U);
    EXPECT_EQ(memory.calls, calls);
}

TEST(Parser, ReadsAStringOfItsOwnLastDocumentAndHandsItOver) {
    Parser parser;
    const Value outer = *parser.parse("#![enable(implicit_some)] (inner: \"[1, 2]\")");
    const Value inner = *parser.parse(outer["inner"].get_or(""));
    const Document kept = parser.take();
    ASSERT_OK(parser.parse("3"));
    EXPECT_EQ(inner[1].get_or(0), 2);
    EXPECT_EQ(kept.extensions(), Extensions());
}

TEST(Allocator, FailingEachCallInTurnGivesAnErrorAndNoLeak) {
    const std::string text = "#![type = \"\\t\"] (far" + std::string(300, ' ') + ": [" +
                             repeated("1,2,3,4,5,6,7,8,9,\"\\n\\u{e9}\",/**/", 200) + "])";
    for (const Kernel kernel : supported_kernels()) {
        for (std::size_t call = 0;; ++call) {
            TestAllocator memory{.fail_at = call};
            const ParseOptions options{
                .file = "a.ron", .allocator = memory.allocator(), .kernel = kernel};
            const std::string_view code = parse(text, options).error().code;
            EXPECT_EQ(code, memory.has_failed() ? "out-of-memory" : "");
            EXPECT_EQ(memory.live_bytes, 0U);
            if (memory.has_failed()) continue;
            EXPECT_GT(call, 10U);
            break;
        }
    }
}

TEST(Limits, DepthOf100000NeedsNoStack) {
    on_small_stack([] {
        using Brackets = std::pair<const char*, const char*>;
        for (const auto& [opener, closer] : {Brackets{"[", "]"},
                                             {"(", ")"},
                                             {"(a:", ")"},
                                             {"{1:", "}"},
                                             {"{", ":1}"},
                                             {"Some(", ")"}}) {
            const Document document =
                parsed(repeated(opener, 100'000) + "1" + repeated(closer, 100'000));
            EXPECT_GT(document.value_count(), 100'000U);
            EXPECT_TRUE(equal(document.root(), document.root()));
            EXPECT_TRUE(document.warnings().empty());
            EXPECT_EQ(parse(repeated(opener, 100'000)).error().code, "unclosed-bracket");
        }
    });
}

TEST(Limits, AreExactAndNamed) {
    for (const Kernel kernel : supported_kernels()) {
        const std::string text = with_room(repeated("[", 10) + repeated("]", 10));
        EXPECT_OK(parse(text, {.max_size = text.size(), .max_depth = 10, .kernel = kernel}));
        const Diagnostic deep = parse(text, {.max_depth = 9, .kernel = kernel}).error();
        EXPECT_EQ(deep.message, "the nesting passes the limit of 9 levels");
        EXPECT_EQ(deep.place.column, 10U);
    }
    EXPECT_EQ(parse("[1, 2]", {.max_size = 5}).error().message,
              "the text has 6 bytes, and the limit is 5");
    EXPECT_EQ(parse(std::string(1'000'001, '[')).error().code, "too-deep");
}

}  // namespace rondo::test
