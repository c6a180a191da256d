// Copies short texts eight bytes at a time, testing the bytes on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "text/unicode.h"

#if defined(_MSC_VER)
#define RONDO_WRITE_STEP __forceinline
#define RONDO_WRITE_RARE __declspec(noinline)
#else
#define RONDO_WRITE_STEP inline __attribute__((always_inline))
#define RONDO_WRITE_RARE __attribute__((noinline))
#endif

namespace rondo::detail::writing {

constexpr std::uint64_t in_each_byte(unsigned byte) noexcept { return 0x0101010101010101U * byte; }

// Sets the high bit of the bytes from `low` to `high`. It holds for words of ASCII only.
constexpr std::uint64_t bytes_within(std::uint64_t word, unsigned low, unsigned high) noexcept {
    return (word + in_each_byte(0x80 - low)) & ~(word + in_each_byte(0x7F - high));
}

// These two set some byte's high bit if any byte is not of their class.
constexpr std::uint64_t outside_word_bytes(std::uint64_t word) noexcept {
    return word | ~(bytes_within(word | in_each_byte(0x20), 'a', 'z') |
                    bytes_within(word, '0', '9') | bytes_within(word, '_', '_'));
}
constexpr std::uint64_t outside_plain_text(std::uint64_t word) noexcept {
    // Flipping bit 1 moves the quote next to the control characters, for one test to find both.
    const std::uint64_t control_or_quote = (word ^ in_each_byte(2)) - in_each_byte(0x21);
    const std::uint64_t backslash = (word ^ in_each_byte('\\')) - in_each_byte(1);
    return word | (word + in_each_byte(1)) | control_or_quote | backslash;
}

template <class Word>
RONDO_WRITE_STEP std::uint64_t copy_word(char* to, const char* from, std::size_t at) noexcept {
    Word word;
    std::memcpy(&word, from + at, sizeof word);
    std::memcpy(to + at, &word, sizeof word);
    return word;
}

// Copies `text`, and returns whether `outside` found nothing in it. The last word overlaps the one
// before, so there is no loop over single bytes and no read past the end.
template <std::uint64_t (*outside)(std::uint64_t) noexcept>
RONDO_WRITE_STEP bool copy_and_test(char* to, std::string_view text) noexcept {
    const char* from = text.data();
    const std::size_t size = text.size();
    std::uint64_t found = 0;
    if (size > 8) {
        std::size_t at = 0;
        do {
            found |= outside(copy_word<std::uint64_t>(to, from, at));
            at += 8;
        } while (at + 8 < size);
        found |= outside(copy_word<std::uint64_t>(to, from, size - 8));
    } else if (size >= 4) {
        found = outside(copy_word<std::uint32_t>(to, from, 0) << 32 |
                        copy_word<std::uint32_t>(to, from, size - 4));
    } else if (size != 0) {
        found = outside(in_each_byte('a') << 24 | copy_word<std::uint8_t>(to, from, 0) << 16 |
                        copy_word<std::uint8_t>(to, from, size / 2) << 8 |
                        copy_word<std::uint8_t>(to, from, size - 1));
    }
    return (found & in_each_byte(0x80)) == 0;
}

}  // namespace rondo::detail::writing
