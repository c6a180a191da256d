// The kernel for little-endian processors without vectors: eight bytes at a time in an ordinary
// register ("SIMD within a register"). See block.h for what each function returns.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "rondo/detail/unicode.h"
#include "simd/block.h"

namespace rondo::detail {

class Swar : public BaselineKernel {
public:
    // A line end and its spaces, or its tabs, are taken at once. Any other mix goes byte by byte.
    RONDO_INLINE static std::size_t blank_length(const char* at) noexcept {
        std::size_t length = at[0] == '\n' ? 1 : at[0] == '\r' && at[1] == '\n' ? 2 : 0;
        const Bytes indentation = at[length] == '\t' ? each('\t') : each(' ');
        for (; length <= block_size - 8; length += 8) {
            const Bytes others = load(at + length) ^ indentation;
            if (others == 0) continue;
            length += first_marked(others);
            if (byte_of(at[length]) > ' ') return length;
            break;
        }
        while (length < block_size && is_blank(at[length])) ++length;
        return length;
    }
    RONDO_INLINE static const char* skip_whole(const char* at, std::size_t sign) noexcept {
        return at + sign + length_before<not_digits>(at + sign);
    }
    RONDO_INLINE static const char* skip_fraction(const char* at, std::size_t /*sign*/,
                                                  const char* point) noexcept {
        const char* end = point + 1;
        for (; end < at + block_size; end += 8) {
            const Bytes marks = not_digits(load(end));
            if (marks != 0) return end + first_marked(marks);
        }
        return end;
    }
    RONDO_INLINE static std::size_t word_length(const char* at) noexcept {
        return length_before<not_word_bytes>(at);
    }
    RONDO_INLINE static std::size_t plain_length(const char* at) noexcept {
        return length_before<stops_or_high<'"', '\\'>>(at);
    }

    // The bytes before a bracket, a quote, `#`, `/`, a byte that is not ASCII, or one of `$%&\|`.
    RONDO_INLINE static std::size_t skippable_length(const char* at) noexcept {
        return length_before<not_skippable>(at);
    }

    // See skip_text_blocks().
    template <char stop, char other_stop>
    RONDO_INLINE static const char* skip_text(const char* at, const char* limit) noexcept {
        while (at < limit) {
            const Bytes marks = stops_or_high<stop, other_stop>(load(at));
            if (marks == 0) {
                at += 8;
                continue;
            }
            at += first_marked(marks);
            if (is_ascii(*at)) break;
            do {
                const std::uint32_t size = decode_utf8(at, at + 4).size;
                if (size == 0) return at;
                at += size;
            } while (at < limit && !is_ascii(*at));
        }
        return at;
    }

private:
    // Eight bytes of text, the first in the lowest bits. A test marks a byte by setting its top
    // bit. Only the first mark counts, since a carry out of a marked byte may spoil those after it.
    using Bytes = std::uint64_t;

    static constexpr Bytes each(int byte) noexcept {
        return Bytes{0x0101010101010101} * static_cast<Bytes>(byte);
    }
    static constexpr bool is_blank(char c) noexcept {
        return c == '\t' || c == ' ' || c == '\n' || c == '\r';
    }
    RONDO_INLINE static Bytes load(const char* at) noexcept {
        Bytes bytes = 0;
        std::memcpy(&bytes, at, sizeof bytes);
        return bytes;
    }
    RONDO_INLINE static std::size_t first_marked(Bytes marks) noexcept {
        return static_cast<unsigned>(std::countr_zero(marks)) / 8;
    }
    template <auto test>
    RONDO_INLINE static std::size_t length_before(const char* at) noexcept {
        for (std::size_t length = 0; length < block_size; length += 8) {
            const Bytes marks = test(load(at + length));
            if (marks != 0) return length + first_marked(marks);
        }
        return block_size;
    }

    // For ASCII. One sum reaches the top bit from `lowest` on, and the other only past `highest`.
    static constexpr Bytes within(Bytes bytes, char lowest, char highest) noexcept {
        return (bytes + each(0x80 - lowest)) & ~(bytes + each(0x7F - highest));
    }
    static constexpr Bytes not_digits(Bytes bytes) noexcept {
        return (~within(bytes, '0', '9') | bytes) & each(0x80);
    }
    static constexpr Bytes not_word_bytes(Bytes bytes) noexcept {
        const Bytes inside =
            within(bytes | each(0x20), 'a', 'z') | within(bytes, '0', '9') | equal_to(bytes, '_');
        return (~inside | bytes) & each(0x80);
    }
    static constexpr Bytes not_skippable(Bytes bytes) noexcept {
        const Bytes marks = within(bytes, '"', ')') | within(bytes | each(0x20), '{', '}');
        return (marks | equal_to(bytes, '/') | bytes) & each(0x80);
    }
    // For ASCII. Any difference from `c` carries into the top bit.
    static constexpr Bytes equal_to(Bytes bytes, char c) noexcept {
        return ~((bytes ^ each(c)) + each(0x7F));
    }
    template <char stop, char other_stop>
    static constexpr Bytes stops_or_high(Bytes bytes) noexcept {
        return (equal_to(bytes, stop) | equal_to(bytes, other_stop) | bytes) & each(0x80);
    }
};

}  // namespace rondo::detail
