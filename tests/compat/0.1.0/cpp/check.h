// All that the cases share. It stands on Rondo alone, so they build against an installed release
// and no change to the other tests' helpers reaches them.
#pragma once

#include <cstddef>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include <rondo/parser.h>

// Defines a function, which main() runs.
#define CASE(name)                                  \
    static void name();                             \
    static const compat::Case name##_case{&(name)}; \
    static void name()

// Reports a condition that is false or a Result that failed. REQUIRE also ends the case.
#define CHECK(...) compat::check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define REQUIRE(...) \
    if (!CHECK(__VA_ARGS__)) return

namespace compat {

struct Case {
    explicit Case(void (*run)());
};

void report_failure(const char* condition, const char* file, int line);

template <class T>
bool check(const T& outcome, const char* condition, const char* file, int line) {
    if (outcome) return true;
    report_failure(condition, file, line);
    if constexpr (requires { outcome.error(); }) {
        std::fputs(rondo::to_string(outcome.error()).c_str(), stderr);
    }
    return false;
}

// Whether `result` failed with that code. If not, it prints the code that it has.
bool has_code(const rondo::Diagnostic& diagnostic, std::string_view code);
template <class T>
bool fails_with(const rondo::Result<T>& result, std::string_view code) {
    return has_code(result.error(), code);
}
bool any_has_code(std::span<const rondo::Diagnostic> diagnostics, std::string_view code);

// The document of a text that the case knows to be RON.
rondo::Document parsed(std::string_view text, std::string_view file = {});
// Whether two RON texts differ in nothing but layout, comments and spelling.
bool same_data(std::string_view text, std::string_view expected);
bool contains(std::string_view text, std::string_view part);

// The path of a file that the release wrote, which is only ever read, and its content.
std::string fixture_path(std::string_view name);
std::string fixture(std::string_view name);
// A path to write to. Its folder may be missing, or hold the files of an earlier run.
std::string scratch_path(std::string_view name);

// An engine's heap, which must outlive what is allocated from it.
struct Heap {
    std::size_t live_bytes = 0;

    rondo::Allocator allocator();
};

}  // namespace compat
