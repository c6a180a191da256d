// The formatter's first pass: what each value needs, whatever line it ends up on.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/array.h"
#include "rondo/detail/inlining.h"
#include "storage.h"

namespace rondo::detail::formatting {

// A tuple of plain values, or a list of numbers, up to this width is joined even if its author had
// spread it. However deep the indentation, a line has at least this much room.
inline constexpr std::uint32_t short_width = 40;
// The width of what cannot go on one line. Sums of widths stop here.
inline constexpr std::uint32_t endless = 0xFFFF;

// In Unicode scalar values, or `endless`.
std::uint32_t width_of(std::string_view text) noexcept;

// `()` counts, since it can hold comments.
inline bool has_brackets(const Node* node) noexcept { return node->kind() >= Kind::unit; }
inline bool is_number(const Node* node) noexcept {
    return node->kind() == Kind::integer || node->kind() == Kind::floating;
}

// Value::span().end, without a call for each value.
RONDO_INLINE std::uint32_t end_of(const Storage& source, const Node* node) noexcept {
    if (!is_number(node)) return node->extent.end;
    if (node->length != Node::overflow) return node->begin + node->length;
    return ValueAccess::make(&source, node).span().end;
}
// Value::field_span(), without a call for each value.
RONDO_INLINE Span field_of(const Storage& source, const Node* node) noexcept {
    const std::uint32_t begin = node->begin - node->field_gap;
    if (node->field_gap == Node::overflow || source.text[begin - 1] == '#')
        return ValueAccess::make(&source, node).field_span();
    return {begin, begin + node->field_length};
}
// Where a container's name is written, with its `r#`.
RONDO_INLINE Span name_of(const Storage& source, const Node* container) noexcept {
    if (container->length != Node::overflow)
        return {container->begin, container->begin + container->length};
    const std::string_view name = ValueAccess::make(&source, container).name();
    return {container->begin, static_cast<std::uint32_t>(name.data() + name.size() - source.text)};
}

struct Shape {
    std::uint16_t width = 0;  // on one line, or `endless`
    // A comment or its author's line breaks, in it or below it, rule one line out.
    bool needs_lines : 1 = false;
    // Breaking it would gain nothing: a plain value, `[]`, `Some(Path("..."))`.
    bool is_atom : 1 = false;
    bool was_spread : 1 = false;  // it or a container in it has an item that starts a line

    // These are about a container's own items and gaps only.
    bool is_spread : 1 = false;  // an item starts a line
    bool has_comments : 1 = false;
    bool has_comment_lines : 1 = false;  // a gap has both a comment and a line break
    bool has_lone_comments : 1 = false;  // a comment has a line to itself, before an item
    bool is_short : 1 = false;           // see `short_width`
    bool keeps_rows : 1 = false;         // items share a line where they did in the source
    bool is_table : 1 = false;           // each item has one line, which it keeps at any width

    // These are about the gap before an item. Those of a map's entry are on its key.
    bool starts_line : 1 = false;
    bool follows_empty_line : 1 = false;
    // On a line of its own, it or a neighbour would become the owner of the row's comments.
    bool stays_in_row : 1 = false;
};

// Fills `shapes` for the subtree of `root`, in node order. It must already have the subtree's size.
// Without `has_gaps`, comments and the author's line breaks are ignored. Returns false if the gaps
// hold nothing that could be aligned.
bool measure(const Storage& source, const Node* root, bool has_gaps, Array<Shape>& shapes) noexcept;

}  // namespace rondo::detail::formatting
