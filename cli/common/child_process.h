// Runs another program, with no shell between.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace rondo::cli {

// Looks for the program `words[0]` on the PATH, runs it without our standard streams, and returns
// its exit status. Nothing if it could not be started, or if a signal ended it. What it prints goes
// to `output_file`, which must exist, or else nowhere.
[[nodiscard]] std::optional<int> run_program(std::vector<std::string> words,
                                             const std::string& output_file = {});

}  // namespace rondo::cli
