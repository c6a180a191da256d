// Errors and warnings: what went wrong, and where.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"

namespace rondo {

// The bytes [begin, end) of a text.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] constexpr std::uint32_t size() const noexcept { return end - begin; }
    [[nodiscard]] constexpr bool empty() const noexcept { return begin == end; }
    friend constexpr bool operator==(Span, Span) noexcept = default;
};

// A place in a file. It holds all that printing needs, so it outlives the file's text.
// In a binary file `line` is 0; if `length` is 0 as well, the place is the file as a whole.
struct Place {
    std::string file{};
    std::uint64_t offset = 0;  // in bytes
    std::uint64_t length = 0;
    std::uint32_t line = 0;           // from 1; only LF ends a line
    std::uint32_t column = 0;         // from 1, in Unicode scalar values
    std::string excerpt{};            // the line, clipped, with control characters made visible
    std::uint32_t excerpt_caret = 0;  // terminal cells of `excerpt` before the place
};

// A second place that explains a diagnostic, such as the bracket that was left open.
struct Note {
    std::string message{};
    Place place{};
};

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
    // A string literal such as "missing-comma". Codes are stable; messages may improve.
    // Those that begin with "io-" blame the file system, not the input.
    std::string_view code{};
    std::string message{};
    Place place{};
    std::vector<Note> notes{};
    Severity severity = Severity::error;
};

enum class Colour : std::uint8_t { off, ansi };

// `file:line:column: error: message`, the line and a caret, then the notes. Ends in a newline.
[[nodiscard]] RONDO_API std::string to_string(const Diagnostic& diagnostic,
                                              Colour colour = Colour::off);

// `text` made safe for a terminal: control characters, direction overrides and bytes that are
// not UTF-8 become escapes. Past `limit` characters it is cut, and ends in an ellipsis.
[[nodiscard]] RONDO_API std::string printable(std::string_view text, std::size_t limit = SIZE_MAX);

namespace detail {
// Where a text starts in its file, for a text that is only a part of it.
struct TextStart {
    std::uint64_t offset = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};
}  // namespace detail

// Turns spans into places. It remembers what it has counted, so use one for all the places in a
// text: in any order, they cost one pass together. `text` must outlive it.
class RONDO_API Locator {
public:
    explicit Locator(std::string_view text, std::string_view file = {});
    // Not API: Document::locator() uses it.
    Locator(std::string_view text, std::string_view file, detail::TextStart text_start);

    [[nodiscard]] Place place(Span span);

private:
    struct Checkpoint {
        std::uint32_t line;
        std::uint32_t column;
    };

    std::string_view text_;
    std::string file_;
    detail::TextStart text_start_;
    std::vector<Checkpoint> checkpoints_;
};

// Picks the name to offer in "did you mean". The names must outlive it.
class RONDO_API Suggestion {
public:
    explicit Suggestion(std::string_view misspelt) noexcept : misspelt_(misspelt) {}

    void consider(std::string_view candidate) noexcept;
    // Empty if no candidate was close. The first of equally close ones wins.
    [[nodiscard]] std::string_view best() const noexcept { return best_; }
    // "; did you mean `speed`?" to end a message with, or nothing.
    [[nodiscard]] std::string hint() const;

private:
    std::string_view misspelt_;
    std::string_view best_;
    std::size_t distance_ = SIZE_MAX;
};

}  // namespace rondo
