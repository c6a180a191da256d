// Skips the inside of strings and comments a block at a time, validating UTF-8 on the way.
#pragma once

#include <cstdint>
#include <type_traits>

#include "rondo/detail/unicode.h"
#include "simd/block.h"

namespace rondo::detail {

// Validates one block after another, from a start between characters.
template <class Simd>
class Utf8Check {
public:
    // Whether checking a block of ASCII costs less than a wrong guess that the next one is ASCII.
    static constexpr bool is_cheap = false;

    // Marks each byte at which the text stops being UTF-8. No branch depends on the mix of scripts,
    // which cannot be predicted; only the rare four-byte characters take one.
    RONDO_INLINE Mask faults(const char* at) noexcept {
        const Mask high = Simd::high(at);
        const Mask leads = high & Simd::template above<'\xBF'>(at);
        const Mask leads_of_3 = high & Simd::template above<'\xDF'>(at);
        const Mask leads_of_4 = high & Simd::template above<'\xEF'>(at);
        const Mask from_a0 = Simd::template above<'\x9F'>(at);
        Mask found = leads & ~Simd::template above<'\xC1'>(at);    // overlong
        found |= Simd::template equal<'\xE0'>(at - 1) & ~from_a0;  // overlong
        found |= Simd::template equal<'\xED'>(at - 1) & from_a0;   // a surrogate
        due_ = due_ >> 32 | std::uint64_t{leads} << 1 | std::uint64_t{leads_of_3} << 2;
        if (leads_of_4 != 0) [[unlikely]] {
            const Mask second_from_90 = Simd::template above<'\x8F'>(at + 1);
            due_ |= std::uint64_t{leads_of_4} << 3;
            found |= Simd::template equal<'\xF0'>(at) & ~second_from_90;  // overlong
            found |= Simd::template equal<'\xF4'>(at) & second_from_90;   // beyond Unicode
            found |= high & Simd::template above<'\xF4'>(at);
        }
        return found | (static_cast<Mask>(due_) ^ (high & ~leads));
    }

private:
    // The bytes that have to continue a character; the upper half is of the next block.
    std::uint64_t due_ = 0;
};

template <class Simd, char stop, char other_stop>
RONDO_INLINE Mask find_stops(const char* at) noexcept {
    if constexpr (stop == other_stop) return Simd::template equal<stop>(at);
    return Simd::template equal<stop>(at) | Simd::template equal<other_stop>(at);
}

template <class Simd, char stop, char other_stop>
RONDO_INLINE const char* skip_text_by_masks(const char* at, const char* limit) noexcept {
    for (; !Utf8Check<Simd>::is_cheap; at += block_size) {
        if (at >= limit) return at;
        const Mask stops = find_stops<Simd, stop, other_stop>(at);
        if ((Simd::high(at) & (stops ^ (stops - 1))) != 0) break;
        if (stops != 0) return at + Simd::first(stops);
    }
    const char* start = at;
    for (Utf8Check<Simd> utf8; at < limit; at += block_size) {
        prefetch(at);
        const Mask stops = find_stops<Simd, stop, other_stop>(at);
        if ((utf8.faults(at) & (stops ^ (stops - 1))) != 0) break;
        if (stops != 0) return at + Simd::first(stops);
    }
    // Back to the start of the last character, which may be cut.
    while (at != start && is_continuation(*--at)) {
    }
    return at;
}

// The first `stop` or `other_stop`, with only valid UTF-8 before it. It gives up, between
// characters, at a block that has a fault or that would start at or past `limit`. It also reads
// one byte before a block and one after.
template <class Simd, char stop, char other_stop>
RONDO_INLINE const char* skip_text_blocks(const char* at, const char* limit) noexcept {
    if constexpr (std::is_base_of_v<MaskLengths<Simd>, Simd>) {
        return skip_text_by_masks<Simd, stop, other_stop>(at, limit);
    } else {
        return Simd::template skip_text<stop, other_stop>(at, limit);
    }
}

}  // namespace rondo::detail
