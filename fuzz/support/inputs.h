// The files that the fuzzing programs are given on their command lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rondo::fuzz {

// Each folder stands for all the files below it. Sorted.
std::vector<std::string> list_inputs(const std::vector<std::string>& paths);

// The block has the exact size of the file, so that ASan sees a read past its end.
// A failure is also reported on stderr.
std::optional<std::vector<char>> read_input(const std::string& path);

}  // namespace rondo::fuzz
