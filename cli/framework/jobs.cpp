#include "framework/jobs.h"

#include <atomic>
#include <map>
#include <mutex>
#include <new>

#include "rondo/threads.h"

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
                work_({i, files_[i], held, parser});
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

}  // namespace

void for_each_file(Console& console, std::string_view action, std::span<const std::string> files,
                   const std::function<void(const FileJob&)>& work) {
    JobQueue queue(console, action, files, work);
    console.accept(run_on_threads(console.settings().jobs, files.size(),
                                  [&queue](std::size_t /*thread*/) { queue.drain(); }));
}

}  // namespace rondo::cli
