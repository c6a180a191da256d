// Ways to break a text. The result may still be valid.
#pragma once

#include <string>
#include <string_view>

#include "generator/random.h"

namespace rondo::fuzz {

// One typo, extra token, truncation, repeat, run of bad UTF-8, or splice with `other`.
void mutate(Random& random, std::string& text, std::string_view other = {});

// A few pieces of numbers, strings, names or comments in a row. The grammar's corners lie between
// tokens that a generator of valid text never puts side by side.
std::string token_soup(Random& random);

}  // namespace rondo::fuzz
