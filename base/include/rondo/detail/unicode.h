// UTF-8, and the classes of character that RON's grammar names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace rondo::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr std::uint8_t byte_of(char c) noexcept { return static_cast<std::uint8_t>(c); }
constexpr bool is_ascii(char c) noexcept { return byte_of(c) < 0x80; }
constexpr bool is_continuation(char c) noexcept { return (byte_of(c) & 0xC0) == 0x80; }
constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) noexcept { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_word_byte(char c) noexcept { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_scalar_value(char32_t c) noexcept {
    return c < 0xD800 || (c > 0xDFFF && c <= 0x10FFFF);
}

// 16 for what is no hex digit.
constexpr unsigned hex_value(char c) noexcept {
    if (is_digit(c)) return static_cast<unsigned>(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? static_cast<unsigned>((c | 0x20) - 'a' + 10)
                                                  : 16;
}

constexpr bool is_white_space(char32_t c) noexcept {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x200E || c == 0x200F ||
           c == 0x2028 || c == 0x2029;
}

// The columns that a character takes on a screen: near enough to line things up.
constexpr std::uint32_t terminal_cells(char32_t c) noexcept {
    if ((c >= 0x300 && c <= 0x36F) || c == 0x200C || c == 0x200D || c == 0xFE0F) return 0;
    const bool wide = (c >= 0x1100 && c <= 0x115F) || (c >= 0x2E80 && c <= 0xA4CF) ||
                      (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0xF900 && c <= 0xFAFF) ||
                      (c >= 0xFF00 && c <= 0xFF60) || (c >= 0x1F300 && c <= 0x1FAFF) ||
                      (c >= 0x20000 && c <= 0x3FFFF);
    return wide ? 2 : 1;
}

struct Character {
    char32_t value = 0;
    std::uint32_t size = 0;  // in bytes; 0 at the end of the text, or for what is not UTF-8
};

constexpr Character decode_utf8(const char* at, const char* end) noexcept {
    if (at == end) return {};
    const std::uint8_t lead = byte_of(*at);
    if (lead < 0x80) return {lead, 1};
    const std::uint32_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || static_cast<std::size_t>(end - at) < size) return {};
    char32_t value = lead & (0x7FU >> size);
    for (std::uint32_t i = 1; i < size; ++i) {
        if (!is_continuation(at[i])) return {};
        value = value << 6 | (byte_of(at[i]) & 0x3FU);
    }
    const bool overlong = value < (size == 4 ? 0x10000U : size == 3 ? 0x800U : 0x80U);
    return overlong || !is_scalar_value(value) ? Character{} : Character{value, size};
}

// Writes up to four bytes, and returns their end.
constexpr char* encode_utf8(char32_t c, char* out) noexcept {
    const int trailing = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    const unsigned lead = trailing == 0 ? 0 : (0xFF80U >> trailing) & 0xFF;
    *out++ = static_cast<char>(lead | c >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i)
        *out++ = static_cast<char>(0x80 | (c >> (6 * i) & 0x3F));
    return out;
}

// The first byte that is not UTF-8, or `end`.
const char* find_invalid_utf8(const char* at, const char* end) noexcept;

// XID_Start or `_`, and XID_Continue.
bool starts_identifier(char32_t c) noexcept;
bool continues_identifier(char32_t c) noexcept;

// Where the run of identifier characters from `at` ends. A raw identifier also has `.`, `+`, `-`.
const char* skip_identifier_characters(const char* at, const char* end, bool raw) noexcept;

}  // namespace rondo::detail
