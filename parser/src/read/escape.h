// Backslash escapes, in strings, characters and their byte forms.
#pragma once

#include <cstdint>

#include "read/fault.h"

namespace rondo::detail {

enum class Literal : std::uint8_t { string, bytes, character, byte };

// The byte that `\c` stands for, or -1 if `c` is not one of the one-letter escapes.
constexpr int simple_escape(char c) noexcept {
    if (c == '"' || c == '\\' || c == '\'') return c;
    return c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c == '0' ? 0 : -1;
}

struct Escape {
    const char* end = nullptr;  // null if the escape is wrong
    char bytes[4] = {};
    std::uint32_t size = 0;  // 0 for a backslash that continues a string on the next line
};

// Decodes the escape whose backslash is at `at`, or sets `fault`. At least one byte must follow.
Escape scan_escape(const char* at, const char* end, Literal literal, Fault& fault) noexcept;

}  // namespace rondo::detail
