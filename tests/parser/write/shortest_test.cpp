// What stands in for to_chars where the standard library lacks it, checked where it does not.
#include "rondo/detail/shortest_float.h"

#include <cmath>
#include <string>

#include <gtest/gtest.h>

#include "generator/random.h"
#include "rondo/detail/bit_cast.h"

// The search needs a strtod that rounds correctly. MinGW's misreads 3.839223843572815e-239, but
// MinGW has to_chars, so the search is never used there.
#if !defined(RONDO_LACKS_FLOAT_TO_CHARS) && !defined(__MINGW32__)

namespace rondo::detail::writing {
namespace {

template <class Float>
void expect_same_as_to_chars(Float magnitude) {
    if (!std::isfinite(magnitude)) return;
    char searched[shortest_room];
    char standard[shortest_room];
    EXPECT_EQ(std::string(searched, search_shortest(searched, magnitude)),
              std::string(standard, spell_shortest(standard, magnitude)));
}

TEST(SearchedDigits, AreThoseOfToCharsAroundEveryPowerOfTwo) {
    for (int exponent = -1075; exponent < 1024 && !HasFailure(); ++exponent) {
        const double power = std::ldexp(1.0, exponent);
        expect_same_as_to_chars(power);
        expect_same_as_to_chars(std::nextafter(power, 0.0));
        if (exponent > -151 && exponent < 128) expect_same_as_to_chars(std::ldexp(1.0F, exponent));
    }
}

TEST(SearchedDigits, AreThoseOfToCharsForRandomBitsAndShortDecimals) {
    fuzz::Random random(1);
    for (int i = 0; i < 2000 && !HasFailure(); ++i) {
        const std::uint64_t bits = random.bits() >> 1;
        expect_same_as_to_chars(bit_cast<double>(bits));
        expect_same_as_to_chars(bit_cast<float>(static_cast<std::uint32_t>(bits >> 32)));
        expect_same_as_to_chars(i / 1000.0);
        expect_same_as_to_chars(static_cast<float>(i) * 1e20F);
    }
}

}  // namespace
}  // namespace rondo::detail::writing

#endif
