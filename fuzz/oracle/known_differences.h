// Each function rewrites one form on which Rondo and the crate are known to differ, and leaves
// the rest of the text as it is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "oracle/compare.h"
#include "rondo/document.h"

namespace rondo::oracle {

struct Rewrite {
    Outcome reason;
    std::string text;
    std::uint32_t offset = 0;  // of the form
};

// For a text that only Rondo accepts. Each call removes the first kind of form that it finds.
std::optional<Rewrite> remove_lenient_form(const Document& document);

// For a text that only the crate accepts: `Some 5` becomes `5`, if that is Rondo's `error`.
bool remove_bracketless_some(std::string& text, const Diagnostic& error);

std::size_t nesting_depth(const Document& document);

}  // namespace rondo::oracle
