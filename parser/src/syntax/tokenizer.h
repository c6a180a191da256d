// Cuts any bytes into tokens, one at a time, with the strict lexer. It allocates nothing.
#pragma once

#include <cstdint>
#include <string_view>

#include "read/lexer.h"
#include "rondo/syntax_tree.h"
#include "storage.h"

namespace rondo::detail {

using TokenKind = SyntaxTokenKind;

// It knows no grammar: every identifier is a `name`, and the `#` of a header is `invalid`. A string
// or comment that is never closed takes the rest of the text.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) noexcept;

    // The next token. At the end of the text it is empty.
    SyntaxToken next() noexcept;
    // Makes the next token start at `offset`.
    void seek(std::uint32_t offset) noexcept { lexer_.at = lexer_.text + offset; }

    // What is wrong inside the last token, if anything.
    [[nodiscard]] const Fault& fault() const noexcept { return lexer_.fault; }
    // Whether only white space and comments come before the last token on its line.
    [[nodiscard]] bool starts_line() const noexcept { return starts_line_; }
    // The indentation of the last line that began outside every string and comment.
    [[nodiscard]] std::uint32_t indentation() const noexcept { return indentation_; }

private:
    TokenKind read_token() noexcept;
    bool read_white_space() noexcept;
    TokenKind read_number() noexcept;
    TokenKind read_string() noexcept;
    TokenKind broken_character(const char* quote) noexcept;

    Storage storage_;  // only holds the text for the lexer
    Lexer lexer_;
    std::uint32_t indentation_ = 0;
    bool starts_line_ = true;
    bool line_is_blank_ = true;  // up to and with the last token
};

constexpr bool is_trivia_token(TokenKind kind) noexcept {
    return kind == TokenKind::white_space || kind == TokenKind::comment;
}

// The end of the identifier characters at `at`, or of the one character there if it is another.
const char* end_of_word_or_character(const char* at, const char* end) noexcept;

// The width of the spaces and tabs at `line_start`, with a tab as four columns.
std::uint32_t indentation_at(std::string_view text, std::size_t line_start) noexcept;

inline constexpr std::uint32_t no_offset = UINT32_MAX;

// Where the first and the last of some blank lines end, or no_offset.
struct BlankLines {
    std::uint32_t first = no_offset;
    std::uint32_t last = no_offset;
};

// The lines in `gap` that are only white space, of a width in the range. Such a line is often what
// is left of a line that held one bracket.
BlankLines find_blank_lines(std::string_view text, Span gap, std::uint32_t narrowest,
                            std::uint32_t widest) noexcept;

// The width of the blank line that ends at `end`.
inline std::uint32_t width_of_blank_line(std::string_view text, std::uint32_t end) noexcept {
    return indentation_at(text, end == 0 ? 0 : text.rfind('\n', end - 1) + 1);
}

}  // namespace rondo::detail
