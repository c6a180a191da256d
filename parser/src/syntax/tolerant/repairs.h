// The second step of the tolerant parse: the cheapest changes that make the tokens fit the grammar.
#pragma once

#include <cstdint>

#include "syntax/tolerant/token_list.h"

namespace rondo::detail {

// One change, at or just before a lexeme.
struct Repair {
    enum class Action : std::uint8_t { insert, replace, skip, relax };

    Action action = Action::skip;
    Terminal terminal = Terminal::invalid;  // what is inserted, or put in the lexeme's place
    char bracket = '\0';                    // as in Lexeme, or the argument of Nesting::relax()
    bool starts_line = false;  // an inserted opener stands on the lexeme's line, not on one before
    std::uint32_t lexeme = 0;
};

// Fills `repairs` in text order. What is still open at the end of the text is left to the caller.
// False if memory runs out.
bool find_repairs(const TokenList& list, Array<Repair>& repairs) noexcept;

// Whether a lost quote near the lexeme accounts for the repair, which then is no error of its own.
bool is_due_to_lost_quote(const TokenList& list, const Repair& repair,
                          std::uint32_t lexeme) noexcept;

// The white space and comments before a lexeme, or their end if they are long. Searching only this
// much keeps the time linear where many brackets are missing in one place.
Span gap_before(const TokenList& list, std::uint32_t lexeme) noexcept;

// The end of the blank line before a lexeme on which a lost opener probably stood, or no_offset.
// `outer_indentation` is that of the line on which the container around it opens.
std::uint32_t find_line_of_lost_opener(const TokenList& list, std::uint32_t lexeme,
                                       const Nesting& outer,
                                       std::uint32_t outer_indentation) noexcept;

}  // namespace rondo::detail
