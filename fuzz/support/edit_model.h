// Holds the editor to a plain tree that is given the same random edits.
#pragma once

#include <cstddef>
#include <string>

#include "generator/random.h"
#include "rondo/document.h"

namespace rondo::fuzz {

// Makes up to `count` edits, saves, and returns the first way in which the result is wrong, or
// nothing. It must be RON, equal the tree, and keep every byte and comment outside the edits.
// The tree is recursive, so `document` must not be deep.
std::string find_edit_violation(const Document& document, Random& random, std::size_t count);

}  // namespace rondo::fuzz
