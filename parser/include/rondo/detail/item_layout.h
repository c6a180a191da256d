// Which bytes, comments included, belong to an item of a container. Not API: it is here so that
// editing and merging agree on whose a comment is.
#pragma once

#include <cstdint>

#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo::detail {

struct ItemLayout {
    std::uint32_t begin = 0;  // of its first comment, or `head`
    std::uint32_t head = 0;   // of its field name, key or value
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

// `first` is an entry's key. For any other item it is `value` again.
[[nodiscard]] RONDO_API ItemLayout item_layout(const Value& first, const Value& value) noexcept;
// The offset after a container's opening bracket.
[[nodiscard]] RONDO_API std::uint32_t inside_begin(const Value& container) noexcept;

}  // namespace rondo::detail
