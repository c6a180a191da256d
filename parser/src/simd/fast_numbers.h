// Plain decimal numbers, for the fast loop.
#pragma once

#include <cfloat>
#include <cstddef>
#include <cstdint>

#include <fast_float/fast_float.h>

#include "rondo/detail/bit_cast.h"
#include "rondo/detail/node.h"
#include "simd/block.h"

namespace rondo::detail {

inline constexpr double exact_powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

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

// As many digits as 64 bits hold.
template <class Simd>
RONDO_INLINE const char* read_long_number(const char* at, Node* node) noexcept {
    const std::uint64_t negative = *at == '-' ? 1 : 0;
    const char* digits = at + negative;
    const std::size_t whole = Simd::digit_length(digits);
    if (whole == 0 || whole > 18) return nullptr;
    const std::uint64_t value = append_digits(0, digits, whole);
    if (digits[whole] != '.') return keep_integer(node, value, negative, digits + whole);
    const std::size_t length = Simd::decimal_length(digits, whole);
    const std::size_t fraction = length - whole - 1;
    if (length > 20) return nullptr;
    const std::uint64_t all =
        fraction == 0 ? value : append_digits(value, digits + whole + 1, fraction);
    const auto rounded = fast_float::compute_float<fast_float::binary_format<double>>(
        -static_cast<std::int64_t>(fraction), all);
    if (rounded.power2 < 0) return nullptr;
    double magnitude = 0;
    fast_float::to_float(false, rounded, magnitude);
    return keep_float(node, magnitude, negative, digits + length);
}

// Returns the end of the digits, with the node's tag and value set, or null to leave the number to
// the Reader.
template <class Simd>
RONDO_INLINE const char* read_plain_number(const char* at, Node* node) noexcept {
    const std::uint64_t negative = *at == '-' ? 1 : 0;
    const char* digits = at + negative;
    const std::size_t whole = Simd::digit_length(digits);
    if (whole - 1 < 16) [[likely]] {
        if (digits[whole] != '.')
            return keep_integer(node, Simd::integer(digits, whole), negative, digits + whole);
        const std::size_t length = Simd::decimal_length(digits, whole);
        const std::size_t fraction = length - whole - 1;
        if (FLT_EVAL_METHOD == 0 && fraction != 0 && length <= 16) [[likely]] {
            // Fifteen digits and a power of ten are both exact as doubles, so this rounds once.
            const auto all =
                static_cast<std::int64_t>(Simd::without_point(digits, length, fraction));
            return keep_float(node, static_cast<double>(all) / exact_powers_of_ten[fraction],
                              negative, digits + length);
        }
    }
    return Simd::template noinline<read_long_number<Simd>>(at, node);
}

}  // namespace rondo::detail
