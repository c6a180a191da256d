// The results as a Markdown table.
#pragma once

#include <string>

#include "harness/measure.h"
#include "harness/rows.h"

namespace rondo::bench {

// The machine, the compiler and the peers, then the names of the columns.
std::string table_heading();
std::string table_line(const Row& row, const Measurement& measurement);

}  // namespace rondo::bench
