// Assertions on a Result that print its diagnostic.
#pragma once

#include <string_view>

#include <gtest/gtest.h>

#include "rondo/parser.h"

namespace rondo::test {

template <class T>
::testing::AssertionResult succeeded(const Result<T>& result) {
    if (result) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << to_string(result.error());
}

// The value of a call that the test knows to succeed.
template <class T>
T must(Result<T> result) {
    EXPECT_TRUE(succeeded(result));
    return *std::move(result);
}

// The document of a text that the test knows to be RON.
inline Document parsed(std::string_view text) { return must(parse(text)); }

}  // namespace rondo::test

#define ASSERT_OK(result) ASSERT_TRUE(::rondo::test::succeeded(result))
#define EXPECT_OK(result) EXPECT_TRUE(::rondo::test::succeeded(result))
