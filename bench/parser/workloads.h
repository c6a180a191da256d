// The texts that the parser is measured on, each with a twin that holds the same data as JSON.
#pragma once

#include <cstddef>
#include <string>

#include "peers/peers.h"

namespace rondo::bench {

struct Workload {
    std::string name;
    MakeText ron;
    MakeText json;
};

Workload level_workload(std::size_t thousands_of_pieces);
// The largest real file: 4 MB of database schemas, written by a program.
Workload schema_workload();
// The level of 5,000 pieces without white space.
Workload minified_workload();
// A mesh: short decimals, as tools export them, and some at a double's full precision.
Workload float_workload();
// Dialogue in several scripts, with an escape in some of the lines.
Workload string_workload();
// Settings that are mostly comments. JSON has none, so there they are string fields.
Workload comment_workload();

// Every other real file that both Rondo and the crate can read.
std::vector<std::string> small_real_files();
std::vector<std::string> small_real_twins();

}  // namespace rondo::bench
