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

// The document of a text that the test knows to be RON.
inline Document parsed(std::string_view text) {
    Result<Document> document = parse(text);
    EXPECT_TRUE(succeeded(document));
    return *std::move(document);
}

}  // namespace rondo::test

#define ASSERT_OK(result) ASSERT_TRUE(::rondo::test::succeeded(result))
#define EXPECT_OK(result) EXPECT_TRUE(::rondo::test::succeeded(result))
