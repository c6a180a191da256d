// What the two WebAssembly programs share. They time themselves, so starting Node does not count.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <string>

namespace rondo::bench {

inline std::string text_of(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

// Prints the median seconds that `parse` takes, and the number of pieces that it returns.
template <class Parse>
void print_timing(Parse parse) {
    std::array<double, 31> times{};
    std::size_t pieces = 0;
    for (double& seconds : times) {
        const auto start = std::chrono::steady_clock::now();
        pieces = parse();
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    std::printf("%.9f %zu\n", times[times.size() / 2], pieces);
}

}  // namespace rondo::bench
