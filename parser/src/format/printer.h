// The formatter's lines: it counts columns, indents, and places the comments of a gap.
#pragma once

#include <cstdint>
#include <string_view>

#include "format/layout.h"
#include "format/source.h"

namespace rondo::detail::formatting {

// Where a gap lies among the items of its container, or of the file.
struct GapPlace {
    bool after_item = false;
    bool before_item = false;
};

class Printer {
public:
    Printer(Output& out, const Settings& settings) noexcept;

    void put(std::string_view text) noexcept;
    // A value without brackets as it is spelt, but for control characters and a range's gaps.
    void put_literal(const Value& value) noexcept;
    void space() noexcept;
    void new_line() noexcept;
    void indent() noexcept { ++settings_.level; }
    void outdent() noexcept { --settings_.level; }
    void use_crlf() noexcept { settings_.line_end = "\r\n"; }
    // Ends the line, and starts no other.
    void end_line() noexcept;
    // Whether `width` more columns fit on this line.
    [[nodiscard]] bool fits(std::uint32_t width) const noexcept;

    // A gap of a container on one line, with its comma if it is between two items.
    void put_inline_gap(Gap gap, GapPlace place) noexcept;
    // A gap of a container with lines, after its comma. An item that follows starts a line.
    void put_broken_gap(Gap gap, GapPlace place) noexcept;
    // The gap between a name or key and its value, with the colon.
    void put_colon_gap(Gap gap) noexcept;

private:
    void put_comment(const Piece& piece) noexcept;

    Output& out_;
    Settings settings_;
    std::uint32_t indent_width_;
    std::size_t column_ = 0;
    bool is_at_start_ = true;
    bool is_in_line_comment_ = false;
};

}  // namespace rondo::detail::formatting
