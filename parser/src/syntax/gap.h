// Reads a gap: the white space, comments and comma between two tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rondo/detail/item_layout.h"
#include "storage.h"

namespace rondo::detail {

inline constexpr std::uint32_t tab_columns = 4;
// One space too many before a comment is an accident, and no attempt to reach a column.
inline constexpr std::uint32_t least_continuation_indent = 2;

// The end of the comment whose `//` or `/*` is at `at`, before the LF or CRLF of a line comment.
// The text need not be sound: a block comment that is never closed ends with it.
std::size_t comment_end(std::string_view text, std::size_t at) noexcept;
// Whether only CRLF can end this comment's line, since a bare LF would take its last CR from it.
constexpr bool needs_crlf(std::string_view comment) { return comment.ends_with('\r'); }

struct GapToken {
    enum class Type : std::uint8_t { comment, comma, end };

    Type type = Type::end;
    Span space{};              // the white space before it
    std::uint32_t end = 0;     // it starts where `space` ends
    std::uint32_t breaks = 0;  // the line breaks in `space`
    std::uint32_t indent = 0;  // the columns of `space` after its last line break
};

// The comment or comma after the white space at `at`. Anything else is the end of the gap.
GapToken next_gap_token(std::string_view text, std::uint32_t at) noexcept;

// Reads the gap that starts at `begin`, which is the end of an item or an opening bracket.
// `item_indent` is GapLayout::indent of the gap before that item.
GapLayout read_gap(std::string_view text, std::uint32_t begin, std::uint32_t item_indent) noexcept;

// Whether a comment with this indentation, above an item with that one, continues the trailing
// comment on the line before it.
bool is_continuation_indent(std::string_view comment, std::string_view item) noexcept;

// Where the gap that ends at `end` starts.
std::uint32_t gap_begin(const Storage& source, std::uint32_t end) noexcept;

}  // namespace rondo::detail
