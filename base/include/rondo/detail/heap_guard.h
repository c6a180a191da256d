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

#include <cstdlib>
#include <new>

#include "rondo/result.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define RONDO_TRY try
#define RONDO_ON_OUT_OF_MEMORY(...) \
    catch (const std::bad_alloc&) { \
        __VA_ARGS__;                \
    }
// Carries a failure that was met on another thread, or in a guarded call, on to the guard.
#define RONDO_THROW_OUT_OF_MEMORY throw std::bad_alloc()
#else
#define RONDO_TRY
#define RONDO_THROW_OUT_OF_MEMORY std::abort()
#define RONDO_ON_OUT_OF_MEMORY(...)
#endif

#define RONDO_OR_OUT_OF_MEMORY RONDO_ON_OUT_OF_MEMORY(return ::rondo::out_of_memory())
