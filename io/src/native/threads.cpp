// std::thread can only throw when a thread does not start, which ends a build without exceptions.
#include "rondo/threads.h"

#ifdef _WIN32
#include <process.h>

#include "native/windows_api.h"
#else
#include <pthread.h>
#endif

#include <algorithm>
#include <deque>
#include <thread>
#include <utility>

#include "rondo/detail/heap_guard.h"

namespace rondo {
namespace {

class WorkerThread {
public:
    WorkerThread(const std::function<void(std::size_t)>& work, std::size_t number)
        : work_(work), number_(number) {}
    WorkerThread(const WorkerThread&) = delete;
    WorkerThread& operator=(const WorkerThread&) = delete;
    ~WorkerThread() { join(); }

    void run() RONDO_TRY {
        const detail::HeapWatch heap;
        work_(number_);
        lacked_memory_ = heap.saw_failure();
    }
    RONDO_ON_OUT_OF_MEMORY(lacked_memory_ = true)

#ifdef _WIN32
    bool start() {
        handle_ = reinterpret_cast<HANDLE>(_beginthreadex(nullptr, 0, enter, this, 0, nullptr));
        return is_running_ = handle_ != nullptr;
    }
#else
    bool start() { return is_running_ = ::pthread_create(&handle_, nullptr, enter, this) == 0; }
#endif

    // Whether the work had the memory that it needed.
    bool join() {
        if (std::exchange(is_running_, false)) {
#ifdef _WIN32
            WaitForSingleObject(handle_, INFINITE);
            CloseHandle(handle_);
#else
            ::pthread_join(handle_, nullptr);
#endif
        }
        return !lacked_memory_;
    }

private:
#ifdef _WIN32
    static unsigned __stdcall enter(void* self) {
        static_cast<WorkerThread*>(self)->run();
        return 0;
    }
    HANDLE handle_{};
#else
    static void* enter(void* self) {
        static_cast<WorkerThread*>(self)->run();
        return nullptr;
    }
    pthread_t handle_{};
#endif

    const std::function<void(std::size_t)>& work_;
    std::size_t number_;
    bool is_running_ = false;
    bool lacked_memory_ = false;
};

}  // namespace

Result<> run_on_threads(std::size_t threads, std::size_t tasks,
                        const std::function<void(std::size_t)>& work) RONDO_TRY {
    constexpr std::size_t most_threads = 256;
    // Counting the cores reads a file, which one task is not worth.
    if (threads == 0 && tasks > 1) threads = std::thread::hardware_concurrency();
    threads = std::min({threads, tasks, most_threads});

    std::deque<WorkerThread> others;
    for (std::size_t number = 1; number < threads; ++number) {
        if (!others.emplace_back(work, number).start()) break;
    }
    const detail::HeapWatch heap;
    work(0);
    for (WorkerThread& other : others) {
        if (!other.join()) return out_of_memory();
    }
    return heap.checked(Result<>());
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
