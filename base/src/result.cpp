#include "rondo/result.h"

#include <new>

#include "rondo/detail/heap_guard.h"

namespace rondo {

const Diagnostic& out_of_memory() noexcept {
    // Short enough to lie inside the string itself, in the usual 64-bit standard libraries.
    static const Diagnostic error{"out-of-memory", "out of memory"};
    return error;
}

const Diagnostic* Result<void>::hold(const Diagnostic& error) noexcept RONDO_TRY {
    return &error == &out_of_memory() ? &error : hold(Diagnostic(error));
}
RONDO_ON_OUT_OF_MEMORY(return &out_of_memory())

const Diagnostic* Result<void>::hold(Diagnostic&& error) noexcept {
    if (error.code == out_of_memory().code && error.place.file.empty()) return &out_of_memory();
    const Diagnostic* held = new (std::nothrow) Diagnostic(std::move(error));
    return held != nullptr ? held : &out_of_memory();
}

void Result<void>::drop(const Diagnostic* error) noexcept {
    if (error != &out_of_memory()) delete error;
}

const Diagnostic& Result<void>::no_error() noexcept {
    static const Diagnostic none;
    return none;
}

}  // namespace rondo
