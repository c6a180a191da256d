// The ranges that `at_least` and `at_most` give to a field.
#pragma once

#include <string>

#include "bind/rules.h"

namespace rondo::detail::binding {

inline bool has_range(const MemberRules& rules) noexcept {
    return rules.least.is_set || rules.most.is_set;
}

// A float's range is rounded as the float is, so that `at_least(0.1F)` admits a text's `0.1`.
bool is_within(const MemberRules& rules, double number, bool is_single) noexcept;
// The first number from `at` on that is outside the range, or `end`. The range holds for each
// number of a list or tuple, but not for those in a struct or map.
const Node* next_outside(const MemberRules& rules, bool is_single, const Tree* tree, const Node* at,
                         const Node* end) noexcept;

// One end of a range, as a number of RON.
std::string range_end_text(double bound, bool is_single);
// "expected a number from 0 to 1"
std::string expected_range(const MemberRules& rules, bool is_single);

}  // namespace rondo::detail::binding
