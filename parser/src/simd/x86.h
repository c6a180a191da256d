// The SSE2 and AVX2 kernels. See block.h.
#pragma once

#include <immintrin.h>

#include <bit>

#include "simd/block.h"

// Only these functions are compiled for AVX2, so a default build runs on any x86-64.
#if defined(_MSC_VER) && !defined(__clang__)
#define RONDO_AVX2
#else
#define RONDO_AVX2 [[gnu::target("avx2,bmi,bmi2")]]
#endif

namespace rondo::detail {

class Sse2 {
public:
    static Mask equal(const char* at, char c) noexcept {
        return both(at, [c](__m128i bytes) { return is(bytes, c); });
    }
    static Mask above(const char* at, char c) noexcept {
        return both(at, [c](__m128i bytes) { return _mm_cmpgt_epi8(bytes, _mm_set1_epi8(c)); });
    }
    static Mask high(const char* at) noexcept {
        return both(at, [](__m128i bytes) { return bytes; });
    }
    static Mask blank(const char* at) noexcept {
        return both(at, [](__m128i bytes) {
            return _mm_or_si128(_mm_or_si128(is(bytes, ' '), is(bytes, '\r')),
                                within(bytes, '\t', 2));
        });
    }
    static Mask digit(const char* at) noexcept {
        return both(at, [](__m128i bytes) { return within(bytes, '0', 10); });
    }
    static Mask word(const char* at) noexcept {
        return both(at, [](__m128i bytes) {
            const __m128i letter = within(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 26);
            return _mm_or_si128(letter, _mm_or_si128(within(bytes, '0', 10), is(bytes, '_')));
        });
    }
    static std::size_t first(Mask mask) noexcept {
        return static_cast<std::size_t>(std::countr_zero(mask));
    }

private:
    static __m128i is(__m128i bytes, char c) noexcept {
        return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c));
    }
    // Moves the range to the bottom of the signed bytes, where one comparison finds it.
    static __m128i within(__m128i bytes, int lowest, int count) noexcept {
        const __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(128 - lowest)));
        return _mm_cmpgt_epi8(_mm_set1_epi8(static_cast<char>(count - 128)), moved);
    }
    template <class Test>
    static Mask both(const char* at, Test test) noexcept {
        const auto* halves = reinterpret_cast<const __m128i*>(at);
        return static_cast<Mask>(_mm_movemask_epi8(test(_mm_loadu_si128(halves)))) |
               static_cast<Mask>(_mm_movemask_epi8(test(_mm_loadu_si128(halves + 1)))) << 16;
    }
};

class Avx2 {
public:
    RONDO_AVX2 static Mask equal(const char* at, char c) noexcept {
        return bits(_mm256_cmpeq_epi8(load(at), _mm256_set1_epi8(c)));
    }
    RONDO_AVX2 static Mask above(const char* at, char c) noexcept {
        return bits(_mm256_cmpgt_epi8(load(at), _mm256_set1_epi8(c)));
    }
    RONDO_AVX2 static Mask high(const char* at) noexcept { return bits(load(at)); }
    // The four blanks differ in their low four bits, so each is the one byte to find itself here.
    RONDO_AVX2 static Mask blank(const char* at) noexcept {
        const __m256i table =
            twice(_mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0));
        return bits(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, load(at)), load(at)));
    }
    RONDO_AVX2 static Mask digit(const char* at) noexcept {
        return bits(within(load(at), '0', 10));
    }
    RONDO_AVX2 static Mask word(const char* at) noexcept {
        const __m256i bytes = load(at);
        const __m256i letter = within(_mm256_or_si256(bytes, _mm256_set1_epi8(0x20)), 'a', 26);
        const __m256i underscore = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('_'));
        return bits(_mm256_or_si256(letter, _mm256_or_si256(within(bytes, '0', 10), underscore)));
    }
    RONDO_AVX2 static std::size_t first(Mask mask) noexcept { return _tzcnt_u32(mask); }

private:
    RONDO_AVX2 static __m256i load(const char* at) noexcept {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
    }
    RONDO_AVX2 static __m256i twice(__m128i half) noexcept { return _mm256_set_m128i(half, half); }
    RONDO_AVX2 static Mask bits(__m256i bytes) noexcept {
        return static_cast<Mask>(_mm256_movemask_epi8(bytes));
    }
    RONDO_AVX2 static __m256i within(__m256i bytes, int lowest, int count) noexcept {
        const __m256i moved =
            _mm256_add_epi8(bytes, _mm256_set1_epi8(static_cast<char>(128 - lowest)));
        return _mm256_cmpgt_epi8(_mm256_set1_epi8(static_cast<char>(count - 128)), moved);
    }
};

}  // namespace rondo::detail
