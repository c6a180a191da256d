#pragma once

#include "rondo/value.h"

namespace rondo::detail {

// An arbitrary total order of existing values, in which those that are equal() tie. It costs no
// more than the smaller of the two.
int compare_values(const Value& a, const Value& b) noexcept;

}  // namespace rondo::detail
