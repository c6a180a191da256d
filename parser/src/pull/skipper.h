// Finds the end of a container without reading its items. It counts brackets, and has the lexer
// read each string, character and comment, in which a bracket does not count. Since it checks
// nothing else, it can start between any two tokens.
#pragma once

#include <cstdint>

#include "read/lexer.h"

namespace rondo::detail {

// Moves over brackets and over bytes that need no check, and stops at the end, before a token for
// skip_token(), or at a closing bracket when `open` is 0. `open` counts the containers that are
// open inside the one that is being skipped.
void skip_plain_bytes(Lexer& lexer, std::uint64_t& open) noexcept;

// Moves over the token that skip_plain_bytes() stopped at. It reads up to two bytes before that
// place, for the `r`, `b` or `br` of a literal.
bool skip_token(Lexer& lexer) noexcept;

}  // namespace rondo::detail
