// The last step of the tolerant parse: its errors joined with the strict parse's, and put in words.
#pragma once

#include "syntax/tolerant/tree_storage.h"

namespace rondo::detail {

// Takes out the error that the strict parse has reported already, and makes one error of the
// closers that are missing in one place.
void drop_repeated_errors(SyntaxStorage& tree) noexcept;

Diagnostic explain_error(const SyntaxError& error, Locator& locator);

}  // namespace rondo::detail
