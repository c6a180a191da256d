#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "generator/literals.h"
#include "rondo/detail/bit_cast.h"

namespace rondo::fuzz {
namespace {

struct IntegerType {
    std::string_view suffix;
    unsigned bits;
    bool is_signed;
};

constexpr IntegerType integer_types[] = {
    {"u8", 8, false},     {"i8", 8, true},    {"u16", 16, false}, {"i16", 16, true},
    {"u32", 32, false},   {"i32", 32, true},  {"u64", 64, false}, {"i64", 64, true},
    {"u128", 128, false}, {"i128", 128, true}};

std::uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (std::uint64_t{1} << count) - 1;
}

// Below 2^bits, and often at an edge.
WideInteger random_magnitude(Random& random, unsigned bits) {
    const std::size_t shape = random.below(8);
    if (shape < 3) return {0, random.below(100)};
    if (shape == 3) bits = std::min(bits, random.one_in(2) ? 63U : 64U);
    if (shape > 4) bits = 1 + static_cast<unsigned>(random.below(bits));
    WideInteger magnitude{bits > 64 ? low_bits(bits - 64) : 0, low_bits(bits)};
    if (shape > 5) {
        magnitude.high &= random.bits();
        magnitude.low &= random.bits();
    }
    return magnitude;
}

// Returns the remainder.
unsigned divide(WideInteger& number, unsigned divisor) {
    std::uint64_t rest = 0;
    for (std::uint64_t* half : {&number.high, &number.low}) {
        const std::uint64_t upper = rest << 32 | *half >> 32;
        const std::uint64_t lower = (upper % divisor) << 32 | (*half & UINT32_MAX);
        *half = (upper / divisor) << 32 | lower / divisor;
        rest = lower % divisor;
    }
    return static_cast<unsigned>(rest);
}

std::string digits_of(WideInteger magnitude, unsigned base, bool upper_case) {
    std::string digits;
    do {
        digits += (upper_case ? "0123456789ABCDEF" : "0123456789abcdef")[divide(magnitude, base)];
    } while (magnitude.high != 0 || magnitude.low != 0);
    std::reverse(digits.begin(), digits.end());
    return digits;
}

// An underscore may follow a digit, and anything in an exponent.
void append_with_underscores(Random& random, std::string& text, std::string_view number) {
    if (!random.one_in(8)) {
        text += number;
        return;
    }
    for (const char c : number) {
        text += c;
        while (c != '.' && random.one_in(4)) text += '_';
    }
}

std::string random_digits(Random& random, std::size_t count) {
    std::string digits;
    while (digits.size() < count) digits += random.letter_of("0123456789");
    return digits;
}

std::string some_digits(Random& random) {
    return random_digits(random, 1 + random.below(random.one_in(4) ? 22 : 4));
}

std::string random_exponent(Random& random) {
    std::string exponent(1, random.letter_of("eE"));
    if (random.one_in(2)) exponent += random.letter_of("-+");
    if (random.one_in(16)) return exponent + some_digits(random);
    return exponent + std::to_string(random.below(random.one_in(2) ? 350 : 50));
}

// Halfway between two neighbours of type T, or a hair to one side, where rounding goes wrong.
template <class T, class Bits>
std::string near_tie(Random& random) {
    T below = std::fabs(detail::bit_cast<T>(static_cast<Bits>(random.bits())));
    if (!(below < std::numeric_limits<T>::max())) below = 1;
    if (!random.one_in(4)) {
        int exponent = 0;
        below = std::ldexp(std::frexp(below, &exponent), static_cast<int>(random.below(64)));
    }
    const T above = std::nextafter(below, std::numeric_limits<T>::max());
    const long double tie = below + (static_cast<long double>(above) - below) / 2;
    char printed[96];
    std::snprintf(printed, sizeof printed, "%.*Le", random.one_in(2) ? 60 : 18, tie);
    std::string number = printed;
    if (random.one_in(2)) number.insert(number.find('e'), "1");
    return number;
}

// Without a suffix it has to have a point or an exponent, or be too big for an integer.
std::string float_body(Random& random, bool has_suffix) {
    constexpr std::string_view edges[] = {"0.0",
                                          "1.7976931348623157e308",
                                          "1.7976931348623159e308",
                                          "4.9e-324",
                                          "2.4e-324",
                                          "2.2250738585072011e-308",
                                          "3.4028235e38",
                                          "3.4028236e38",
                                          "1.4e-45",
                                          "7e-46",
                                          "9007199254740993.0",
                                          "1e23",
                                          "340282366920938463463374607431768211456"};
    std::string body;
    switch (random.below(16)) {
        case 8:
            return near_tie<float, std::uint32_t>(random);
        case 9:
            return near_tie<double, std::uint64_t>(random);
        case 10:
            return std::string(random.pick(edges));
        case 11:
            return has_suffix ? some_digits(random) : "4" + random_digits(random, 38);
        case 12:
            body = some_digits(random);
            return body + random_exponent(random);
        case 13:
            body = some_digits(random) + ".";
            break;
        case 14:
            body = "." + some_digits(random);
            break;
        default:
            body = some_digits(random) + ".";
            body += some_digits(random);
    }
    return random.one_in(5) ? body + random_exponent(random) : body;
}

}  // namespace

void write_integer(Random& random, std::string& text, ExpectedValue& value) {
    const bool negative = random.one_in(4);
    const IntegerType type =
        random.one_in(4) ? random.pick(integer_types) : IntegerType{"", 128, negative};
    WideInteger magnitude = random_magnitude(random, type.bits - (type.is_signed ? 1 : 0));
    if (negative && !type.is_signed) magnitude = {};
    // One further, to reach the lowest value of a signed type and the first past a power of two.
    const bool has_room = type.is_signed ? negative : type.suffix.empty() && magnitude.high == 0;
    if (has_room && random.one_in(2) && ++magnitude.low == 0) ++magnitude.high;

    if (negative || random.one_in(16)) text += negative ? '-' : '+';
    constexpr unsigned bases[] = {10, 10, 10, 10, 10, 16, 8, 2};
    const unsigned base = random.pick(bases);
    if (base != 10) text += base == 16 ? "0x" : base == 8 ? "0o" : "0b";
    std::string digits = digits_of(magnitude, base, random.one_in(2));
    if (random.one_in(16)) digits.insert(0, random.one_in(16) ? 260 : 1 + random.below(20), '0');
    append_with_underscores(random, text, digits);
    text += type.suffix;

    value.kind = Kind::integer;
    value.suffix = type.suffix;
    value.integer = magnitude;
    value.integer.negative = negative && magnitude != WideInteger{};
}

void write_float(Random& random, std::string& text, ExpectedValue& value) {
    value.kind = Kind::floating;
    if (random.one_in(5)) value.suffix = random.one_in(2) ? "f32" : "f64";
    const bool negative = random.one_in(4);
    if (negative || random.one_in(16)) text += negative ? '-' : '+';
    std::string body;
    if (random.one_in(12)) {
        body = random.one_in(2) ? "inf" : "NaN";
        text += body;
    } else {
        body = float_body(random, !value.suffix.empty());
        append_with_underscores(random, text, body);
    }
    text += value.suffix;

    value.as_float = std::copysign(std::strtof(body.c_str(), nullptr), negative ? -1.0F : 1.0F);
    const double wide = value.suffix == "f32" ? value.as_float : std::strtod(body.c_str(), nullptr);
    value.as_double = std::copysign(wide, negative ? -1.0 : 1.0);
}

}  // namespace rondo::fuzz
