// 128 bits as 32 hex digits: the spelling of IDs and of hashes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rondo::detail {

// `Bits` has the members `high` and `low`.
template <class Bits>
std::optional<Bits> parse_hex128(std::string_view text) noexcept {
    if (text.size() != 32) return std::nullopt;
    Bits bits;
    for (const char c : text) {
        const auto digit = static_cast<unsigned>(c - '0');
        const auto letter = static_cast<unsigned>((c | 0x20) - 'a');
        if (digit > 9 && letter > 5) return std::nullopt;
        bits.high = bits.high << 4 | bits.low >> 60;
        bits.low = bits.low << 4 | (digit <= 9 ? digit : letter + 10);
    }
    return bits;
}

template <class Bits>
std::string to_hex128(Bits bits) {
    std::string text(32, '0');
    for (std::size_t i = 0; i < 16; ++i) {
        text[15 - i] = "0123456789abcdef"[bits.high >> (4 * i) & 15];
        text[31 - i] = "0123456789abcdef"[bits.low >> (4 * i) & 15];
    }
    return text;
}

}  // namespace rondo::detail
