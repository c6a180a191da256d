// Only LF ends a `//` comment, but an editor also breaks the line at a CR alone, and so shows the
// rest of the comment as if it were code. Not API.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/diagnostic.h"

namespace rondo::detail {

inline constexpr const char* lone_cr_message =
    "a CR alone does not end a `//` comment; save the file with LF or CRLF line endings";

// The first CR in a `//` comment that has more text after it, or an empty span.
inline Span find_lone_cr(std::string_view text, Span comment) noexcept {
    const std::string_view written = text.substr(comment.begin, comment.size());
    const std::size_t cr = written.starts_with("//") ? written.find('\r') : written.npos;
    if (written.find_first_not_of("\r \t", cr) == written.npos) return {};
    const auto at = static_cast<std::uint32_t>(comment.begin + cr);
    return {at, at + 1};
}

}  // namespace rondo::detail
