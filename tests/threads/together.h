// Runs one piece of work on several threads at once.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

namespace rondo::test {

// What each thread returned. Pass something that no thread has touched yet: a first use is the
// likeliest to write.
inline std::vector<std::string> together(const std::function<std::string()>& work) {
    std::vector<std::string> results(4);
    std::atomic<std::size_t> waiting = results.size();
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (std::string& result : results) {
        threads.emplace_back([&waiting, &work, &result] {
            for (--waiting; waiting != 0;) std::this_thread::yield();
            result = work();
        });
    }
    for (std::thread& thread : threads) thread.join();
    return results;
}

inline void expect_all_equal(const std::vector<std::string>& results, const std::string& expected) {
    for (const std::string& result : results) EXPECT_EQ(result, expected);
}

}  // namespace rondo::test
