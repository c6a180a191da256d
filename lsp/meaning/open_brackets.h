// Someone whose editor closes no brackets has several open at the cursor. The tolerant parse looks
// for the fewest repairs, and may rather drop such a bracket or take the next item into it.
#pragma once

#include <optional>
#include <string>

#include "lsp/meaning/syntax.h"
#include "lsp/workspace/lines.h"

namespace rondo::lsp {

// The text with those brackets closed at the end of the cursor's line that the indentation of the
// next line leaves, and with the string at the cursor closed. No value if it needs neither.
std::optional<std::string> with_open_brackets_closed(const SyntaxTree& tree, const Lines& lines,
                                                     std::uint32_t offset);

}  // namespace rondo::lsp
