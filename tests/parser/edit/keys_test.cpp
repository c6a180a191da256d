// Which values are the same key of a map, for lookups, edits and warnings alike.
#include <algorithm>
#include <vector>

#include "edited.h"
#include "generator/random.h"
#include "rondo/query.h"
#include "support/small_stack.h"

namespace rondo::test {
namespace {

// Lookups, warnings and edits must all give this answer.
bool is_same_key(const std::string& a, const std::string& b) {
    const std::string map = "{" + a + ": 1}";
    const bool is_found = static_cast<bool>(parsed(map).root().find(parsed(b).root()));
    const Document both = parsed("{" + a + ": 1, " + b + ": 2}");
    EXPECT_EQ(both.warnings().size() > 2 * parsed(a).warnings().size(), is_found) << both.text();
    EXPECT_EQ(EDITED(map, e.insert(root, 0, ron(b), 2)) == "error: duplicate-key", is_found);
    return is_found;
}

TEST(MapKeys, TheOrderOfFieldsOrEntriesMakesNoOtherKey) {
    EXPECT_TRUE(is_same_key("(a: 1, b: [2])", "(b: [0x2], r#a: 1)"));
    EXPECT_TRUE(is_same_key("Key([Some((a: 1, b: 2))], 3)", "Key([Some((b: 2, a: 1))], 3)"));
    EXPECT_TRUE(
        is_same_key("{(a: 1, b: 2): 1, (b: 1, a: 2): 2}", "{(a: 2, b: 1): 2, (b: 2, a: 1): 1}"));
    EXPECT_FALSE(equal(parsed("(a: 1, b: 2)").root(), parsed("(b: 2, a: 1)").root()));
}

TEST(MapKeys, AnyOtherDifferenceDoes) {
    EXPECT_FALSE(is_same_key("(a: 1, b: 2)", "(b: 1, a: 2)"));
    EXPECT_FALSE(is_same_key("(a: 1, b: 2)", "(c: 2, a: 1)"));
    EXPECT_FALSE(is_same_key("A(a: 1, b: 2)", "B(b: 2, a: 1)"));
    EXPECT_FALSE(is_same_key("(a: [1, 2], b: 3)", "(b: 3, a: [2, 1])"));
    EXPECT_FALSE(is_same_key("{1: 2, 3: 4}", "{3: 2, 1: 4}"));
    EXPECT_FALSE(is_same_key("(a: 1, a: 2)", "(a: 2, a: 1)"));
    EXPECT_FALSE(is_same_key("[(a: 1, b: 2), 3]", "[(b: 2, a: 1), 4]"));
}

TEST(MapKeys, QueriesFindSetAndRemoveAKeyInAnyOrder) {
    const std::string_view path = "[(key: 't', mods: [Super])]";
    const std::string_view map = "{(mods: [Super], key: 't'): Spawn}";
    EXPECT_EQ(query(parsed(map).root(), path).ok(), true);
    EXPECT_EQ(EDITED(map, e.set_at(path, 1)), "{(mods: [Super], key: 't'): 1}");
    EXPECT_EQ(EDITED("{(a: 1, b: 2): 1, 0: 0, (b: 2, a: 1): 2}", e.remove_at("[(a: 1, b: 2)]")),
              "{0: 0}");
    EXPECT_EQ(EDITED("{}", e.set_at("[(a: 1, b: 2)]", 1); e.set_at("[(b: 2, a: 1)]", 2)),
              "{(b: 2, a: 1): 2}");
}

// `shape` decides the data, and `order` only how fields and entries are arranged.
std::string random_key(fuzz::Random& shape, fuzz::Random& order, int depth) {
    const std::size_t kind = depth == 0 ? 0 : shape.below(4);
    if (kind == 0) return std::to_string(shape.below(2));
    std::vector<std::string> items(1 + shape.below(3));
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string name = "n" + std::to_string(i);
        if (kind == 1) items[i] = name + ":";
        if (kind == 2) items[i] = "(v:" + random_key(shape, order, depth - 1) + "," + name + ":0):";
        items[i] += random_key(shape, order, depth - 1);
        if (kind != 3) std::swap(items[i], items[order.below(i + 1)]);
    }
    std::string text(1, "?({["[kind]);
    for (const std::string& item : items) text += item + ",";
    return text + "?)}]"[kind];
}

TEST(MapKeys, ShufflingKeepsAKeyAndChangingANumberDoesNot) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        fuzz::Random order(seed + 1000);
        std::string keys[2];
        for (std::string& key : keys) {
            fuzz::Random shape(seed);
            key = random_key(shape, order, 3);
        }
        ASSERT_TRUE(is_same_key(keys[0], keys[1])) << keys[0] << " " << keys[1];
        keys[1][keys[1].find_last_of("01")] = '7';
        ASSERT_FALSE(is_same_key(keys[0], keys[1])) << keys[0] << " " << keys[1];
    }
}

TEST(MapKeys, DepthNeedsNoStack) {
    std::string keys[2];
    for (int level = 0; level < 4000; ++level) {
        keys[0] += "(a:0,b:";
        keys[1] += "(b:";
    }
    keys[0] += "1" + std::string(4000, ')');
    keys[1] += "1";
    for (int level = 0; level < 4000; ++level) keys[1] += ",a:0)";
    on_small_stack([&] { EXPECT_TRUE(is_same_key(keys[0], keys[1])); });
}

}  // namespace
}  // namespace rondo::test
