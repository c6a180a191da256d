#include "rondo/result.h"

#include <new>

#include "rondo/detail/heap_guard.h"

namespace rondo {
namespace {

thread_local std::size_t heap_failures = 0;

const Diagnostic* counted_heap_failure() noexcept {
    ++heap_failures;
    return &out_of_memory();
}

}  // namespace

std::size_t detail::HeapWatch::failures() noexcept { return heap_failures; }

const Diagnostic& out_of_memory() noexcept {
    // Short enough to lie inside the string itself, in the usual 64-bit standard libraries.
    static const Diagnostic error{"out-of-memory", "out of memory"};
    return error;
}

const Diagnostic* Result<void>::hold(const Diagnostic& error) noexcept RONDO_TRY {
    return &error == &out_of_memory() ? counted_heap_failure() : hold(Diagnostic(error));
}
RONDO_ON_OUT_OF_MEMORY(return counted_heap_failure())

const Diagnostic* Result<void>::hold(Diagnostic&& error) noexcept {
    if (error.code == out_of_memory().code) {
        const Diagnostic* const plain = counted_heap_failure();
        if (error.place.file.empty()) return plain;
    }
    const Diagnostic* held = new (std::nothrow) Diagnostic(std::move(error));
    return held != nullptr ? held : counted_heap_failure();
}

void Result<void>::drop(const Diagnostic* error) noexcept {
    if (error != &out_of_memory()) delete error;
}

const Diagnostic& Result<void>::no_error() noexcept {
    static const Diagnostic none;
    return none;
}

}  // namespace rondo
