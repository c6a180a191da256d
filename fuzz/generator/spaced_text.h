// Small RON texts whose interest lies between the tokens.
#pragma once

#include <string>

#include "generator/random.h"

namespace rondo::fuzz {

// Nested containers with comments, line breaks and runs of spaces in every kind of gap.
std::string spaced_text(Random& random);

}  // namespace rondo::fuzz
