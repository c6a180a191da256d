// What the tests of the writer, the formatter and JSON share.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "rondo/buffer.h"
#include "support/files.h"
#include "support/test_allocator.h"

namespace rondo::test {

// The text, or "error: " and the code.
inline std::string text_or_code(const Result<Buffer>& text) {
    return text ? std::string(text->view()) : "error: " + std::string(text.error().code);
}

inline std::string times(std::size_t count, std::string_view piece) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
}

// An unoptimised build leaves the few huge ones, which are slow there, to the optimised one.
inline std::vector<std::filesystem::path> real_utf8_files() {
    std::vector<std::filesystem::path> files = valid_ron_files();
    std::erase_if(files, [](const std::filesystem::path& path) {
#if !defined(NDEBUG)
        if (std::filesystem::file_size(path) > 50'000) return true;
#endif
        const std::string text = read_file(path);
        return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    });
    return files;
}

// Fails the first allocation of `write`, then the second, and so on.
inline void expect_clean_failures(const std::function<Result<Buffer>(const Allocator&)>& write) {
    const std::string whole = text_or_code(write({}));
    ASSERT_FALSE(whole.starts_with("error")) << whole;
    for (std::size_t call = 0;; ++call) {
        TestAllocator memory{.fail_at = call};
        const std::string text = text_or_code(write(memory.allocator()));
        EXPECT_EQ(memory.live_bytes, 0U) << call;
        if (!memory.has_failed()) {
            EXPECT_EQ(text, whole);
            EXPECT_GT(call, 2U);
            return;
        }
        EXPECT_EQ(text, "error: out-of-memory") << call;
    }
}

}  // namespace rondo::test
