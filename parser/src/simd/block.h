// What the kernels share. A kernel is a class of static functions that look at a block: the 32
// bytes at a pointer. The fast loop calls word_length(), the lengths that MaskLengths describes,
// and the functions of BaselineKernel.
//
// Unless it has a faster way, a vector kernel finds those lengths in masks, with one bit per byte,
// the first byte in the lowest:
//
//     equal<c>(at)   the byte is c               above<c>(at)   it is greater than c, both signed
//     blank(at)      space, tab, LF or CR        high(at)       it is not ASCII
//     digit(at)      0 to 9
//
// No vector crosses a function's edge, so the code above the kernels is written once and compiles
// for any of them; the compiler merges the loads.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "rondo/detail/inlining.h"

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define RONDO_X86
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define RONDO_NEON
#elif defined(__wasm_simd128__)
#define RONDO_SIMD128
#elif !defined(RONDO_SWAR)
// Beside a vector kernel it would be 45 KB that no parse chooses, so there the build must ask.
#define RONDO_SWAR
#endif

namespace rondo::detail {

using Mask = std::uint32_t;

inline constexpr std::ptrdiff_t block_size = 32;

// Up to the last that 64 bits hold.
inline constexpr auto powers_of_ten = [] {
    std::array<std::uint64_t, 20> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
}();

// Keeps the compiler from knowing what `value` equals, and from moving its use out of a branch.
template <class T>
RONDO_INLINE T hidden(T value) noexcept {
#if defined(__GNUC__) && !defined(__wasm__)
    asm volatile("" : "+r"(value));
#endif
    return value;
}

// Asks for the memory a little after `place`, which need not exist. Each scan waits for the one
// before, so a miss in the nearest cache would hold up all that follows.
RONDO_INLINE void prefetch([[maybe_unused]] const void* place) noexcept {
#if defined(__GNUC__)
    const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(place) + 768;
    __builtin_prefetch(reinterpret_cast<const void*>(ahead));  // NOLINT(performance-no-int-to-ptr)
#endif
}

// `at` must have as many bytes as `word`, whatever they are.
template <std::size_t size>
RONDO_INLINE bool starts_with(const char* at, const char (&word)[size]) noexcept {
    return std::memcmp(at, word, size - 1) == 0;
}

// One to eight digits, with no branch on how many: a shift pads them with leading zeros, then
// three multiplications join them into pairs, fours and all eight. Reads eight bytes.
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

// How many bytes of a class come first in a block, up to 32. A number that fills the block may be
// cut anywhere in the eight bytes after it.
template <class Simd>
struct MaskLengths {
    // Spaces, tabs, LFs and CRs.
    RONDO_INLINE static std::size_t blank_length(const char* at) noexcept {
        return Simd::run_length(Simd::blank(at));
    }
    // The end of the digits that follow `sign` bytes, 0 or 1. Scanning from the sign on need not
    // wait for the test for it.
    RONDO_INLINE static const char* skip_whole(const char* at, std::size_t sign) noexcept {
        return at + Simd::run_length(Simd::digit(at) | static_cast<Mask>(sign));
    }
    // The end of the digits after the `point`, which skip_whole() found.
    RONDO_INLINE static const char* skip_fraction(const char* at, std::size_t sign,
                                                  const char* /*point*/) noexcept {
        const Mask digits = Simd::digit(at) | static_cast<Mask>(sign);
        return at + Simd::run_length(digits | (digits + 1));
    }
    // The plain part of a string: ASCII but for `"` and `\`.
    RONDO_INLINE static std::size_t plain_length(const char* at) noexcept {
        return Simd::first(Simd::string_stops(at));
    }
};

// For a kernel that needs no instructions beyond those that the whole build may use.
struct BaselineKernel {
    // Whether a block is one vector, so that scanning a second one just in case costs little.
    static constexpr bool has_wide_vectors = false;

    // The value of 1 to 16 digits.
    static std::uint64_t integer(const char* at, std::size_t length) noexcept {
        return append_digits(0, at, length);
    }
    // The digits of a decimal of up to 16 bytes as one integer. `fraction` digits follow its point.
    static std::uint64_t without_point(const char* at, std::size_t length,
                                       std::size_t fraction) noexcept {
        const std::uint64_t whole = integer(at, length - fraction - 1);
        return fraction == 0 ? whole : append_digits(whole, at + length - fraction, fraction);
    }
    // Calls `function` in a function of its own, which is compiled for the kernel.
    template <auto function, class... Arguments>
    RONDO_NOINLINE static auto noinline(Arguments... arguments) noexcept {
        return function(arguments...);
    }
};

// The same for a vector kernel. `Simd` also has the masks word(at), for a letter, a digit or `_`,
// and any_of<a, b, c>(at).
template <class Simd>
struct BaselineVectorKernel : BaselineKernel, MaskLengths<Simd> {
    // The index of the lowest bit, or 32.
    static std::size_t first(Mask mask) noexcept {
        return static_cast<std::size_t>(std::countr_zero(mask));
    }
    // How many of the lowest bits are set.
    static std::size_t run_length(Mask mask) noexcept { return first(~mask); }
    // How many letters, digits and `_` come first, up to 32.
    static std::size_t word_length(const char* at) noexcept { return first(~Simd::word(at)); }
    // What ends a plain string: `"`, `\`, and the bytes that are not ASCII.
    static Mask string_stops(const char* at) noexcept {
        return Simd::template equal<'"'>(at) | Simd::template equal<'\\'>(at) | Simd::high(at);
    }
    // Sets each bit at or below which an odd number of bits is set.
    static std::uint64_t running_parity(std::uint64_t bits) noexcept {
        for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
        return bits;
    }
    static Mask openers(const char* at) noexcept {
        return Simd::template any_of<'(', '[', '{'>(at);
    }
    static Mask closers(const char* at) noexcept {
        return Simd::template any_of<')', ']', '}'>(at);
    }
    // What starts a comment, a character or the hashes of a raw string.
    static Mask token_marks(const char* at) noexcept {
        return Simd::template any_of<'/', '\'', '#'>(at);
    }
};

}  // namespace rondo::detail
