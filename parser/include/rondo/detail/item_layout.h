// Which bytes, comments included, belong to an item of a container. Editing, formatting and merging
// all ask here, so they agree on whose a comment is. docs/editing.md states the rule. Not API.
#pragma once

#include <cstdint>
#include <span>

#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo::detail {

// Offsets in the document's text, in text order. The item owns the comments in [begin, end).
struct ItemLayout {
    std::uint32_t space_begin = 0;  // of the white space before `begin`
    std::uint32_t begin = 0;        // of its first comment, or `head`
    std::uint32_t head = 0;         // of its field name, key or value
    std::uint32_t value_end = 0;
    std::uint32_t comma = 0;  // where its comma is, or would go
    std::uint32_t end = 0;    // of its last comment, its comma or its value
    bool has_comma = false;
    bool shares_line = false;  // with another item
    bool has_comments_above = false;

    [[nodiscard]] std::uint32_t after_comma() const noexcept { return comma + (has_comma ? 1 : 0); }
    // Such a comment ends its line.
    [[nodiscard]] bool has_trailing_comment() const noexcept { return end > after_comma(); }
};

// What lies between two items, or an item and a bracket: white space, comments and maybe a comma.
struct GapLayout {
    std::uint32_t comma = 0;  // the start of the gap if it has none
    // The end of the comments that follow the comma on its line, with their continuation lines.
    std::uint32_t line_end = 0;
    Span before_above{};   // the white space before the comment lines right above the next token
    Span before_beside{};  // the same for the comments on the next token's own line
    std::uint32_t end = 0;
    std::uint32_t indent = 0;  // of the gap's last line, in columns; 0 without a line break
    bool has_comma = false;
    bool has_line_break = false;
    bool ends_line = false;  // a line break follows `line_end`
    bool has_empty_line = false;
    bool above_follows_empty_line = false;
    bool is_last = false;  // no item follows

    [[nodiscard]] std::uint32_t after_comma() const noexcept { return comma + (has_comma ? 1 : 0); }
    [[nodiscard]] bool has_comments_above() const noexcept {
        return before_above.end != before_beside.end;
    }
};

struct Item {
    std::uint32_t first = 0;  // the id of an entry's key, or `value` again
    std::uint32_t value = 0;
    ItemLayout layout{};
};

// Goes through a container's items. The comments between them, which comments_in() finds, are
// nobody's.
class RONDO_API ItemReader {
public:
    // `container` has brackets.
    explicit ItemReader(const Value& container) noexcept;
    // For the item that starts with `first`, and those after it.
    ItemReader(const Value& first, bool is_map) noexcept;

    // False after the last item.
    bool next(Item& item) noexcept;

private:
    void read_value(Item& item) noexcept;
    [[nodiscard]] bool is_below_heading(const GapLayout& before) const noexcept;

    const Storage* source_;
    std::uint32_t next_id_;
    bool is_map_;
    bool is_first_ = true;
    GapLayout gap_;  // before the next item
};

// The layout of one item. `first` is an entry's key; for any other item it is `value` again.
[[nodiscard]] RONDO_API ItemLayout item_layout(const Value& first, const Value& value) noexcept;

// The offset after a container's opening bracket.
[[nodiscard]] RONDO_API std::uint32_t inside_begin(const Value& container) noexcept;

// The comments that begin inside `span`.
[[nodiscard]] RONDO_API std::span<const Span> comments_in(const Document& document,
                                                          Span span) noexcept;

}  // namespace rondo::detail
