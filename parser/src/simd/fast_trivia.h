// Comments and the usual header, for the fast loop. Each reader returns the end of what it has
// read, or null to leave it to the Reader.
#pragma once

#include <cstring>

#include "read/headers.h"
#include "simd/text_scan.h"

namespace rondo::detail {

// From the `/` on. A block comment that holds another is left to the Reader.
template <class Simd>
RONDO_INLINE const char* find_comment_end(const char* at, const char* limit) noexcept {
    if (at[1] == '/') {
        at = skip_text_blocks<Simd, '\n', '\n'>(at + 2, limit);
        if (*at != '\n') return nullptr;
        return at[-1] == '\r' ? at - 1 : at;
    }
    if (at[1] != '*') return nullptr;
    for (at += 2;; ++at) {
        at = skip_text_blocks<Simd, '*', '*'>(at, limit);
        if (*at != '*' || at[-1] == '/' || at >= limit) return nullptr;
        if (at[1] == '/') return at + 2;
    }
}

// `#![enable(name)]`, without white space. It reads less than two blocks.
inline const char* read_plain_header(const char* at, Extensions& enabled) noexcept {
    constexpr std::string_view opening = "#![enable(";
    if (std::memcmp(at, opening.data(), opening.size()) != 0) return nullptr;
    at += opening.size();
    for (const auto& [name, flag] : known_extensions) {
        const char* end = at + name.size();
        if (end[0] == ')' && end[1] == ']' && std::memcmp(at, name.data(), name.size()) == 0) {
            enabled.*flag = true;
            return end + 2;
        }
    }
    return nullptr;
}

}  // namespace rondo::detail
