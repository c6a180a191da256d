// What holds for every kernel, whatever the text: it gives what the plain reader gives.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rondo/parser.h"

namespace rondo::fuzz {

// The first way in which a parse with one of `kernels` differs from the portable kernel's, or
// nothing. A short text is also tried with spaces around it, so that it is read in place.
std::string find_kernel_difference(std::string_view text, std::span<const Kernel> kernels);

}  // namespace rondo::fuzz
