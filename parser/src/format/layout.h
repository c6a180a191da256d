// Writes a parsed value afresh: for format(), for the Writer's copies and for JSON's keys.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/output.h"
#include "rondo/document.h"
#include "rondo/format.h"
#include "rondo/writer.h"

namespace rondo::detail::formatting {

struct Settings {
    Style style = Style::pretty;
    std::string_view line_end = "\n";
    std::string_view indent{};
    std::uint32_t width = FormatOptions{}.width;
    std::uint32_t level = 0;    // of the line that the value starts on
    bool expands_root = false;  // an item on each line, even if one line would do
    bool unwraps_some = true;   // whether the reader accepts `Some(a: 1)`
};

bool is_indent(std::string_view indent) noexcept;
Diagnostic indent_error();

// A copy has no comments, and no line break or control character inside a literal. `value` is not
// missing. Running out of memory shows in `out`.
void put_copy(Output& out, const Value& value, const Settings& settings) noexcept;

}  // namespace rondo::detail::formatting
