#include "rondo/value_index.h"

#include <algorithm>
#include <string>

#include <gtest/gtest.h>

#include "rondo/parser.h"
#include "support/invariants.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

// Keys that differ only in the order of their structs, which the hash does not see.
std::string map_of_keys_with_one_hash() {
    std::string text = "{";
    std::string order = "54321";
    do {
        text += '[';
        for (const char digit : order) text += std::string("(a: ") + digit + ", b: 0),";
        text += "]: " + order + ",";
    } while (std::prev_permutation(order.begin(), order.end()));
    return text + "}";
}

TEST(ValueIndex, AgreesWithPlainLookupsOnEveryKindOfValueAndKey) {
    const std::string long_name(300, 'n');
    const std::string texts[] = {
        "[(a: 1), [], {}, (), Some([2]), 1..2, Pair(1, (2, 3)), \"a\", [1, 2, 3]]",
        "(a: 1, r#a: (b: 2, b: 3), c: [4], a: 5, " + long_name + ": 6, " + long_name + ": 7)",
        R"({"a": 1, a: 2, 'a': 3, b"a": 4, "\x61": 5, r#"a"#: 6, "": 7, r#a: 8, a(): 9, (): 10})",
        ("{1: 1, 1.0: 2, 0x1: 3, -1: 4, 0.0: 5, -0.0: 6, NaN: 7, NaN: 8, true: 9, None: 10,"
         " 18446744073709551617: 11, 1..2: 12, 1..=2: 13, ..1: 14, 1..: 15, Some(1): 16}"),
        ("{(x: 1, y: 2): 1, (y: 2, x: 1): 2, (x: 2, y: 1): 3, {1: 2, 3: 4}: 4, {3: 4, 1: 2}: 5,"
         " {1: 4, 3: 2}: 6, [(a: [1], b: 2)]: 7, [(b: 2, a: [1])]: 8, (a: 1, a: 2): 9,"
         " (a: 2, a: 1): 10, []: 11, {}: 12}")};
    for (const std::string& text : texts) {
        const Result<Document> document = parse(text);
        ASSERT_TRUE(document) << text;
        for (const Value container : document->root().subtree()) {
            EXPECT_EQ(fuzz::find_index_violation(container, document->root()), "") << text;
        }
    }
}

TEST(ValueIndex, FindsEachOfManyKeysAndTheLastOfDuplicates) {
    std::string map = "{";
    std::string fields = "(";
    for (int i = 0; i < 3000; ++i) {
        const std::string name = "k" + std::to_string(i % 1000);
        map += "\"" + name + "\": [" + std::to_string(i) + "],";
        fields += name + ": [" + std::to_string(i) + "],";
    }
    for (const std::string& text : {map + "}", fields + ")"}) {
        const Document document = *parse(text);
        const ValueIndex index = *ValueIndex::build(document.root());
        ASSERT_EQ(index.size(), 3000U);
        for (std::size_t i = 0; i < 1000; ++i) {
            EXPECT_EQ(index["k" + std::to_string(i)][0].get_or(std::size_t{0}), 2000 + i);
            EXPECT_EQ(index[3 * i][0].get_or(SIZE_MAX), 3 * i);
            EXPECT_FALSE(index["j" + std::to_string(i)]);
        }
    }
}

TEST(ValueIndex, TellsApartKeysThatShareAHash) {
    const Document document = *parse(map_of_keys_with_one_hash());
    const ValueIndex index = *ValueIndex::build(document.root());
    ASSERT_EQ(index.size(), 120U);
    for (const auto [key, value] : document.root().entries()) {
        EXPECT_EQ(index.find(parse(key.text())->root()).id(), value.id()) << key.text();
    }
}

TEST(ValueIndex, PassesOnTheFailureOfAMissingValue) {
    const Document document = *parse("(pieces: [])");
    const Result<ValueIndex> index = ValueIndex::build(document.root()["peices"]);
    ASSERT_TRUE(index);
    EXPECT_EQ((*index)[0].error().message, "there is no field `peices`; did you mean `pieces`?");
    EXPECT_EQ(fuzz::find_index_violation(document.root()["peices"], document.root()), "");
    EXPECT_EQ(ValueIndex()["a"].error().message, "there is no value");
}

TEST(ValueIndex, OutlivesAMoveOfItselfAndOfItsDocument) {
    Document document = *parse("{\"a\": [1], \"b\": [2]}");
    ValueIndex index = *ValueIndex::build(document.root());
    const Document moved_document = std::move(document);
    const ValueIndex moved = std::move(index);
    EXPECT_EQ(moved["b"][0].get_or(0), 2);
}

TEST(ValueIndex, TakesItsMemoryFromTheDocumentsAllocatorAndSurvivesEachFailure) {
    TestAllocator memory;
    const Document document =
        *parse(map_of_keys_with_one_hash(), {.allocator = memory.allocator()});
    const std::size_t before = memory.live_bytes;
    for (std::size_t call = 0;; ++call) {
        EXPECT_EQ(memory.live_bytes, before);
        memory.fail_at = memory.calls + call;
        const Result<ValueIndex> index = ValueIndex::build(document.root());
        if (memory.has_failed()) {
            EXPECT_EQ(index.error().code, "out-of-memory");
            continue;
        }
        EXPECT_EQ(memory.live_bytes - before, (120U * 16) + 4);
        EXPECT_GT(call, 4U);
        break;
    }
}

}  // namespace
}  // namespace rondo::test
