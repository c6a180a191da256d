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

    // Parses the file's text, whose bytes must outlive the call: a failure reads them again. The
    // document is valid until the job ends. Null after reporting every error, and for another
    // engine's `.meta`, which is not ours to check or format.
    [[nodiscard]] const Document* parse(Buffer text) const;
};

// Runs `work` for each file, on all cores, with progress. What the jobs say comes out in the
// order of `files`. `action` names the work: "Checking".
void for_each_file(Console& console, std::string_view action, std::span<const std::string> files,
                   const std::function<void(const FileJob&)>& work);

}  // namespace rondo::cli
