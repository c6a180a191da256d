// A fragment is text that is not tied to a place: outside its strings, line breaks and indentation
// are marks, which are bytes that UTF-8 never uses. TextWriter::put_fragment() gives it a place.
#pragma once

#include <span>
#include <string_view>

#include "rondo/detail/text_writer.h"
#include "storage.h"

namespace rondo::detail {

inline constexpr char line_mark = '\xFF';        // a line break and the indentation of the place
inline constexpr char level_mark = '\xFE';       // one more level of indentation
inline constexpr char empty_line_mark = '\xFD';  // a line break alone

constexpr bool is_fragment_mark(char c) { return static_cast<unsigned char>(c) >= 0xFD; }

// The indentation that the lines of a text have where it comes from.
struct Margin {
    std::string_view base{};
    std::string_view unit{};  // if empty, the first line that is indented further shows it
};

// The margin of `span` in its document.
Margin margin_of(const Storage& from, Span span) noexcept;

// Adds `span` of a document to `out`, as a fragment. `splices` lie in it, in text order.
void make_fragment(Output& out, const Storage& from, Span span, Margin margin,
                   std::span<const Splice> splices = {}) noexcept;

}  // namespace rondo::detail
