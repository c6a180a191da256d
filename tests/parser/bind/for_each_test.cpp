#include "rondo/detail/for_each.h"

#include <gtest/gtest.h>

#include <string>

namespace {

#define NAME_OF(item, name) name
#define NAMES_AFTER_FIRST(...) std::string("" RONDO_DETAIL_FOR_TAIL(NAME_OF, __VA_ARGS__))
#define TEN a, b, c, d, e, f, g, h, i, j
#define FORTY TEN, TEN, TEN, TEN

TEST(ForEach, VisitsEachItemOnceAndInOrder) {
    EXPECT_EQ(NAMES_AFTER_FIRST(type), "");
    EXPECT_EQ(NAMES_AFTER_FIRST(type, a, (b, "renamed")), "arenamed");
    EXPECT_EQ(NAMES_AFTER_FIRST(TEN), "bcdefghij");
    EXPECT_EQ(NAMES_AFTER_FIRST(type, TEN), "abcdefghij");
    EXPECT_EQ(NAMES_AFTER_FIRST(type, TEN, (k, "K"), TEN, l), "abcdefghijKabcdefghijl");
}

TEST(ForEach, TakesUpTo120Items) {
    std::string all;
    for (int i = 0; i < 12; ++i) all += "abcdefghij";
    EXPECT_EQ(NAMES_AFTER_FIRST(FORTY, FORTY, FORTY), all.substr(1));
    EXPECT_EQ(NAMES_AFTER_FIRST(type, FORTY, FORTY, FORTY), all);
}

}  // namespace
