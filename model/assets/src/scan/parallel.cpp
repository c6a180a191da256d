#include "scan/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace rondo::detail {
namespace {

std::size_t threads_for(const ScanOptions& options, std::size_t count) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    constexpr std::size_t most = 1;
#else
    constexpr std::size_t most = 64;
#endif
    const std::size_t wanted =
        options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
    return std::clamp<std::size_t>(std::min(wanted, count), 1, most);
}

}  // namespace

void run_stage(const ScanOptions& options, std::string_view stage, std::size_t count,
               const std::function<void(std::size_t)>& work) {
    if (count == 0) return;
    const std::size_t threads = threads_for(options, count);
    // Neighbours in a batch share a folder, whose lock the threads would otherwise fight over.
    const std::size_t batch = std::clamp<std::size_t>(count / threads / 32, 1, 128);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const auto take_batches = [&](bool reports) {
        for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
            if (reports && options.on_progress) options.on_progress(stage, done, count);
            const std::size_t last = std::min(first + batch, count);
            for (std::size_t index = first; index < last; ++index) work(index);
            done += last - first;
        }
    };
    std::vector<std::thread> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.emplace_back(take_batches, false);
    take_batches(true);
    for (std::thread& helper : helpers) helper.join();
    if (options.on_progress) options.on_progress(stage, count, count);
}

}  // namespace rondo::detail
