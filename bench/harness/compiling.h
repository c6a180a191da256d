// The compiler's time as one side of a row.
#pragma once

#include <string>

#include "harness/rows.h"

namespace rondo::bench {

// Compiles `source`, which may include the parser's headers, at a `level` such as "-O2".
Side compiling(const char* name, const std::string& source, const std::string& level);

}  // namespace rondo::bench
