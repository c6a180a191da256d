// A text, and the way between its byte offsets and the protocol's lines and columns.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/diagnostic.h"

namespace rondo::lsp {

// What a column counts.
enum class Units : std::uint8_t { utf16, utf8 };

// Both count from 0.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

// As the protocol has it, LF, CRLF and a lone CR each end a line.
class Lines {
public:
    // The first line begins at `first`, which lies after a byte-order mark that no editor shows.
    Lines(std::string text, Units units, std::uint32_t first = 0);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(Span span) const {
        return text().substr(span.begin, span.size());
    }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(starts_.size()); }
    // The start of a line, or the end of the text for a line past the last.
    [[nodiscard]] std::uint32_t start_of(std::uint32_t line) const;
    // Where a line's ending begins.
    [[nodiscard]] std::uint32_t end_of(std::uint32_t line) const;
    [[nodiscard]] std::uint32_t line_at(std::uint32_t offset) const;
    [[nodiscard]] Position position_at(std::uint32_t offset) const;
    // A column past the end of its line means that end, and half a surrogate pair its start.
    [[nodiscard]] std::uint32_t offset_of(Position position) const;

    // Another text, whose columns count in the same way.
    [[nodiscard]] Lines with_text(std::string text) const {
        return {std::move(text), units_, starts_[0]};
    }
    void replace(Span span, std::string_view text);

private:
    void find_starts(std::uint32_t from, std::uint32_t to,
                     std::vector<std::uint32_t>& starts) const;
    [[nodiscard]] std::uint32_t utf16_between(std::uint32_t from, std::uint32_t to) const;

    std::string text_;
    Units units_;
    std::vector<std::uint32_t> starts_;
    // The UTF-16 units before each block of the text. Only a very long line needs them.
    mutable std::vector<std::uint32_t> blocks_;
};

}  // namespace rondo::lsp
