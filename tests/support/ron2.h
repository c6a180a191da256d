// Runs the real `ron2` crate. A test program that links fuzz_ron2 has it.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#ifdef RONDO_RON2
#define REQUIRE_RON2() static_cast<void>(0)
#else
#define RONDO_RON2 ""
#define REQUIRE_RON2() GTEST_SKIP() << "the ron2 crate was not built"
#endif

namespace rondo::test {

// Whether the crate accepted what it was given: see fuzz/oracle/ron2/src/main.rs. Its errors go to
// the test's stderr. No argument may have a `'`.
inline bool run_ron2(std::initializer_list<std::string_view> arguments) {
    std::string command = "'" RONDO_RON2 "'";
    for (const std::string_view argument : arguments) command.append(" '").append(argument) += '\'';
    return std::system((command + " >/dev/null").c_str()) == 0;
}

}  // namespace rondo::test
