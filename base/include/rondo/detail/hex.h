// Numbers as hex digits: the spelling of IDs, hashes and escapes. Not API.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rondo/detail/unicode.h"

namespace rondo::detail {

// In lower case, with zeros before it up to `least` digits.
inline std::string to_hex(std::uint64_t bits, std::size_t least = 16) {
    std::size_t size = least;
    while (size < 16 && bits >> (4 * size) != 0) ++size;
    std::string text(size, '0');
    for (; bits != 0; bits >>= 4) text[--size] = "0123456789abcdef"[bits & 15];
    return text;
}

// hex_value() of each byte. The digits of an ID are random, so a branch would guess wrong.
inline constexpr std::array<std::uint8_t, 256> hex_values = [] {
    std::array<std::uint8_t, 256> all{};
    for (unsigned i = 0; i < 256; ++i) all[i] = static_cast<std::uint8_t>(hex_value(char(i)));
    return all;
}();

// Nothing unless `text` is 1 to 16 hex digits.
inline std::optional<std::uint64_t> parse_hex(std::string_view text) noexcept {
    if (text.empty() || text.size() > 16) return std::nullopt;
    std::uint64_t bits = 0;
    unsigned seen = 0;
    for (const char c : text) {
        seen |= hex_values[byte_of(c)];
        bits = bits << 4 | hex_values[byte_of(c)];
    }
    return seen < 16 ? std::optional(bits) : std::nullopt;
}

// Nothing unless `text` is 32 hex digits. `Bits` is an aggregate of the high and the low half.
template <class Bits>
std::optional<Bits> parse_hex128(std::string_view text) noexcept {
    if (text.size() != 32) return std::nullopt;
    const std::optional<std::uint64_t> high = parse_hex(text.substr(0, 16));
    const std::optional<std::uint64_t> low = parse_hex(text.substr(16));
    return high && low ? std::optional(Bits{*high, *low}) : std::nullopt;
}

inline std::string to_hex128(const auto& bits) { return to_hex(bits.high) + to_hex(bits.low); }

}  // namespace rondo::detail
