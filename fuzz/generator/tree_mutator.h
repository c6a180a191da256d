// Changes RON value by value, so that it stays RON. Changing bytes would nearly always stop at the
// parser, and leave the code behind it untried.
#pragma once

#include <string>
#include <string_view>

#include "generator/random.h"

namespace rondo::fuzz {

// `input` is one text, or several with `separator` between them. One value of one text is replaced,
// removed, added or commented on, mostly with material from a like place in any of them. Returns
// false, with `input` as it was, if it found nothing to change.
bool mutate_tree(Random& random, std::string& input, std::string_view separator);

}  // namespace rondo::fuzz
