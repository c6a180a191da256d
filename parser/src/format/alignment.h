// The formatter's last pass: it puts back the spaces with which an author lined things up.
//
// The text is first written without them, so they never decide where a line breaks. Tokens that had
// one column in the source, at least one of them through extra spaces, get one column again. Every
// extra space in the result thus has such a reason, and formatting it again changes nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rondo/detail/array.h"
#include "rondo/detail/output.h"

namespace rondo::detail::formatting {

// A place in a text as a screen shows it. It only moves forwards.
struct ScreenPlace {
    std::size_t offset = 0;
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t indent = 0;   // the columns of the blanks that start the line
    std::size_t visible = 0;  // the characters before it on its line, but blanks and commas

    void move_to(std::string_view text, std::size_t end) noexcept;
};

class Aligner {
public:
    enum class Role : std::uint8_t {
        first_number,   // it starts a line, and is aligned on its right only
        inner_number,   // it follows an opening bracket, and is aligned on its right only
        number,         // after a comma or colon, and aligned on either side
        value,          // any other token there
        comment,        // it ends its line
        continuation,   // a comment line that goes on from the last comment, in its column
        below_comment,  // an inner line of a block comment, in that comment's column
        below_indent,   // an inner line of a block comment, indented like its first
    };

    Aligner(Output& out, std::string_view source) noexcept;

    // Notes that the token at `begin` in the source is written next. `container` stands for the one
    // whose lines it is on. `width` is that of a number.
    void mark(Role role, std::uint32_t begin, std::size_t container, std::uint32_t width) noexcept;
    // Notes that a comment is written next, beside a token on the lines of `container`. Comments
    // that end their line are aligned within the groups that these calls form.
    void group_comment(std::size_t container) noexcept;
    // Notes that a comment which has further lines is written next.
    void mark_first_line() noexcept;
    // Notes that one of those lines is written next.
    void mark_further_line(Role role) noexcept;
    // Adds the spaces to the finished text.
    void finish() noexcept;

private:
    // A place in the text where spaces may be added.
    struct Stop {
        std::size_t offset;
        std::size_t line;
        std::size_t column;
        // Only stops of one group are aligned with each other. For a comment's further line, these
        // two are the line and column at which the comment was written.
        std::size_t group;
        std::size_t source_column;
        std::size_t least_column;  // the author's, if the line starts as it did in the source
        std::size_t spaces;
        std::uint32_t width;
        Role role;
        bool is_padded;  // in the source
    };

    // The spaces that a line has got so far.
    struct AddedSpaces {
        std::size_t all = 0;
        std::size_t indent = 0;
    };

    struct KeyedStop {
        std::uint64_t key;
        Stop* stop;
    };

    void add_spaces(Stop& stop, std::size_t column) noexcept;
    std::size_t line_up(std::span<KeyedStop> group, bool on_right, bool adds_spaces) noexcept;
    void move_further_lines() noexcept;
    void insert_spaces() noexcept;

    Output& out_;
    std::string_view source_;
    ScreenPlace read_;
    ScreenPlace written_;
    ScreenPlace first_line_;  // of the last comment that has further lines
    Array<Stop> stops_;
    Array<AddedSpaces> lines_;
    std::size_t free_column_ = 0;  // in the source, after the last stop of the line being written
    // The last comment that was grouped.
    std::size_t comment_line_ = 0;
    std::size_t comment_container_ = 0;
    std::size_t comment_group_ = 0;
};

}  // namespace rondo::detail::formatting
