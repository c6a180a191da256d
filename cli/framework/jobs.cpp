// Runs a job for each file on several threads, and keeps their output in order.
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>

#include "framework/files.h"

namespace rondo::cli {
namespace {

class JobQueue {
public:
    JobQueue(Console& console, std::string_view action, std::span<const std::string> files,
             const std::function<void(const FileJob&)>& work)
        : console_(console), action_(action), files_(files), work_(work) {}

    void drain() {
        Parser parser;
        for (std::size_t i = next_to_start_++; i < files_.size(); i = next_to_start_++) {
            Console held(console_.settings(), Console::Mode::held);
            try {
                work_({files_[i], held, parser});
            } catch (const std::bad_alloc&) {
                held.report(out_of_memory());
            }
            hand_in(i, std::move(held));
        }
    }

private:
    void hand_in(std::size_t index, Console held) {
        const std::lock_guard lock(mutex_);
        waiting_.emplace(index, std::move(held));
        while (!waiting_.empty() && waiting_.begin()->first == next_to_print_) {
            console_.take(waiting_.begin()->second);
            waiting_.erase(waiting_.begin());
            ++next_to_print_;
        }
        console_.progress(action_, next_to_print_ + waiting_.size(), files_.size());
    }

    Console& console_;
    std::string_view action_;
    std::span<const std::string> files_;
    const std::function<void(const FileJob&)>& work_;
    std::atomic<std::size_t> next_to_start_ = 0;
    std::mutex mutex_;
    std::size_t next_to_print_ = 0;
    std::map<std::size_t, Console> waiting_;
};

std::size_t thread_count(std::size_t jobs, std::size_t files) {
    constexpr std::size_t most_threads = 256;
    if (files < 2) return 1;
    return std::min({jobs != 0 ? jobs : std::thread::hardware_concurrency(), files, most_threads});
}

}  // namespace

void for_each_file(Console& console, std::string_view action, std::span<const std::string> files,
                   const std::function<void(const FileJob&)>& work) {
    JobQueue queue(console, action, files, work);
    const std::size_t count = thread_count(console.settings().jobs, files.size());
    std::vector<std::thread> others;
    others.reserve(count);
    try {
        while (others.size() + 1 < count) others.emplace_back([&queue] { queue.drain(); });
    } catch (const std::system_error&) {
        // The threads that did start share the work.
    }
    queue.drain();
    for (std::thread& thread : others) thread.join();
}

}  // namespace rondo::cli
