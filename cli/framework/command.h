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

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "framework/console.h"
#include "framework/files.h"

namespace rondo::cli {

struct Argument {
    // "FILE" is positional and required. "--check" and "-o,--output" are options.
    std::string_view name{};
    std::string_view help{};
    // Where the value goes; what is there already is the default. A bool is a flag, and a vector
    // takes one or more positionals, or a repeated option.
    std::variant<bool*, std::string*, std::size_t*, std::vector<std::string>*> target{};
    std::string_view value_name{};  // an option's value in the help: "OUT"
    bool required = false;          // for an option
    std::vector<std::string> choices{};
};

// Every command also takes --help, --strict and --max-diagnostics.
struct Command {
    std::string_view name{};  // "check", or "save dump" for one in a group
    std::string_view summary{};
    std::string_view details{};  // more lines for --help
    std::string_view example{};  // one command line on each line
    std::vector<Argument> arguments{};
    bool takes_jobs = false;    // --jobs, for a command that calls for_each_file()
    bool takes_format = false;  // --format json, which moves the diagnostics to stdout
    // The exit status follows from what the console was told.
    std::function<void(Console&)> run{};
};

// In the order of their files' names.
std::vector<Command> all_commands();

}  // namespace rondo::cli
