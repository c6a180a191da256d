// How a command describes itself. Each is one file in cli/commands/: `save_dump.cpp` defines
// `Command save_dump_command()`, which the build finds by the file's name.
//
//     Command greet_command() {
//         auto file = std::make_shared<std::string>();
//         return {.name = "greet",
//                 .summary = "Greet whoever a file names",
//                 .example = "rondo greet player.ron",
//                 .arguments = {{"FILE", "The file to read, or - for stdin", file.get()}},
//                 .run = [file](Console& console) {
//                     const Result<Document> document = read_document(*file);
//                     if (!console.accept(document)) return;
//                     console.print(document->root()["name"].get_or("stranger"));
//                 }};
//     }
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "framework/arguments.h"
#include "framework/console.h"
#include "framework/files.h"

namespace rondo::cli {

// Every command also takes --help, --strict and --max-diagnostics.
struct Command {
    std::string_view name{};  // "check", or "save dump" for one in a group
    std::string_view summary{};
    std::string_view details{};  // more lines for --help
    std::string_view example{};  // one command line on each line
    std::vector<Argument> arguments{};
    // The argument that lists many files. On Windows its wildcards are expanded before `run`.
    std::vector<std::string>* paths = nullptr;
    bool takes_jobs = false;    // --jobs, for a command that calls for_each_file()
    bool takes_format = false;  // --format json, which moves the diagnostics to stdout
    // The exit status follows from what the console was told.
    std::function<void(Console&)> run{};
};

// In the order of their files' names.
std::vector<Command> all_commands();

}  // namespace rondo::cli
