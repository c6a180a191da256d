// The fast path of the pull reader's skip, which counts brackets 64 bytes at a time. In plain
// terms:
//
//     for each byte:
//         in a string:  a quote ends it; a backslash, or a fault in UTF-8, stops at its first quote
//         otherwise:    a quote starts a string, and a bracket is counted;
//                       `/`, `'`, `#`, `\` or a byte that is not ASCII stops there
//
// Those stops are where counting quotes could go wrong. The lexer takes that one token.
#pragma once

#include <bit>
#include <cstdint>

#include "simd/text_scan.h"

namespace rondo::detail {

template <class Simd>
class BracketSkipper {
public:
    // See KernelTable::skip_brackets.
    RONDO_INLINE static const char* run(const char* at, const char* end,
                                        std::uint64_t* open) noexcept {
        std::uint64_t depth = *open;
        const char* last_quote = nullptr;
        Bits starts_in_string = 0;  // every bit, or none
        Bits ends_high = 0;         // whether the bytes before may end inside a character
        for (Utf8Check<Simd> utf8; end - at > width; at += width) {
            Bits quotes = both<Simd::template equal<'"'>>(at);
            // From each opening quote to the byte before the closing one.
            const Bits strings = running_parity(quotes) ^ starts_in_string;
            Bits stops = both<Simd::token_marks>(at) & ~strings;
            const Bits unusual = both<Simd::string_stops>(at) ^ quotes;
            if ((unusual | ends_high) != 0) [[unlikely]] {
                const Bits high = both<Simd::high>(at);
                stops |= (unusual & ~(high & strings)) | utf8.faults(at);
                stops |= Bits{utf8.faults(at + block_size)} << block_size;
                ends_high = high >> (width - 1);
            }
            const Bits before_stop = ~stops & (stops - 1);
            const Bits openers = both<Simd::openers>(at) & ~strings & before_stop;
            const Bits closers = both<Simd::closers>(at) & ~strings & before_stop;
            if (const Bits last = find_last_closer(openers, closers, depth); last != 0) {
                *open = 0;
                return at + std::countr_zero(last);
            }
            depth += count(openers) - count(closers);
            const bool stops_in_string = ((strings ^ quotes) & stops & ~(stops - 1)) != 0;
            quotes &= before_stop;
            if (quotes != 0) last_quote = at + (width - 1 - std::countl_zero(quotes));
            if (stops != 0) [[unlikely]] {
                *open = depth;
                return stops_in_string ? last_quote : at + std::countr_zero(stops);
            }
            starts_in_string = 0 - (strings >> (width - 1));
        }
        *open = depth;
        return starts_in_string != 0 ? last_quote : at;
    }

private:
    using Bits = std::uint64_t;
    static constexpr std::ptrdiff_t width = 2 * block_size;

    template <auto mask>
    RONDO_INLINE static Bits both(const char* at) noexcept {
        return mask(at) | Bits{mask(at + block_size)} << block_size;
    }
    RONDO_INLINE static std::uint64_t count(Bits bits) noexcept {
        return static_cast<std::uint64_t>(std::popcount(bits));
    }
    // Sets each bit at or before which an odd number of bits is set.
    RONDO_INLINE static Bits running_parity(Bits bits) noexcept {
        bits ^= bits << 1;
        bits ^= bits << 2;
        bits ^= bits << 4;
        bits ^= bits << 8;
        bits ^= bits << 16;
        return bits ^ bits << 32;
    }

    // Its lowest bit is the first closer that finds none of the `depth` containers, or of the
    // `openers`, still open. It is 0 if there is no such closer.
    RONDO_INLINE static Bits find_last_closer(Bits openers, Bits closers,
                                              std::uint64_t depth) noexcept {
        // The sum carries each opener's bit to the next bracket. A closer there is its partner, and
        // without such pairs few blocks have enough closers to need the loop.
        Bits candidates = closers & ~(~(openers | closers) + (openers << 1));
        if (count(candidates) <= depth) return 0;
        for (; candidates != 0; candidates &= candidates - 1) {
            const Bits before = ~candidates & (candidates - 1);
            if (count(closers & before) == depth + count(openers & before)) break;
        }
        return candidates;
    }
};

}  // namespace rondo::detail
