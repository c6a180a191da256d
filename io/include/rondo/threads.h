// Running work on several threads, in a process that may be refused threads or memory.
#pragma once

#include <cstddef>
#include <functional>

#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

// It is no loop over tasks: it calls `work` once on each of up to `threads` threads, or one for
// each core if that is 0, but on no more than there are `tasks`. The calling thread is number 0. A
// thread that cannot start is left out, so `work` should take tasks from a shared counter until
// none is left. It returns when every call has ended, and fails with `out-of-memory` if one of them
// threw std::bad_alloc or got that error from Rondo.
RONDO_API Result<> run_on_threads(std::size_t threads, std::size_t tasks,
                                  const std::function<void(std::size_t thread)>& work);

}  // namespace rondo
