#include "scan/parallel.h"

#include <algorithm>
#include <atomic>

#include "rondo/detail/heap_guard.h"
#include "rondo/threads.h"

namespace rondo::detail {

void run_stage(const ScanOptions& options, std::string_view stage, std::size_t count,
               const std::function<void(std::size_t)>& work) {
    if (count == 0) return;
    // Neighbours in a batch share a folder, whose lock the threads would otherwise fight over.
    const std::size_t batch = std::clamp<std::size_t>(count / 16, 1, 512);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    const Result<> finished = run_on_threads(options.threads, count, [&](std::size_t thread) {
        for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
            if (thread == 0 && options.on_progress) options.on_progress(stage, done, count);
            const std::size_t last = std::min(first + batch, count);
            for (std::size_t index = first; index < last; ++index) work(index);
            done += last - first;
        }
    });
    if (!finished) RONDO_THROW_OUT_OF_MEMORY;
    if (options.on_progress) options.on_progress(stage, count, count);
}

}  // namespace rondo::detail
