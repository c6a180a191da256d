// How a file is laid out, so that new text can look like the rest of it. Not API.
#pragma once

#include <string_view>

#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo::detail {

struct FileStyle {
    std::string_view line_ending{};  // empty if the file shows none
    std::string_view indent{};       // one level; empty if the file shows none
    bool trailing_commas = true;     // before a closing bracket that starts a line
};

// The style of the document that holds `value`. It is judged from the document's start, so asking
// is cheap for any size. `indent` points into the document's text.
[[nodiscard]] RONDO_API FileStyle file_style(const Value& value) noexcept;

// FileStyle::line_ending alone: the one that most of the first hundred lines have, and LF in a tie.
// Line breaks inside values and comments do not count, since no tool changes those.
[[nodiscard]] RONDO_API std::string_view line_ending_of(const Value& value) noexcept;

// FileStyle::indent alone: how much further than its container's line a first item is indented.
[[nodiscard]] RONDO_API std::string_view indent_unit_of(const Value& value) noexcept;

}  // namespace rondo::detail
