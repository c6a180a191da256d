// Writes any bytes so that they stay inside a literal or a comment, and show on a terminal.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/output.h"

namespace rondo::detail::writing {

enum class Quoting : std::uint8_t { string, character, bytes, json, comment };

// With the quotes, which a comment does not have. Returns false if text that must be UTF-8 is not.
bool put_quoted(Output& out, std::string_view text, Quoting quoting) noexcept;
void put_character(Output& out, char32_t code_point) noexcept;

}  // namespace rondo::detail::writing
