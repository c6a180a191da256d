#include "write/numbers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string_view>

#include "compact.h"
#include "read/number.h"
#include "rondo/detail/bit_cast.h"
#include "rondo/detail/shortest_float.h"
#include "write/words.h"

namespace rondo::detail::writing {
namespace {

constexpr std::uint32_t eight_digit_limit = 100'000'000;
constexpr std::uint32_t million = 1'000'000;
// The short-decimal paths rest on one correctly rounded division, which x87 does not give.
constexpr bool rounds_each_operation = FLT_EVAL_METHOD == 0;

char* append(char* at, std::string_view text) noexcept {
    return std::copy(text.begin(), text.end(), at);
}

// The digits of each number below 1,000, as bytes from 0 to 9, the first in the lowest byte.
constexpr auto three_digits = [] {
    std::array<std::uint32_t, 1000> table{};
    for (std::uint32_t n = 0; n < 1000; ++n) table[n] = n / 100 | n / 10 % 10 << 8 | n % 10 << 16;
    return table;
}();

// The six digits of a number below a million, in the same form.
RONDO_INLINE std::uint64_t six_digits(std::uint32_t value) noexcept {
    return three_digits[value / 1000] | std::uint64_t{three_digits[value % 1000]} << 24;
}

RONDO_INLINE void store_digits(char* at, std::uint64_t digits) noexcept {
    digits |= 0x0101010101010101U * '0';
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(at, &digits, sizeof digits);
    } else {
        for (int i = 0; i < 8; ++i) at[i] = static_cast<char>(digits >> (8 * i));
    }
}

// A number below a million. There is no branch on its length, which would be mispredicted.
RONDO_INLINE char* spell_small(char* at, std::uint32_t value) noexcept {
    const std::uint64_t digits = six_digits(value);
    const auto zeros = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 40)) / 8;
    store_digits(at, digits >> (8 * zeros));
    return at + 6 - zeros;
}

// `millionths` is the whole magnitude, of which `whole` lies before the point.
RONDO_INLINE char* spell_millionths(char* at, std::int64_t whole,
                                    std::int64_t millionths) noexcept {
    at = whole < million ? spell_small(at, static_cast<std::uint32_t>(whole))
                         : spell_decimal(at, static_cast<std::uint64_t>(whole));
    *at++ = '.';
    const std::uint64_t fraction =
        six_digits(static_cast<std::uint32_t>(millionths - whole * million));
    store_digits(at, fraction);
    return at + (static_cast<unsigned>(std::bit_width(fraction | 1)) + 7) / 8;
}

// Rewrites `1.25e+02`: without an exponent from 1e-6 up to 1e16, and always as a float.
char* respell_scientific(char* at, std::string_view scientific) noexcept {
    const std::size_t mark = scientific.rfind('e');
    int exponent = 0;
    for (const char digit : scientific.substr(mark + 2)) exponent = exponent * 10 + (digit - '0');
    const bool is_fraction = scientific[mark + 1] == '-';
    if (exponent > (is_fraction ? 6 : 15)) {
        at = append(at, scientific.substr(0, is_fraction ? mark + 2 : mark + 1));
        return spell_decimal(at, static_cast<std::uint64_t>(exponent));
    }
    const auto places = static_cast<std::size_t>(exponent);
    const std::string_view rest = mark > 1 ? scientific.substr(2, mark - 2) : std::string_view();
    if (is_fraction) at = append(at, std::string_view("0.00000", places + 1));
    *at++ = scientific[0];
    if (is_fraction) return append(at, rest);
    for (std::size_t i = 0; i < places; ++i) *at++ = i < rest.size() ? rest[i] : '0';
    *at++ = '.';
    return append(at, places < rest.size() ? rest.substr(places) : "0");
}

template <class Float>
RONDO_NOINLINE char* spell_magnitude(char* at, Float magnitude) noexcept {
    if (std::isnan(magnitude)) return append(at, "NaN");
    if (std::isinf(magnitude)) return append(at, "inf");
    char text[shortest_room];
    const char* end = spell_shortest(text, magnitude);
    return respell_scientific(at, {text, static_cast<std::size_t>(end - text)});
}

// For a magnitude that is not negative.
RONDO_INLINE std::int64_t nearest_integer(double magnitude) noexcept {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the callers verify the result
    return static_cast<std::int64_t>(magnitude + 0.5);
}

// Divides the magnitude in place, and returns the remainder.
unsigned divide(WideInteger& value, unsigned divisor) noexcept {
    const std::uint64_t middle = (value.high % divisor) << 32 | value.low >> 32;
    const std::uint64_t bottom = (middle % divisor) << 32 | (value.low & 0xFFFFFFFF);
    value.high /= divisor;
    value.low = (middle / divisor) << 32 | bottom / divisor;
    return static_cast<unsigned>(bottom % divisor);
}

RONDO_COMPACT Diagnostic number_error(std::string_view problem, std::string_view text) {
    return {"invalid-number", "`" + printable(text, 60).append("` ").append(problem)};
}

}  // namespace

char* spell_decimal(char* at, std::uint64_t value) noexcept {
    if (value < million) return spell_small(at, static_cast<std::uint32_t>(value));
    at = spell_decimal(at, value / million);
    store_digits(at, six_digits(static_cast<std::uint32_t>(value % million)));
    return at + 6;
}

char* spell_integer(char* at, WideInteger value, unsigned base, unsigned least_digits) noexcept {
    if (value.negative && (value.high | value.low) != 0) *at++ = '-';
    if (base == 10 && value.high == 0) return spell_decimal(at, value.low);
    if (base == 16) at = append(at, "0x");
    char* const first = at;
    for (unsigned count = 0; count < least_digits || (value.high | value.low) != 0; ++count) {
        *at++ = "0123456789ABCDEF"[divide(value, base)];
    }
    std::reverse(first, at);
    return at;
}

// Most numbers in games are short decimals. Where millionths lie further apart than doubles do,
// at most one of them reads back as `value`, and no decimal that does can be shorter.
char* spell_float(char* at, double value) noexcept {
    *at = '-';
    at += std::signbit(value) ? 1 : 0;
    const double magnitude = std::fabs(value);
    if (rounds_each_operation && magnitude < eight_digit_limit) {
        const std::int64_t millionths = nearest_integer(magnitude * million);
        if (static_cast<double>(millionths) / million == magnitude) {
            return spell_millionths(at, static_cast<std::int64_t>(magnitude), millionths);
        }
    }
    return spell_magnitude(at, magnitude);
}

// The same, with as many decimal places as are still further apart than floats of this size.
char* spell_float(char* at, float value) noexcept {
    static constexpr std::uint32_t powers[] = {1, 10, 100, 1000, 10000, 100000, million};
    *at = '-';
    at += std::signbit(value) ? 1 : 0;
    const float magnitude = std::fabs(value);
    const int fraction_bits =
        150 - static_cast<int>(detail::bit_cast<std::uint32_t>(magnitude) >> 23);
    if (rounds_each_operation && fraction_bits > 0) {
        const int places = std::min(fraction_bits * 3 / 10, 6);
        const std::int64_t steps = nearest_integer(static_cast<double>(magnitude) * powers[places]);
        if (static_cast<float>(steps) / static_cast<float>(powers[places]) == magnitude) {
            return spell_millionths(at, static_cast<std::int64_t>(magnitude),
                                    steps * powers[6 - places]);
        }
    }
    return spell_magnitude(at, magnitude);
}

}  // namespace rondo::detail::writing

namespace rondo::detail {

Result<> NumberSpelling::validate(const Number& number) {
    const std::string_view suffix = number.suffix_;
    if (number.type_ != Number::Type::integer) {
        if (number.hex_digits_ != 0) return writing::number_error("is for integers only", "hex()");
        if (suffix.empty() || suffix == "f32" || suffix == "f64") return {};
        return writing::number_error("is no suffix of a float", suffix);
    }
    const unsigned bits = suffix.empty() ? 128 : integer_suffix_bits(suffix);
    if (bits == 0) return writing::number_error("is no suffix of an integer", suffix);
    const bool is_signed = suffix.empty() ? number.integer_.negative : suffix[0] == 'i';
    if (fits_bits(number.integer_, bits, is_signed)) return {};
    char text[writing::number_room];
    const auto size = static_cast<std::size_t>(spell(text, number) - text);
    return writing::number_error("is out of range", {text, size});
}

char* NumberSpelling::spell(char* at, const Number& number) noexcept {
    if (number.type_ == Number::Type::none) return at;
    if (number.type_ == Number::Type::integer) {
        const unsigned base = number.hex_digits_ != 0 ? 16 : 10;
        at = writing::spell_integer(at, number.integer_, base, number.hex_digits_);
    } else if (number.type_ == Number::Type::floating) {
        at = writing::spell_float(at, number.floating_);
    } else if (number.suffix_ == "f64") {
        at = writing::spell_float(at, static_cast<double>(number.single_));
    } else {
        at = writing::spell_float(at, number.single_);
    }
    return writing::append(at, number.suffix_);
}

}  // namespace rondo::detail
