// Turns a failure of the standard heap into Rondo's `out-of-memory` error. Not API.
//
//     Result<Scene> load(std::string_view path) RONDO_TRY {
//         ...
//     }
//     RONDO_OR_OUT_OF_MEMORY
//
// Each public function that returns a Result and uses standard containers has this guard. In a
// build without exceptions it is empty, and the program's own operator new decides what happens.
#pragma once

#include <cstddef>
#include <new>

#include "rondo/result.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define RONDO_TRY try
#define RONDO_ON_OUT_OF_MEMORY(...) \
    catch (const std::bad_alloc&) { \
        __VA_ARGS__;                \
    }
// Leaves work that a failure on another thread, or in a guarded call, has left half done. Without
// exceptions no work is left half done, and a HeapWatch reports the failure.
#define RONDO_THROW_OUT_OF_MEMORY throw std::bad_alloc()
#else
#define RONDO_TRY
#define RONDO_THROW_OUT_OF_MEMORY static_cast<void>(0)
#define RONDO_ON_OUT_OF_MEMORY(...)
#endif

#define RONDO_OR_OUT_OF_MEMORY RONDO_ON_OUT_OF_MEMORY(return ::rondo::out_of_memory())

namespace rondo::detail {

// For work that takes the failure of a step for an answer, as when a file that gives an error
// counts as absent. If that step only lacked memory, the answer is wrong, and the work must fail.
class RONDO_API HeapWatch {
public:
    HeapWatch() noexcept : before_(failures()) {}

    // Whether a Result was given `out-of-memory` on this thread since the watch began.
    [[nodiscard]] bool saw_failure() const noexcept { return failures() != before_; }

    // `result`, or `out-of-memory` after a failure.
    template <class T>
    Result<T> checked(Result<T> result) const {
        if (saw_failure()) return out_of_memory();
        return result;
    }

private:
    static std::size_t failures() noexcept;

    std::size_t before_;
};

}  // namespace rondo::detail
