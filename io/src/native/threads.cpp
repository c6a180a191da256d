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

    bool start() { return is_running_ = create_thread(); }

    // Whether the work had the memory that it needed.
    bool join() {
        if (std::exchange(is_running_, false)) wait_for_thread();
        return !lacked_memory_;
    }

private:
#ifdef _WIN32
    bool create_thread() {
        handle_ = reinterpret_cast<HANDLE>(_beginthreadex(nullptr, 0, enter, this, 0, nullptr));
        return handle_ != nullptr;
    }
    void wait_for_thread() {
        WaitForSingleObject(handle_, INFINITE);
        CloseHandle(handle_);
    }
    static unsigned __stdcall enter(void* self) {
        static_cast<WorkerThread*>(self)->run();
        return 0;
    }
    HANDLE handle_{};
#else
    bool create_thread() { return ::pthread_create(&handle_, nullptr, enter, this) == 0; }
    void wait_for_thread() { ::pthread_join(handle_, nullptr); }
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
