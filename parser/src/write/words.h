// Copies short texts sixteen bytes at a time, testing the bytes on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "rondo/detail/unicode.h"
#include "rondo/writer.h"

namespace rondo::detail::writing {

// The classes of byte. Each test takes one byte or a vector of them, and is not 0 outside its
// class.
struct WordBytes {
    template <class Lanes>
    RONDO_INLINE static auto outside(Lanes bytes) noexcept {
        return (Lanes((bytes | 0x20) - 'a') > 25) & (Lanes(bytes - '0') > 9) & (bytes != '_');
    }
};

struct PlainText {
    template <class Lanes>
    RONDO_INLINE static auto outside(Lanes bytes) noexcept {
        return (Lanes(bytes - ' ') > '~' - ' ') | (bytes == '"') | (bytes == '\\');
    }
};

struct DecimalBytes {
    template <class Lanes>
    RONDO_INLINE static auto outside(Lanes bytes) noexcept {
        return (Lanes(bytes - '0') > 9) & (Lanes(bytes - '-') > '.' - '-');
    }
};

// Each of these takes one column.
struct PrintableAscii {
    template <class Lanes>
    RONDO_INLINE static auto outside(Lanes bytes) noexcept {
        return Lanes(bytes - ' ') > '~' - ' ';
    }
};

struct Blanks {
    template <class Lanes>
    RONDO_INLINE static auto outside(Lanes bytes) noexcept {
        return (bytes != ' ') & (bytes != '\t');
    }
};

struct AnyByte {
    template <class Lanes>
    RONDO_INLINE static auto outside(Lanes /*bytes*/) noexcept {
        return Lanes{};
    }
};

// 32-bit x86 without SSE2 has no way to pass a vector.
#if defined(__GNUC__) && (defined(__SSE2__) || !defined(__i386__))

using ByteLanes = std::uint8_t __attribute__((vector_size(16)));
using HalfLanes = std::uint64_t __attribute__((vector_size(16)));

template <class Word, class To>
RONDO_INLINE Word copy_word(To to, const char* from, std::size_t at) noexcept {
    Word word;
    std::memcpy(&word, from + at, sizeof word);
    if constexpr (!std::is_null_pointer_v<To>) std::memcpy(to + at, &word, sizeof word);
    return word;
}

template <class Class>
RONDO_INLINE HalfLanes lanes_outside(HalfLanes halves) noexcept {
    return reinterpret_cast<HalfLanes>(Class::outside(reinterpret_cast<ByteLanes>(halves)));
}

// Copies `text`, and returns whether all of it is of the class. The last word overlaps the one
// before, so there is no loop over single bytes and no read past the end.
template <class Class, class To>
RONDO_INLINE bool copy_and_test(To to, std::string_view text) noexcept {
    const char* const from = text.data();
    const std::size_t size = text.size();
    if (size > 16) {
        HalfLanes found = lanes_outside<Class>(copy_word<HalfLanes>(to, from, size - 16));
        for (std::size_t at = 0; at < size - 16; at += 16) {
            found |= lanes_outside<Class>(copy_word<HalfLanes>(to, from, at));
        }
        return (found[0] | found[1]) == 0;
    }
    if (size >= 8) {
        const HalfLanes found = lanes_outside<Class>(HalfLanes{
            copy_word<std::uint64_t>(to, from, 0), copy_word<std::uint64_t>(to, from, size - 8)});
        return (found[0] | found[1]) == 0;
    }
    if (size >= 4) {
        const std::uint64_t first = copy_word<std::uint32_t>(to, from, 0);
        const std::uint64_t last = copy_word<std::uint32_t>(to, from, size - 4);
        return lanes_outside<Class>(HalfLanes{first << 32 | last, 0})[0] == 0;
    }
    if (size == 0) return true;
    const std::uint64_t first = copy_word<std::uint8_t>(to, from, 0);
    const std::uint64_t middle = copy_word<std::uint8_t>(to, from, size / 2);
    const std::uint64_t last = copy_word<std::uint8_t>(to, from, size - 1);
    return (lanes_outside<Class>(HalfLanes{first << 16 | middle << 8 | last, 0})[0] & 0xFFFFFF) ==
           0;
}

#else

template <class Class, class To>
RONDO_INLINE bool copy_and_test(To to, std::string_view text) noexcept {
    for (const char c : text) {
        if (Class::outside(byte_of(c))) return false;
        if constexpr (!std::is_null_pointer_v<To>) *to++ = c;
    }
    return true;
}

#endif

template <class Class>
RONDO_INLINE bool is_all(std::string_view text) noexcept {
    return copy_and_test<Class>(nullptr, text);
}

// Faster than a call of memcpy for the length of a name. Returns the end of the copy.
RONDO_INLINE char* copy_short(char* to, std::string_view text) noexcept {
    copy_and_test<AnyByte>(to, text);
    return to + text.size();
}

}  // namespace rondo::detail::writing
