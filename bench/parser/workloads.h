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
// Measurements in scientific notation.
Workload exponent_workload();
// Points on a map, each number with all the digits of a double.
Workload long_float_workload();
// Records whose numbers have their type as a suffix, as `ron` can write them.
Workload suffix_workload();
// Settings with their values lined up in a column, one-digit numbers, and a long name.
Workload table_workload();
// One of the customary JSON files, converted by from_json().
Workload json_file_workload(const std::string& name, bool compact);

// Every other real file that both Rondo and the crate can read.
std::vector<std::string> small_real_files();
std::vector<std::string> small_real_twins();
// Those of them that have under 600 bytes.
std::vector<std::string> tiny_real_files();
std::vector<std::string> tiny_real_twins();

}  // namespace rondo::bench
