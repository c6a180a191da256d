// Reads one command's arguments. Its source alone includes CLI11, which is slow to compile, so
// this header includes none of ours.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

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

struct Usage {
    std::string name{};
    std::string description{};
    std::string footer{};
    std::vector<Argument> arguments{};
};

// With neither set, the targets hold their values.
struct Reading {
    std::string help{};
    std::string mistake{};  // may quote the user's text
};

Reading read_arguments(const Usage& usage, std::span<const std::string> words);

}  // namespace rondo::cli
