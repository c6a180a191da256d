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

#include <algorithm>
#include <bit>
#include <cstdint>

#include "simd/swar.h"
#include "simd/text_scan.h"

namespace rondo::detail {

template <class Simd>
class BracketSkipper {
public:
    // See KernelTable::skip_brackets.
    RONDO_INLINE static const char* run(const char* at, const char* end,
                                        std::uint64_t* open) noexcept {
        std::uint64_t depth = *open;
        Bits starts_in_string = 0;  // every bit, or none
        Bits ends_high = 0;         // whether the bytes before may end inside a character
        Utf8Check<Simd> utf8;
        for (const char* last = end - std::min(end - at, width); at < last; at += width) {
            const Bits quotes = both<Simd::template equal<'"'>>(at);
            // From each opening quote to the byte before the closing one.
            const Bits strings = Simd::running_parity(quotes) ^ starts_in_string;
            Bits openers = both<Simd::openers>(at) & ~strings;
            Bits closers = both<Simd::closers>(at) & ~strings;
            Bits stops = both<Simd::token_marks>(at) & ~strings;
            const Bits unusual = both<Simd::string_stops>(at) ^ quotes;
            if ((stops | unusual | ends_high) != 0) [[unlikely]] {
                if ((unusual | ends_high) != 0) {
                    const Bits high = both<Simd::high>(at);
                    stops |= (unusual & ~(high & strings)) | utf8.faults(at);
                    stops |= Bits{utf8.faults(at + block_size)} << block_size;
                    ends_high = high >> (width - 1);
                }
                openers &= before_first(stops);
                closers &= before_first(stops);
            }
            if (const Bits found = find_last_closer(openers, closers, depth); found != 0) {
                *open = 0;
                return at + std::countr_zero(found);
            }
            depth += count(openers) - count(closers);
            if (stops != 0) [[unlikely]] {
                *open = depth;
                const int stop = std::countr_zero(stops);
                const bool is_in_string = ((strings ^ quotes) >> stop & 1) != 0;
                return is_in_string ? last_quote(at, quotes & before_first(stops)) : at + stop;
            }
            starts_in_string = 0 - (strings >> (width - 1));
        }
        *open = depth;
        return starts_in_string != 0 ? last_quote(at, 0) : at;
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
    RONDO_INLINE static Bits before_first(Bits bits) noexcept { return ~bits & (bits - 1); }

    // The last of `quotes`, which lie from `at` on, or else the last quote before `at`.
    RONDO_INLINE static const char* last_quote(const char* at, Bits quotes) noexcept {
        while (quotes == 0) {
            at -= width;
            quotes = both<Simd::template equal<'"'>>(at);
        }
        return at + (width - 1 - std::countl_zero(quotes));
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
            const Bits before = before_first(candidates);
            if (count(closers & before) == depth + count(openers & before)) break;
        }
        return candidates;
    }
};

// Without masks, it goes from one bracket or string to the next.
template <>
class BracketSkipper<Swar> {
public:
    RONDO_INLINE static const char* run(const char* at, const char* end,
                                        std::uint64_t* open) noexcept {
        std::uint64_t depth = *open;
        while (end - at > block_size) {
            const std::size_t length = Swar::skippable_length(at);
            at += length;
            if (length == block_size) continue;
            if (*at == '"') {
                const char* last = skip_text_blocks<Swar, '"', '\\'>(at + 1, end - block_size);
                if (last == end || *last != '"') break;
                at = last;
            } else if (*at == '(' || *at == '[' || *at == '{') {
                ++depth;
            } else if (depth != 0 && (*at == ')' || *at == ']' || *at == '}')) {
                --depth;
            } else {
                break;
            }
            ++at;
        }
        *open = depth;
        return at;
    }
};

}  // namespace rondo::detail
