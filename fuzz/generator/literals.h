// The generator's tokens. Each function appends a spelling to `text` and says what it means,
// without any of Rondo's own code.
#pragma once

#include <string>

#include "generator/generator.h"

namespace rondo::fuzz {

void write_integer(Random& random, std::string& text, ExpectedValue& value);
void write_byte(Random& random, std::string& text, ExpectedValue& value);
void write_float(Random& random, std::string& text, ExpectedValue& value);
void write_character(Random& random, std::string& text, ExpectedValue& value);
// `kind` is Kind::string or Kind::bytes. Returns the content.
std::string write_quoted(Random& random, std::string& text, Kind kind);

// A word such as `true` is a keyword as a value, and an ordinary name as a field.
enum class NameUse : std::uint8_t { value, field };
// Returns the name without its `r#`.
std::string write_identifier(Random& random, std::string& text, NameUse use);

// Neither has a line ending after it.
void write_line_comment(Random& random, std::string& text);
void write_block_comment(Random& random, std::string& text);

void append_utf8(std::string& text, char32_t code_point);

}  // namespace rondo::fuzz
