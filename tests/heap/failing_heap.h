// Fails each allocation that a call makes on the standard heap, in turn.
#pragma once

#include <cstddef>
#include <string>

#include <gtest/gtest.h>

#include "rondo/result.h"
#include "support/full_heap.h"

namespace rondo::test {

using fuzz::FullHeap;
using fuzz::live_blocks;

// `call` works on a new State each time, and returns a Result. Whichever allocation fails, it must
// succeed or give `out-of-memory`, and leak nothing. After a failure the same call must succeed,
// and leave the state as a single undisturbed call does, by the state's describe().
template <class State, class Call>
void expect_to_survive(const char* name, Call call) {
    std::string usual;
    {
        State state;
        const auto result = call(state);
        ASSERT_TRUE(result.ok()) << name << ": " << to_string(result.error());
        usual = state.describe();
    }
    for (const bool stays_full : {false, true}) {
        for (std::size_t first = 0; first == 0 || FullHeap::has_refused(); ++first) {
            const std::size_t blocks = live_blocks();
            try {
                State state;
                const auto result = [&] {
                    const FullHeap full(first, stays_full);
                    return call(state);
                }();
                ASSERT_TRUE(result.ok() || result.error().code == "out-of-memory")
                    << name << " at " << first << ": " << to_string(result.error());
                ASSERT_TRUE(result.ok() || call(state).ok()) << name << " again, after " << first;
                ASSERT_EQ(state.describe(), usual) << name << " after " << first;
            } catch (const std::bad_alloc&) {
                FAIL() << name << " throws at " << first;
            }
            ASSERT_EQ(live_blocks(), blocks) << name << " leaks at " << first;
        }
    }
}

// For a call that is meant to fail: success if `result` is its error, and not `out-of-memory`.
template <class T>
Result<> refused(const Result<T>& result) {
    if (result.error().code == "out-of-memory") return out_of_memory();
    if (result) return Diagnostic{"accepted"};
    return {};
}

}  // namespace rondo::test

#define EXPECT_SURVIVES(State, ...)          \
    ::rondo::test::expect_to_survive<State>( \
        #__VA_ARGS__, []([[maybe_unused]] State& it) { return __VA_ARGS__; })
