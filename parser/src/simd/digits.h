// Runs of decimal digits to numbers, eight digits at a time. Each may read 7 bytes past its run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "simd/block.h"

namespace rondo::detail {

inline constexpr std::uint64_t powers_of_ten[] = {
    1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};

// All exact.
inline constexpr double real_powers_of_ten[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};

// One to eight digits, with no branch on how many: a shift pads them with leading zeros, then
// three multiplications join them into pairs, fours and all eight.
RONDO_INLINE std::uint64_t short_digits(const char* at, std::size_t count) noexcept {
    std::uint64_t digits = 0;
    std::memcpy(&digits, at, 8);
    digits <<= (0 - 8 * count) % 64;
    digits = (digits & 0x0F0F0F0F0F0F0F0F) * (10 << 8 | 1) >> 8;
    digits = (digits & 0x00FF00FF00FF00FF) * (100 << 16 | 1) >> 16;
    return (digits & 0x0000FFFF0000FFFF) * (std::uint64_t{10'000} << 32 | 1) >> 32;
}

// `value` with one or more digits appended.
RONDO_INLINE std::uint64_t append_digits(std::uint64_t value, const char* at,
                                         std::size_t count) noexcept {
    for (; count > 8; at += 8, count -= 8) value = value * powers_of_ten[8] + short_digits(at, 8);
    return value * powers_of_ten[count] + short_digits(at, count);
}

}  // namespace rondo::detail
