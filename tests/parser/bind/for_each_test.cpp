#include "rondo/detail/for_each.h"

#include <gtest/gtest.h>

#include <string>

namespace {

#define NAME_OF(item, name) name
#define NAME_OF_BARE(item) #item
#define NAMES_AFTER_FIRST(...) std::string("" RONDO_DETAIL_FOR_TAIL(NAME_OF, __VA_ARGS__))
#define TEN a, b, c, d, e, f, g, h, i, j
#define FORTY TEN, TEN, TEN, TEN
#define TWO_HUNDRED FORTY, FORTY, FORTY, FORTY, FORTY
#define THOUSAND TWO_HUNDRED, TWO_HUNDRED, TWO_HUNDRED, TWO_HUNDRED, TWO_HUNDRED

TEST(ForEach, VisitsEachItemOnceAndInOrder) {
    EXPECT_EQ(NAMES_AFTER_FIRST(type), "");
    EXPECT_EQ(NAMES_AFTER_FIRST(type, a, (b, "renamed")), "arenamed");
    EXPECT_EQ(NAMES_AFTER_FIRST(TEN), "bcdefghij");
    EXPECT_EQ(NAMES_AFTER_FIRST(type, TEN), "abcdefghij");
    EXPECT_EQ(NAMES_AFTER_FIRST(type, TEN, (k, "K"), TEN, l), "abcdefghijKabcdefghijl");
}

std::string tens(int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += "abcdefghij";
    return all;
}

TEST(ForEach, GoesOnAfterARunOf120Items) {
    EXPECT_EQ(NAMES_AFTER_FIRST(FORTY, FORTY, FORTY), tens(12).substr(1));
    EXPECT_EQ(NAMES_AFTER_FIRST(type, FORTY, FORTY, FORTY), tens(12));
    EXPECT_EQ(NAMES_AFTER_FIRST(type, FORTY, FORTY, FORTY, (k, "K")), tens(12) + "K");
}

TEST(ForEach, TakesUpTo1200Items) {
    EXPECT_EQ(NAMES_AFTER_FIRST(type, THOUSAND, TWO_HUNDRED), tens(120));
}

}  // namespace
