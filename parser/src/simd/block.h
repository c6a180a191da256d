// What the vector kernels share. A kernel is a class of static functions, each of which classifies
// the 32 bytes at a pointer and returns one bit per byte, the first byte in the lowest bit:
//
//     equal(at, c)     the byte is c             high(at)     it is not ASCII
//     blank(at)        space, tab, LF or CR      digit(at)    0 to 9
//     word(at)         a letter, a digit or `_`  above(at, c) it is greater than c, both signed
//
// and first(mask), the index of the lowest bit or 32. No vector crosses a function's edge, so the
// code above the kernels is written once and compiles for any of them; the compiler merges loads.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && !defined(__clang__)
#define RONDO_INLINE __forceinline
#else
#define RONDO_INLINE [[gnu::always_inline]] inline
#endif

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define RONDO_X86
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define RONDO_NEON
#endif

namespace rondo::detail {

using Mask = std::uint32_t;

inline constexpr std::ptrdiff_t block_size = 32;

}  // namespace rondo::detail
