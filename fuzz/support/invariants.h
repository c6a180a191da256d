// What holds for every document and every diagnostic, whatever the text. Each function returns
// the first violation, or nothing. None recurses, and none uses the parser's own scanning.
#pragma once

#include <string>
#include <string_view>

#include "rondo/diagnostic.h"
#include "rondo/document.h"

namespace rondo::fuzz {

// Spans nest; between them lie only white space, the punctuation that the tree calls for and the
// comments that the document lists; and iteration, sizes, IDs and reads all agree with that.
std::string find_violation(const Document& document);

// It has a code and a message, its places lie in `text` at the lines and columns they claim, and
// its printed form is safe for a terminal.
std::string find_violation(const Diagnostic& diagnostic, std::string_view text);

// A ValueIndex of `container` gives the answers and errors of plain lookups: for every position,
// and for the first values inside `keys`, as keys and as names.
std::string find_index_violation(const Value& container, const Value& keys);

bool is_utf8(std::string_view text);

}  // namespace rondo::fuzz
