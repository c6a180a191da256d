// What every fuzz target needs: its entry point, its input as text, and a way to fail.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace rondo::fuzz {

// Prints what did not hold, and aborts, which every engine counts as a finding.
[[noreturn]] void fail(const char* file, int line, const char* condition,
                       std::string_view detail = {});

inline void fail_unless_empty(const char* file, int line, const char* call,
                              std::string_view problem) {
    if (!problem.empty()) fail(file, line, call, problem);
}

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

}  // namespace rondo::fuzz

// Asserts a property, in every build type.
#define FUZZ_REQUIRE(...)                    \
    (static_cast<bool>(__VA_ARGS__) ? void() \
                                    : ::rondo::fuzz::fail(__FILE__, __LINE__, #__VA_ARGS__))

// The same, with a text to print. `detail` is evaluated only on failure.
#define FUZZ_REQUIRE_WITH(condition, detail) \
    (static_cast<bool>(condition) ? void()   \
                                  : ::rondo::fuzz::fail(__FILE__, __LINE__, #condition, detail))

// For a check that returns what is wrong, or an empty text.
#define FUZZ_REQUIRE_NONE(...) \
    ::rondo::fuzz::fail_unless_empty(__FILE__, __LINE__, #__VA_ARGS__, __VA_ARGS__)
