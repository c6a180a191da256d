// Skips the inside of strings and comments a block at a time, validating UTF-8 on the way.
#pragma once

#include <bit>

#include "simd/block.h"

namespace rondo::detail {

// Marks each byte at which the block stops being UTF-8. The block starts between characters, and
// may end inside one. `leads` gets the first bytes of the characters that are not ASCII.
template <class Simd>
RONDO_INLINE Mask utf8_faults(const char* at, Mask high, Mask& leads) noexcept {
    leads = high & Simd::above(at, '\xBF');
    const Mask leads_of_3 = high & Simd::above(at, '\xDF');
    Mask due = leads << 1;
    Mask faults = leads & ~Simd::above(at, '\xC1');
    // Latin, Greek, Cyrillic, Hebrew and Arabic need none of this.
    if (leads_of_3 != 0) {
        const Mask leads_of_4 = high & Simd::above(at, '\xEF');
        const Mask from_a0 = Simd::above(at, '\x9F');
        due |= leads_of_3 << 2 | leads_of_4 << 3;
        faults |= Simd::equal(at, '\xE0') << 1 & ~from_a0;  // overlong
        faults |= Simd::equal(at, '\xED') << 1 & from_a0;   // a surrogate
        if (leads_of_4 != 0) {
            const Mask from_90 = Simd::above(at, '\x8F');
            faults |= Simd::equal(at, '\xF0') << 1 & ~from_90;  // overlong
            faults |= Simd::equal(at, '\xF4') << 1 & from_90;   // beyond Unicode
            faults |= high & Simd::above(at, '\xF4');
        }
    }
    return faults | (due ^ (high & ~leads));
}

// The first `stop` or `other_stop`, with only valid UTF-8 before it. It gives up, between
// characters, at a block that has a fault or that would start at or past `limit`.
template <class Simd>
RONDO_INLINE const char* skip_text_blocks(const char* at, const char* limit, char stop,
                                          char other_stop) noexcept {
    while (at < limit) {
        const Mask stops = Simd::equal(at, stop) | Simd::equal(at, other_stop);
        const Mask through_stop = stops ^ (stops - 1);
        const Mask high = Simd::high(at);
        if ((high & through_stop) == 0) [[likely]] {
            if (stops != 0) return at + Simd::first(stops);
            at += block_size;
            continue;
        }
        Mask leads = 0;
        if ((utf8_faults<Simd>(at, high, leads) & through_stop) != 0) break;
        if (stops != 0) return at + Simd::first(stops);
        // The last character may be cut, so the next block starts with it.
        at += std::bit_width(leads | ~high) - 1;
    }
    return at;
}

}  // namespace rondo::detail
