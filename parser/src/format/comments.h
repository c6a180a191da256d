// Writes the gaps that hold comments.
//
// Whose a comment is depends on the line breaks around it and on which side of the comma it is
// (rondo/detail/item_layout.h). So each comment keeps its line breaks, and a comma passes a comment
// only where that comment stays its item's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "format/printer.h"
#include "syntax/gap.h"

namespace rondo::detail::formatting {

// Where a gap lies, and how its container is laid out.
struct GapPlace {
    std::size_t container = 0;  // as for Aligner::mark()
    bool after_item = false;
    bool after_token = false;  // an item, a header or the root, and no opening bracket
    bool follows_row = false;  // the item before it shares its line with an earlier one
    bool needs_break = false;  // what comes after it starts a line
    bool keeps_empty_lines = true;
};

// Whether the comma of a container's last gap, which starts at `begin`, can go together with the
// white space after it, without giving a comment another owner.
bool comma_can_go(std::string_view text, std::uint32_t begin, const GapLayout& gap) noexcept;

// The gap that starts at `begin`, between two items or an item and a bracket, with its comma. The
// line break before a closing bracket with `needs_break` is left to the caller.
void put_commented_gap(Printer& printer, std::string_view text, std::uint32_t begin,
                       const GapLayout& gap, GapPlace place) noexcept;

// The comments between a name or key and its value, after the colon, or those between a name and
// its bracket. With `indents`, a line break raises the indentation by one level, and the result
// says whether that happened.
bool put_inner_comments(Printer& printer, std::string_view text, Span gap, bool indents) noexcept;

}  // namespace rondo::detail::formatting
