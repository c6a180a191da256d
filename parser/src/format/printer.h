// The formatter's lines: it writes tokens and comments, counts columns, and indents.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "format/alignment.h"
#include "format/layout.h"
#include "format/shape.h"
#include "write/words.h"

namespace rondo::detail::formatting {

class Printer {
public:
    // `source` is the text whose comments and alignment are kept. It is empty for a copy.
    Printer(Output& out, const Settings& settings, std::string_view source) noexcept;

    RONDO_INLINE void put(char c) noexcept {
        if (!out_.make_room(1)) return;
        char* const at = out_.at();
        *at = c;
        out_.advance_to(at + 1);
    }
    RONDO_INLINE void put(std::string_view text) noexcept {
        if (!out_.make_room(text.size())) return;
        char* const at = out_.at();
        if (!writing::copy_and_test<writing::PrintableAscii>(at, text)) return put_unusual(text);
        out_.advance_to(at + text.size());
    }
    // A comma or colon, and its space.
    RONDO_INLINE void put_separator(char c) noexcept {
        if (!out_.make_room(2)) return;
        char* const at = out_.at();
        at[0] = c;
        at[1] = ' ';
        out_.advance_to(at + (is_compact_ ? 1 : 2));
    }
    // A value without brackets as it is spelt, but for control characters and a range's gaps.
    void put_literal(const Value& value) noexcept;
    // The inner lines of a block comment move with its first.
    void put_comment(Span comment) noexcept;
    void space() noexcept;

    void indent() noexcept { ++level_; }
    void outdent() noexcept { --level_; }
    // Ends the line, and starts no other.
    void end_line() noexcept { out_.put(line_end_); }
    void new_line() noexcept;
    // Starts a line for a comment that goes on from the one that was marked with mark_first_line().
    void new_continuation_line() noexcept;
    [[nodiscard]] bool is_at_start() const noexcept { return out_.size() == start_; }

    // Whether `width` more columns fit on this line.
    [[nodiscard]] bool fits(std::uint32_t width) const noexcept {
        const std::size_t margin = std::size_t{std::min(level_, max_indent_depth)} * indent_width_;
        const std::size_t limit =
            std::max<std::size_t>(width_, margin + std::min(width_, short_width));
        return width < endless && out_.size() - column_origin_ + width <= limit;
    }

    // Until this is called, marks are ignored and comments are written as they are.
    void keep_alignment() noexcept { aligns_ = true; }
    [[nodiscard]] bool aligns() const noexcept { return aligns_; }
    // Aligner::mark(), for a line whose columns are known.
    void mark(Aligner::Role role, std::uint32_t begin, std::size_t container,
              std::uint32_t width = 0) noexcept {
        if (aligns_ && is_line_plain_) aligner_.mark(role, begin, container, width);
    }
    void group_comment(std::size_t container) noexcept {
        if (aligns_) aligner_.group_comment(container);
    }
    void mark_first_line() noexcept {
        if (aligns_) aligner_.mark_first_line();
    }
    void finish() noexcept { aligner_.finish(); }

private:
    void put_unusual(std::string_view text) noexcept;
    void put_moved_comment(Span comment) noexcept;

    Output& out_;
    std::string_view source_;
    Aligner aligner_;
    std::string_view line_end_;
    std::string_view indent_;
    std::size_t start_;
    // The size of the text less the column. It wraps around, as tabs take more columns than bytes.
    std::size_t column_origin_;
    std::uint32_t width_;
    std::uint32_t level_;
    std::uint32_t line_level_ = 0;  // of the line being written
    std::uint32_t indent_width_ = 0;
    std::uint32_t prepared_levels_ = 0;
    bool is_compact_;
    bool aligns_ = false;
    // It does not start inside a string or comment, and has no tab but those of its indentation.
    bool is_line_plain_ = true;
    // A line ending, and the indentation of `prepared_levels_`.
    char line_start_[2 + 16 * max_indent_depth] = {};
};

}  // namespace rondo::detail::formatting
