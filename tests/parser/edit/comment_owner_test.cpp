// Whose a comment is, as removing, moving and copying items show it.
#include <map>
#include <numeric>
#include <vector>

#include "edited.h"
#include "generator/random.h"
#include "rondo/detail/item_layout.h"

namespace rondo::test {
namespace {

std::string without_field(std::string_view text, std::string_view name) {
    return EDITED(text, e.remove(root[name]));
}

TEST(CommentOwners, AContinuedCommentIsOneComment) {
    const std::string speed = "\n  speed: 4, // tiles a\n            // second";
    const std::string lives = "\n  // at the start\n  lives: 3, // at most\n            // nine";
    EXPECT_EQ(without_field("(" + speed + lives + "\n)", "lives"), "(" + speed + "\n)");
    EXPECT_EQ(without_field("(" + speed + lives + "\n)", "speed"), "(" + lives + "\n)");
    EXPECT_EQ(EDITED("(" + speed + "\n)", e.set(root, "z", 0)), "(" + speed + "\n  z: 0,\n)");
    EXPECT_EQ(without_field("(\r\n\ta: 1,\t// x\r\n\t\t\t// y\r\n\tb: 2,\r\n)", "a"),
              "(\r\n\tb: 2,\r\n)");
}

TEST(CommentOwners, ALongerValueDoesNotCutAContinuedComment) {
    const std::string text =
        EDITED("(\n  a: 1, // x\n        // y\n  b: 2,\n)", e.set(root["a"], 1'000'000));
    EXPECT_EQ(without_field(text, "b"), "(\n  a: 1000000, // x\n        // y\n)");
}

TEST(CommentOwners, OnlyDeeperLinesRightBelowContinueAComment) {
    EXPECT_EQ(without_field("(\n  a: 1, // a\n   // b\n  b: 2,\n)", "b"), "(\n  a: 1, // a\n)");
    EXPECT_EQ(without_field("(\n  a: 1,\n        // b\n  b: 2,\n)", "b"), "(\n  a: 1,\n)");
    EXPECT_EQ(without_field("(\n  a: 1, // a\n  // end\n)", "a"), "(\n  // end\n)");
    EXPECT_EQ(without_field("(\n  a: 1, // a\n\n        // end\n)", "a"), "(\n        // end\n)");
}

TEST(CommentOwners, TheContinuationOfNobodysCommentIsNobodys) {
    EXPECT_EQ(without_field("(   // all\n    // of it\n  a: 1,\n)", "a"),
              "(   // all\n    // of it\n)");
    EXPECT_EQ(without_field("(\n  a: 1, b: 2, // x\n              // y\n  c: 3,\n)", "c"),
              "(\n  a: 1, b: 2, // x\n              // y\n)");
}

TEST(CommentOwners, AHeadingOverSeveralItemsStays) {
    const std::string_view text =
        "(\n  // Audio\n  a: 1,\n  b: 2,\n\n  // Video\n  c: 3,\n  d: 4,\n)";
    EXPECT_EQ(without_field(text, "a"),
              "(\n  // Audio\n  b: 2,\n\n  // Video\n  c: 3,\n  d: 4,\n)");
    EXPECT_EQ(without_field(text, "c"),
              "(\n  // Audio\n  a: 1,\n  b: 2,\n\n  // Video\n  d: 4,\n)");
    const std::size_t order[] = {1, 0, 3, 2};
    EXPECT_EQ(EDITED(text, e.reorder(root, order)),
              "(\n  // Audio\n  b: 2,\n  a: 1,\n\n  // Video\n  d: 4,\n  c: 3,\n)");
    EXPECT_EQ(EDITED("(z: 0)", e.insert_copy(root, 0, parsed(text).root()["a"])), "(a: 1, z: 0)");
}

TEST(CommentOwners, ACommentThatHeadsNoGroupGoesWithItsItem) {
    EXPECT_EQ(without_field("(\n  // a\n  a: 1,\n  b: 2,\n)", "a"), "(\n  b: 2,\n)");
    EXPECT_EQ(without_field("(\n  // a\n  a: 1,\n\n  b: 2,\n)", "a"), "(\n  b: 2,\n)");
    EXPECT_EQ(without_field("(\n  a: 1,\n\n  // b\n  b: 2,\n)", "b"), "(\n  a: 1,\n)");
    EXPECT_EQ(without_field("(\n  a: 1,\n\n  // b\n  b: 2,\n  // c\n  c: 3,\n)", "b"),
              "(\n  a: 1,\n\n  // c\n  c: 3,\n)");
}

// A list of the numbers from 0, with numbered comments in every kind of place. The items that
// start a line are indented alike, since a continued comment is known by lying deeper than they do.
std::string commented_list(fuzz::Random& random, std::size_t size) {
    constexpr std::string_view parts[] = {
        " ", "\n  ", "\n  ", "\n\n  ", " /* ? */", " // ?\n  ", "\n      // ?\n  "};
    std::string text = "[";
    std::size_t comments = 0;
    const auto add_parts = [&](std::size_t count) {
        while (count-- != 0) {
            bool is_indenting = false;
            for (const char c : random.pick(parts)) {
                if (c == ' ' && text.ends_with("\n  ") && !is_indenting) continue;
                is_indenting = is_indenting || c == '\n';
                text += c == '?' ? std::to_string(comments++) : std::string(1, c);
            }
        }
    };
    for (std::size_t i = 0; i < size; ++i) {
        add_parts(random.below(4));
        text += std::to_string(i);
        add_parts(random.one_in(6) ? 1 : 0);
        if (i + 1 < size || random.one_in(2)) text += ",";
    }
    add_parts(random.below(3));
    return text + "]";
}

// Each comment's text with that of its item, which is empty if it is nobody's.
std::map<std::string, std::string> comment_owners(const std::string& text) {
    const Document document = parsed(text);
    std::map<std::string, std::string> owners;
    const auto own = [&](Span span, std::string_view owner) {
        for (const Span comment : detail::comments_in(document, span)) {
            const std::string_view written = document.text(comment);
            owners[std::string(written.substr(0, written.find_last_not_of(' ') + 1))] = owner;
        }
    };
    own(document.root().span(), "");
    detail::ItemReader items(document.root());
    for (detail::Item item; items.next(item);) {
        const Value value = document.value(item.value);
        const detail::ItemLayout alone = detail::item_layout(value, value);
        EXPECT_TRUE(alone.begin == item.layout.begin && alone.end == item.layout.end) << text;
        own({item.layout.begin, item.layout.end}, value.text());
    }
    return owners;
}

TEST(CommentOwners, EditsTakeOnlyARemovedItemsCommentsAndGiveNoneToAnother) {
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        fuzz::Random random(seed);
        std::vector<std::size_t> order(1 + random.below(5));
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::swap(order.front(), order[random.below(order.size())]);
        const std::size_t removed = random.below(order.size());
        const std::string text = commented_list(random, order.size());
        const std::string result = EDITED(text, e.reorder(root, order); e.remove(root[removed]);
                                          e.insert(root, random.below(order.size() + 1), 9));
        const auto after = comment_owners(result);
        for (const auto& [comment, owner] : comment_owners(text)) {
            const auto kept = after.find(comment);
            ASSERT_EQ(kept == after.end(), owner == std::to_string(removed)) << text << result;
            if (kept == after.end() || owner.empty() || kept->second.empty()) continue;
            ASSERT_EQ(kept->second, owner) << comment << "\n" << text << "\n" << result;
        }
    }
}

}  // namespace
}  // namespace rondo::test
