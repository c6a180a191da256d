// The SSE2 kernel, which every x86-64 can run. See block.h.
#pragma once

#include <emmintrin.h>

#include "simd/block.h"

namespace rondo::detail {

class Sse2 : public BaselineVectorKernel<Sse2> {
public:
    template <char c>
    static Mask equal(const char* at) noexcept {
        return both(at, [](__m128i bytes) { return is(bytes, c); });
    }
    template <char a, char b, char c>
    static Mask any_of(const char* at) noexcept {
        return both(at, [](__m128i bytes) {
            return _mm_or_si128(_mm_or_si128(is(bytes, a), is(bytes, b)), is(bytes, c));
        });
    }
    template <char c>
    static Mask above(const char* at) noexcept {
        return both(at, [](__m128i bytes) { return _mm_cmpgt_epi8(bytes, _mm_set1_epi8(c)); });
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

}  // namespace rondo::detail
