// The engine's allocator, from which documents, scenes and saves take their bulk storage.
#pragma once

#include <cstddef>

#include "rondo/export.h"

namespace rondo {

// Left as it is, this uses malloc. `context` must outlive everything allocated through it.
struct RONDO_API Allocator {
    // Returns memory aligned as malloc's is, or null, which becomes an `out-of-memory` error.
    void* (*on_allocate)(void* context, std::size_t size) = nullptr;
    // Receives the size that was asked for. May be null, for an arena that is dropped whole.
    void (*on_deallocate)(void* context, void* block, std::size_t size) = nullptr;
    void* context = nullptr;

    [[nodiscard]] void* allocate(std::size_t size) const noexcept;
    void deallocate(void* block, std::size_t size) const noexcept;
    // Moves the first `used` bytes to a block of `new_size`. On failure `block` stays valid.
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t used,
                                   std::size_t new_size) const noexcept;
};

}  // namespace rondo
