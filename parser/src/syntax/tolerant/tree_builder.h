// The third step of the tolerant parse: the nodes of the repaired text, and an error for each
// repair.
#pragma once

#include "syntax/tolerant/repairs.h"

namespace rondo::detail {

// Fills the nodes and errors of `tree`, the list's own errors among them, and marks the names of
// fields in the list's tokens. False if memory runs out.
bool build_tree(TokenList& list, const Array<Repair>& repairs, SyntaxStorage& tree) noexcept;

}  // namespace rondo::detail
