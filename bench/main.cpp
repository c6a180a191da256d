// Runs the rows that are linked in, and prints their table.
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "harness/measure.h"
#include "harness/table.h"

namespace {

constexpr const char* usage = R"(usage: ./dev bench [--list] [--seconds N] [TEXT...]

Runs the rows whose names contain any TEXT, or all of them.
  --list       prints the names, and runs nothing
  --seconds N  how long the two sides of a row take turns (default: 0.8)
)";

struct Arguments {
    bool is_listing = false;
    double seconds = 0.8;
    std::vector<std::string_view> filters;
};

bool read_arguments(int count, char** words, Arguments& arguments) {
    for (int i = 1; i < count; ++i) {
        const std::string_view word = words[i];
        if (word == "--list") {
            arguments.is_listing = true;
        } else if (word == "--seconds" && i + 1 < count) {
            char* end = nullptr;
            arguments.seconds = std::strtod(words[++i], &end);
            if (end == words[i] || *end != '\0') return false;
        } else if (word.starts_with('-')) {
            return false;
        } else {
            arguments.filters.push_back(word);
        }
    }
    return true;
}

bool is_selected(const Arguments& arguments, std::string_view name) {
    for (const std::string_view filter : arguments.filters) {
        if (name.find(filter) != std::string_view::npos) return true;
    }
    return arguments.filters.empty();
}

}  // namespace

int main(int argc, char** argv) {
    using namespace rondo::bench;
    Arguments arguments;
    if (!read_arguments(argc, argv, arguments)) {
        std::fputs(usage, stderr);
        return 2;
    }
    std::vector<Row> rows = registered_rows();
    std::erase_if(rows, [&](const Row& row) { return !is_selected(arguments, row.name); });
    if (rows.empty()) {
        std::fputs("no row has such a name; --list prints the names\n", stderr);
        return 2;
    }
    if (arguments.is_listing) {
        for (const Row& row : rows) std::puts(row.name.c_str());
        return 0;
    }

    std::fputs(table_heading().c_str(), stdout);
    bool has_failed = false;
    for (const Row& row : rows) {
        std::fflush(stdout);
        const Measurement measurement = measure(row, arguments.seconds);
        has_failed |= measurement.outcome == Measurement::Outcome::failed;
        std::fputs(table_line(row, measurement).c_str(), stdout);
    }
    return has_failed ? 1 : 0;
}
