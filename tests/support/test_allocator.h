// An allocator that counts what is live and can fail on request.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "rondo/allocator.h"

namespace rondo::test {

struct TestAllocator {
    std::size_t fail_at = SIZE_MAX;  // the call, counted from 0, that returns null
    std::size_t calls = 0;
    std::size_t live_bytes = 0;
    std::size_t peak_bytes = 0;

    [[nodiscard]] bool has_failed() const { return calls > fail_at; }

    Allocator allocator() {
        const auto allocate = [](void* context, std::size_t size) -> void* {
            auto& self = *static_cast<TestAllocator*>(context);
            if (self.calls++ == self.fail_at) return nullptr;
            self.live_bytes += size;
            self.peak_bytes = std::max(self.peak_bytes, self.live_bytes);
            return std::malloc(size);
        };
        const auto deallocate = [](void* context, void* block, std::size_t size) {
            static_cast<TestAllocator*>(context)->live_bytes -= size;
            std::free(block);
        };
        return {allocate, deallocate, this};
    }
};

}  // namespace rondo::test
