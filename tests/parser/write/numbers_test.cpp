#include <cmath>
#include <limits>

#include "generator/random.h"
#include "rondo/detail/bit_cast.h"
#include "rondo/detail/shortest_float.h"
#include "rondo/writer.h"
#include "support/results.h"
#include "texts.h"

namespace rondo::test {
namespace {

template <class T>
std::string spelling(T number) {
    return text_or_code(Writer({.style = Style::compact}).value(number).finish());
}

std::string significant_digits(std::string text) {
    text = text.substr(0, text.find('e'));
    std::erase_if(text, [](char c) { return c == '.' || c == '-'; });
    text.erase(text.find_last_not_of('0') + 1);
    return text.erase(0, text.find_first_not_of('0'));
}

template <class Float>
void expect_shortest(Float number) {
    if (!std::isfinite(number)) return;
    const std::string text = spelling(number);
    const Document document = parsed(text);
    ASSERT_EQ(document.root().kind(), Kind::floating) << text;
    ASSERT_EQ(*document.root().get<Float>(), number) << text;
    char shortest[detail::writing::shortest_room];
    char* end = detail::writing::spell_shortest(shortest, std::fabs(number));
    ASSERT_EQ(significant_digits(text), significant_digits({shortest, end})) << text;
}

TEST(WrittenNumbers, FloatsAlwaysLookLikeFloats) {
    const double infinity = std::numeric_limits<double>::infinity();
    const std::pair<double, const char*> cases[] = {{64, "64.0"},
                                                    {-0.0, "-0.0"},
                                                    {0.1 + 0.2, "0.30000000000000004"},
                                                    {1e-6, "0.000001"},
                                                    {1.25e-6, "0.00000125"},
                                                    {1e-7, "1e-7"},
                                                    {99999999.5, "99999999.5"},
                                                    {1e15, "1000000000000000.0"},
                                                    {1.5e16, "1.5e16"},
                                                    {5e-324, "5e-324"},
                                                    {-infinity, "-inf"},
                                                    {std::nan(""), "NaN"},
                                                    {-std::nan(""), "-NaN"}};
    for (const auto& [number, text] : cases) EXPECT_EQ(spelling(number), text);
    EXPECT_EQ(spelling(0.1F), "0.1");
    EXPECT_EQ(spelling(123456792.0F), "123456790.0");
}

TEST(WrittenNumbers, FloatsAreShortestAndReadBack) {
    fuzz::Random random(1);
    for (int i = 0; i < 3000 && !HasFailure(); ++i) {
        const std::uint64_t bits = random.bits();
        const double decimal =
            static_cast<double>(bits >> random.below(64)) / std::pow(10, random.below(9));
        expect_shortest(detail::bit_cast<double>(bits));
        expect_shortest(detail::bit_cast<float>(static_cast<std::uint32_t>(bits)));
        expect_shortest(decimal);
        expect_shortest(std::nextafter(decimal, 0.0));
        expect_shortest(static_cast<float>(decimal));
        expect_shortest(std::nextafter(static_cast<float>(decimal), 0.0F));
    }
}

TEST(WrittenNumbers, IntegersOfEveryLength) {
    for (std::uint64_t power = 1; power < UINT64_MAX / 10; power *= 10) {
        for (const std::uint64_t n : {power - 1, power, power * 7 + 1}) {
            EXPECT_EQ(spelling(n), std::to_string(n));
        }
    }
    EXPECT_EQ(spelling(INT64_MIN), "-9223372036854775808");
    EXPECT_EQ(spelling(UINT64_MAX), "18446744073709551615");
    EXPECT_EQ(spelling(std::int8_t{-5}), "-5");
    EXPECT_EQ(spelling(WideInteger{UINT64_MAX, UINT64_MAX}),
              "340282366920938463463374607431768211455");
    EXPECT_EQ(spelling(Number(WideInteger{1ULL << 63, 0, true}).suffix("i128")),
              "-170141183460469231731687303715884105728i128");
}

TEST(WrittenNumbers, HexAndSuffixes) {
    EXPECT_EQ(spelling(Number(124).hex(4).suffix("u16")), "0x007Cu16");
    EXPECT_EQ(spelling(Number(0).hex()), "0x0");
    EXPECT_EQ(spelling(Number(-128).hex().suffix("i8")), "-0x80i8");
    EXPECT_EQ(spelling(Number(WideInteger{1, 2}).hex()), "0x10000000000000002");
    EXPECT_EQ(spelling(Number(1.0F).suffix("f32")), "1.0f32");
    EXPECT_EQ(spelling(Number(0.1F).suffix("f64")), "0.10000000149011612f64");
}

TEST(WrittenNumbers, ASpellingThatDoesNotFitIsAnError) {
    for (const Number& number :
         {Number(256).suffix("u8"), Number(128).suffix("i8"), Number(-129).suffix("i8"),
          Number(-1).suffix("u64"), Number(1).suffix("f32"), Number(1).suffix("u8, 2"),
          Number(1.0).suffix("u8"), Number(1.0).hex(), Number(WideInteger{1ULL << 63, 1, true})}) {
        EXPECT_EQ(spelling(number), "error: invalid-number");
    }
}

TEST(WrittenNumbers, Ranges) {
    Writer out({.style = Style::one_line});
    out.begin_list().range(1, 2).inclusive_range(-1.0, 0.5F).range(3, {}).range({}, -15);
    out.range({}, {}).range(0.0, std::numeric_limits<double>::infinity()).end();
    EXPECT_EQ(text_or_code(out.finish()), "[1..2, -1.0..=0.5, 3.., ..-15, .., 0.0..+inf]");
}

}  // namespace
}  // namespace rondo::test
