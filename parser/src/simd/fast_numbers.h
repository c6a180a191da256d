// Decimal numbers, for the fast loop. Each reader returns the end of the number, with the node's
// tag and value set, or null to leave the number to the Reader. What follows is not looked at.
#pragma once

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstddef>
#include <cstdint>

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
    if (digits.length <= 16) {
        value = digits.has_point() ? Simd::without_point(digits.first, digits.length, fraction)
                                   : Simd::integer(digits.first, digits.length);
        return true;
    }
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
        (all == 0 || round_by_product(all, exponent - static_cast<int>(digits.fraction()),
                                      rounded))) [[likely]] {
        return rounded;
    }
    return round_decimal<double>(digits.first, end);
}

// From the `e` on: a sign and up to three digits. Null if there is no digit.
RONDO_INLINE const char* read_exponent(const char* at, int& exponent) noexcept {
    const int negative = at[1] == '-' ? 1 : 0;
    at += 1 + (negative | (at[1] == '+' ? 1 : 0));
    if (!is_digit(*at)) return nullptr;
    int magnitude = *at++ - '0';
    if (is_digit(*at)) magnitude = magnitude * 10 + (*at++ - '0');
    if (is_digit(*at)) magnitude = magnitude * 10 + (*at++ - '0');
    exponent = (magnitude ^ -negative) + negative;
    return at;
}

// An integer, and its suffix if that is of 64 bits or fewer.
template <class Simd>
RONDO_INLINE const char* finish_integer(const Digits& digits, std::uint64_t negative,
                                        Node* node) noexcept {
    std::uint64_t value = 0;
    if (!join_digits<Simd>(digits, value) || value > INT64_MAX) return nullptr;
    const char* end = digits.end();
    if (*end == 'u' || *end == 'i') {
        const int bits = starts_with(end + 1, "32")   ? 32
                         : starts_with(end + 1, "8")  ? 8
                         : starts_with(end + 1, "16") ? 16
                         : starts_with(end + 1, "64") ? 64
                                                      : 0;
        if (bits == 0) return nullptr;
        const std::uint64_t most = UINT64_MAX >> (64 - bits);
        if (value > (*end == 'i' ? most / 2 + negative : negative != 0 ? 0 : most)) return nullptr;
        end += bits == 8 ? 2 : 3;
    }
    return keep_integer(node, value, negative, end);
}

// A decimal with an exponent, a suffix or many digits. Null if it could be longer than a block.
template <class Simd>
RONDO_INLINE const char* finish_number(const char* first, std::size_t whole, std::size_t length,
                                       std::uint64_t negative, Node* node) noexcept {
    if (length > block_size - 9) return nullptr;
    const Digits digits{first, whole, length};
    const char* end = digits.end();
    int exponent = 0;
    if ((*end | 0x20) == 'e') {
        end = read_exponent(end, exponent);
        if (end == nullptr) return nullptr;
    } else if (!digits.has_point() && *end != 'f') {
        return finish_integer<Simd>(digits, negative, node);
    }
    double rounded = round_digits<Simd>(digits, exponent, end);
    if (starts_with(end, "f32")) {
        rounded = FLT_EVAL_METHOD == 0 && narrows_exactly(rounded)
                      ? static_cast<float>(rounded)
                      : round_decimal<float>(first, end);
        end += 3;
    } else if (starts_with(end, "f64")) {
        end += 3;
    }
    return keep_float(node, rounded, negative, end);
}

// is_letter(), with one test for the comma, the blank or the `)` that mostly follows a number.
RONDO_INLINE bool continues_number(char c) noexcept {
    if (byte_of(c) < 'A') [[likely]] {
        return false;
    }
    return is_letter(c);
}

// Reads plain digits in line, with or without a point. The other decimals take a call.
template <class Simd>
RONDO_INLINE const char* read_decimal(const char* at, Node* node) noexcept {
    const std::size_t negative = *at == '-' ? 1 : 0;
    const char* first = at + negative;
    const char* point = Simd::skip_whole(at, negative);
    const char* end = point;
    const auto whole = static_cast<std::size_t>(point - first);
    if (*point != '.') {
        if (whole - 1 < 16 && !continues_number(*point)) [[likely]] {
            return keep_integer(node, Simd::integer(first, whole), negative, point);
        }
    } else if (end = Simd::skip_fraction(at, negative, point);
               whole != 0 && !continues_number(*end)) [[likely]] {
        const auto length = static_cast<std::size_t>(end - first);
        const std::size_t fraction = length - whole - 1;
        if (FLT_EVAL_METHOD == 0 && length <= 16) [[likely]] {
            // Fifteen digits and a power of ten are both exact as doubles, so this rounds once.
            const auto all =
                static_cast<std::int64_t>(Simd::without_point(first, length, fraction));
            return keep_float(node, static_cast<double>(all) / exact_powers_of_ten[fraction],
                              negative, end);
        }
        // All the digits of a double: 19 fit in 64 bits.
        if (double rounded = 0; length > 16 && length <= 20 && whole < 16) [[likely]] {
            const std::uint64_t all =
                Simd::without_point(first, 16, 15 - whole) * powers_of_ten[length - 16] +
                short_digits(first + 16, length - 16);
            if (round_by_product(all, -static_cast<int>(fraction), rounded)) [[likely]] {
                return keep_float(node, rounded, negative, end);
            }
        }
    }
    if (whole == 0) return nullptr;
    return Simd::template noinline<finish_number<Simd>>(
        first, whole, static_cast<std::size_t>(end - first), negative, node);
}

}  // namespace rondo::detail
