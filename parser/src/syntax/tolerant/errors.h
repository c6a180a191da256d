// The last step of the tolerant parse: its errors joined with the strict parse's, and put in words.
#pragma once

#include "syntax/tolerant/tree_storage.h"

namespace rondo::detail {

// Sorts the errors by place, takes out the one that the strict parse has reported already, and
// makes one error of the closers that are missing in one place.
void tidy_errors(SyntaxStorage& tree) noexcept;

// The error with its message and notes. It reads only the text near the error.
Diagnostic explain_error(const SyntaxError& error, Locator& locator);

}  // namespace rondo::detail
