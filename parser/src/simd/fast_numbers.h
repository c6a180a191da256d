// Decimal numbers, for the fast loop. Each reader returns the end of the number, with the node's
// tag and value set, or null to leave the number to the Reader.
#pragma once

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <fast_float/fast_float.h>

#include "read/number.h"
#include "rondo/detail/bit_cast.h"
#include "rondo/detail/node.h"
#include "rondo/detail/unicode.h"
#include "simd/block.h"

namespace rondo::detail {

inline constexpr double exact_powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

// The digits of a number, after its sign.
struct Digits {
    const char* first;
    std::size_t whole;   // how many come before the point
    std::size_t length;  // with the point and the fraction; `whole` if there is no point

    [[nodiscard]] const char* end() const noexcept { return first + length; }
    [[nodiscard]] bool has_point() const noexcept { return length != whole; }
    [[nodiscard]] std::size_t fraction() const noexcept {
        return has_point() ? length - whole - 1 : 0;
    }
};

RONDO_INLINE const char* keep_integer(Node* node, std::uint64_t magnitude, std::uint64_t negative,
                                      const char* end) noexcept {
    node->tag = static_cast<std::uint8_t>(Kind::integer);
    node->integer = static_cast<std::int64_t>((magnitude ^ (0 - negative)) + negative);
    return end;
}

// The sign goes in through the bits: no branch, and -ffast-math cannot lose it from a zero.
RONDO_INLINE const char* keep_float(Node* node, double magnitude, std::uint64_t negative,
                                    const char* end) noexcept {
    node->tag = static_cast<std::uint8_t>(Kind::floating);
    node->floating =
        detail::bit_cast<double>(detail::bit_cast<std::uint64_t>(magnitude) | negative << 63);
    return end;
}

// The double nearest to `digits` times ten to the `exponent`, by the first step of Eisel and
// Lemire's method: one multiplication by the top of a power of five. False for a zero, and in the
// one case in 400 whose product is too near the middle between two doubles to tell the side.
// `exponent` is at most 280 from zero, so that the double is a normal one.
RONDO_INLINE bool round_by_product(std::uint64_t digits, int exponent, double& rounded) noexcept {
    using Powers = fast_float::powers;
    if (digits == 0) return false;
    const int zeros = std::countl_zero(digits);
    const auto index = static_cast<std::size_t>(exponent - Powers::smallest_power_of_five);
    std::uint64_t product =
        fast_float::full_multiplication(digits << zeros, Powers::power_of_five_128[2 * index]).high;
    const auto top_bit = static_cast<int>(product >> 63);
    product <<= 1 - top_bit;
    // The double takes the upper 53 bits. The exact product is less than 4 above this one.
    constexpr std::uint64_t middle = 0x400;
    if (((middle - product) & 0x7FF) <= 4) return false;
    constexpr int log2_of_ten = 217'706;  // in 65,536ths
    const int biased = (exponent * log2_of_ten >> 16) + top_bit - zeros + 63 + 1023;
    // The leading bit of the 53 adds one to the exponent, and so does a carry from rounding up.
    rounded = detail::bit_cast<double>((static_cast<std::uint64_t>(biased - 1) << 52) +
                                       (((product >> 10) + 1) >> 1));
    return true;
}

// All the digits as one integer. False if they do not come to less than 10^19, or are too oddly
// placed for the kernel, which converts 16 bytes at once.
template <class Simd>
RONDO_INLINE bool join_digits(const Digits& digits, std::uint64_t& value) noexcept {
    const std::size_t fraction = digits.fraction();
    // The tail leaves the head one digit of the fraction, or else one of the whole part.
    const std::size_t run = fraction != 0 ? fraction : digits.whole;
    const std::size_t tail = std::min<std::size_t>(run - 1, 16);
    const std::size_t head = (fraction != 0 ? digits.length : digits.whole) - tail;
    if (head > 16) return false;
    value = fraction != 0 ? Simd::without_point(digits.first, head, fraction - tail)
                          : Simd::integer(digits.first, head);
    if (tail == 0) return true;
    if (value >= powers_of_ten[19 - tail]) return false;
    value = value * powers_of_ten[tail] + Simd::integer(digits.first + head, tail);
    return true;
}

// The magnitude of a float whose exponent, if it has one, ends at `end`.
template <class Simd>
RONDO_INLINE double round_digits(const Digits& digits, int exponent, const char* end) noexcept {
    std::uint64_t all = 0;
    double rounded = 0;
    if (exponent >= -240 && exponent <= 280 && join_digits<Simd>(digits, all) &&
        round_by_product(all, exponent - static_cast<int>(digits.fraction()), rounded)) [[likely]] {
        return rounded;
    }
    return round_decimal<double>(digits.first, end);
}

// From the `e` on: a sign and up to three digits. Null if there is no digit.
RONDO_INLINE const char* read_exponent(const char* at, int& exponent) noexcept {
    const bool negative = *++at == '-';
    at += negative || *at == '+' ? 1 : 0;
    if (!is_digit(*at)) return nullptr;
    for (const char* last = at + 3; at != last && is_digit(*at); ++at) {
        exponent = exponent * 10 + (*at - '0');
    }
    exponent = negative ? -exponent : exponent;
    return at;
}

// Any decimal that is shorter than a block, with its exponent and suffix.
template <class Simd>
RONDO_INLINE const char* read_any_number(const char* at, Node* node) noexcept {
    const std::uint64_t negative = *at == '-' ? 1 : 0;
    const char* first = at + negative;
    const std::size_t whole = Simd::digit_length(first);
    const Digits digits{first, whole,
                        first[whole] == '.' ? Simd::decimal_length(first, whole) : whole};
    if (digits.whole == 0) return nullptr;
    int exponent = 0;
    const char* end = digits.end();
    if ((*end | 0x20) == 'e') end = read_exponent(end, exponent);
    if (end == nullptr) return nullptr;
    const std::string_view suffix(end, is_letter(*end) ? Simd::word_length(end) : 0);
    const char* last = end + suffix.size();
    if (last - at >= block_size) return nullptr;

    if (suffix == "f32") {
        return keep_float(node, round_decimal<float>(digits.first, end), negative, last);
    }
    if (suffix == "f64" || end != digits.first + digits.whole) {
        if (!suffix.empty() && suffix != "f64") return nullptr;
        return keep_float(node, round_digits<Simd>(digits, exponent, end), negative, last);
    }
    std::uint64_t value = 0;
    if (!join_digits<Simd>(digits, value) || value > INT64_MAX) return nullptr;
    if (!suffix.empty()) {
        const unsigned bits = integer_suffix_bits(suffix);
        const WideInteger integer{.low = value, .negative = negative != 0 && value != 0};
        if (bits == 0 || !fits_bits(integer, bits, suffix[0] == 'i')) return nullptr;
    }
    return keep_integer(node, value, negative, last);
}

// Digits with or without a point, whatever follows them. These are read in line.
template <class Simd>
RONDO_INLINE const char* read_plain_number(const char* at, Node* node) noexcept {
    const std::uint64_t negative = *at == '-' ? 1 : 0;
    const char* first = at + negative;
    const std::size_t whole = Simd::digit_length(first);
    if (whole - 1 >= 16) [[unlikely]] {
        return nullptr;
    }
    if (first[whole] != '.') {
        return keep_integer(node, Simd::integer(first, whole), negative, first + whole);
    }
    const std::size_t length = Simd::decimal_length(first, whole);
    const std::size_t fraction = length - whole - 1;
    double rounded = 0;
    if (FLT_EVAL_METHOD == 0 && length <= 16) [[likely]] {
        // Fifteen digits and a power of ten are both exact as doubles, so this rounds once.
        const auto all = static_cast<std::int64_t>(Simd::without_point(first, length, fraction));
        rounded = static_cast<double>(all) / exact_powers_of_ten[fraction];
    } else if (std::uint64_t all = 0;
               length == block_size || !join_digits<Simd>({first, whole, length}, all) ||
               !round_by_product(all, -static_cast<int>(fraction), rounded)) [[unlikely]] {
        return nullptr;
    }
    return keep_float(node, rounded, negative, first + length);
}

}  // namespace rondo::detail
