// What holds for the tolerant parse of any text.
#pragma once

#include <string>
#include <string_view>

#include "rondo/parser.h"

namespace rondo::fuzz {

// The tokens cover every byte, the nodes nest, node_at() agrees with them, and every error is a
// sound diagnostic. The verdict and the first error are those of parse(), and for a sound text the
// nodes and comments are the document's. Returns the first violation, or nothing.
std::string find_tolerant_violation(std::string_view text, const ParseOptions& options = {});

}  // namespace rondo::fuzz
