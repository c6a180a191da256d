#include "harness/table.h"

#include <array>
#include <cstdio>
#include <fstream>
#include <thread>

namespace rondo::bench {
namespace {

std::string processor_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
    }
    return "unnamed";
}

std::string printed(const char* format, double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), format, value);
    return text.data();
}

std::string three_digits(double value) {
    return printed(value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value);
}

std::string figure(const Side& side, double value) {
    const bool is_size = side.type == Side::Type::bytes;
    const auto units =
        is_size ? std::array{"B", "KB", "MB", "GB"} : std::array{"ns", "µs", "ms", "s"};
    if (!is_size) value *= 1e9;
    std::size_t unit = 0;
    for (; value >= 1000 && unit + 1 < units.size(); ++unit) value /= 1000;
    return three_digits(value) + " " + units[unit] + " (" + side.name + ")";
}

// The last three columns.
std::string verdict(Target target, double ratio) {
    const std::string bound = printed("%g", target.ratio);
    const auto result = [](bool is_met) { return is_met ? " | met" : " | **missed**"; };
    if (target.type == Target::Type::times_as_fast) {
        return three_digits(1 / ratio) + " times as fast | at least " + bound +
               result(1 / ratio >= target.ratio);
    }
    const std::string shown = ratio < 0.1 ? printed("%.2g", ratio) : three_digits(ratio);
    if (target.type == Target::Type::none) return shown + " | |";
    return shown + " | at most " + bound + result(ratio <= target.ratio);
}

}  // namespace

std::string table_heading() {
    std::string text = "- Processor: " + processor_name() + ", " +
                       std::to_string(std::thread::hardware_concurrency()) + " threads\n" +
                       "- Compiler: " RONDO_COMPILER "\n";
    for (const std::string& line : registered_descriptions()) text += "- " + line + "\n";
    return text + "\n| Row | Ours | Peer | Ratio | Target | Result |\n|---|---|---|---|---|---|\n";
}

std::string table_line(const Row& row, const Measurement& measurement) {
    if (measurement.outcome != Measurement::Outcome::measured) {
        const bool is_skipped = measurement.outcome == Measurement::Outcome::skipped;
        return "| " + row.name + " | | | | | " + (is_skipped ? "skipped: " : "**failed**: ") +
               measurement.reason.substr(0, measurement.reason.find('\n')) + " |\n";
    }
    return "| " + row.name + " | " + figure(row.ours, measurement.ours) + " | " +
           figure(row.peer, measurement.peer) + " | " +
           verdict(row.target, measurement.ours / measurement.peer) + " |\n";
}

}  // namespace rondo::bench
