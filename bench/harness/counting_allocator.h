// An engine's allocator that counts the bytes asked of it, whether or not they are touched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include "rondo/allocator.h"

namespace rondo::bench {

struct CountingAllocator {
    std::size_t live_bytes = 0;
    std::size_t peak_bytes = 0;

    Allocator allocator() { return {allocate, deallocate, this}; }

private:
    static void* allocate(void* context, std::size_t size) {
        auto* counts = static_cast<CountingAllocator*>(context);
        counts->live_bytes += size;
        counts->peak_bytes = std::max(counts->peak_bytes, counts->live_bytes);
        return std::malloc(size);
    }
    static void deallocate(void* context, void* block, std::size_t size) {
        static_cast<CountingAllocator*>(context)->live_bytes -= size;
        std::free(block);
    }
};

}  // namespace rondo::bench
