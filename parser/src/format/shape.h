// The formatter's first pass: what each value needs, whatever line it ends up on.
#pragma once

#include <cstdint>

#include "format/source.h"
#include "rondo/detail/array.h"

namespace rondo::detail::formatting {

// A list or tuple of plain values up to this width is joined even if its author had spread it.
// However deep the indentation, a line has at least this much room.
inline constexpr std::uint32_t short_width = 40;

struct Shape {
    std::uint16_t width = 0;  // on one line, or `endless`
    // A comment or its author's line breaks, in it or below it, rule one line out.
    bool needs_lines : 1 = false;
    // Breaking it would gain nothing: a plain value, `[]`, `Some(Path("..."))`.
    bool is_atom : 1 = false;
    // These are about its own items and gaps only.
    bool is_spread : 1 = false;  // an item starts a line
    bool has_comments : 1 = false;
    bool is_short : 1 = false;
    bool keeps_rows : 1 = false;  // items share a line where they did in the source
};

// Fills `shapes` for the subtree of `root`, in node order, and returns Gap::crlf_lead() of its
// gaps. `shapes` must already have the subtree's size.
std::int64_t measure(const Source& source, const Node* root, Array<Shape>& shapes) noexcept;

}  // namespace rondo::detail::formatting
