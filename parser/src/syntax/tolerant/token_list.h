// The first step of the tolerant parse: all the tokens of a text, and the errors inside them.
#pragma once

#include <cstdint>
#include <string_view>

#include "syntax/tolerant/grammar.h"
#include "syntax/tolerant/tree_storage.h"

namespace rondo::detail {

// A token as the grammar sees it. White space, comments and headers have none, and the tokens of a
// range share one.
struct Lexeme {
    Span span{};
    std::uint32_t token = 0;        // the index of its first token
    std::uint16_t indentation = 0;  // of its line
    Terminal terminal = Terminal::end;
    char bracket = '\0';  // of a bracket: the closer of its kind
    bool starts_line = false;
    bool starts_entry = false;      // it starts a line that reads `name:` or `key:`
    bool touches_previous = false;  // with no white space between
    // It may be the inside of a string that lost a quote, and is then no error of its own.
    bool near_lost_quote = false;
};

struct TokenList {
    explicit TokenList(const Allocator& allocator) noexcept
        : tokens(allocator), lexemes(allocator), errors(allocator) {}

    std::string_view text;
    Array<SyntaxToken> tokens;
    Array<Lexeme> lexemes;  // the last is Terminal::end
    Array<SyntaxError> errors;
    bool unwraps_variants = false;   // by a header or by the options
    bool ends_inside_token = false;  // a string or comment took the rest of the text
};

// Fills `list` from its text. Unless the text `is_sound`, a string that seems to have lost a quote
// ends on its own line. False if memory runs out.
bool list_tokens(TokenList& list, bool is_sound) noexcept;

}  // namespace rondo::detail
