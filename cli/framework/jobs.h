// Working on many files at once.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "framework/console.h"
#include "rondo/parser.h"

namespace rondo::cli {

struct FileJob {
    std::size_t index;  // in the list of files
    const std::string& path;
    Console& console;  // this file's own
    Parser& parser;    // this thread's own
};

// Runs `work` for each file, on all cores, with progress. What the jobs say comes out in the
// order of `files`. `action` names the work: "Checking".
void for_each_file(Console& console, std::string_view action, std::span<const std::string> files,
                   const std::function<void(const FileJob&)>& work);

}  // namespace rondo::cli
