// Counts the memory of the standard heap and of an engine's allocator together.
#pragma once

#include <cstddef>

#include "rondo/allocator.h"

namespace rondo::test {

struct HeapUse {
    std::ptrdiff_t kept = 0;    // in use at the end
    std::ptrdiff_t peak = 0;    // in use at any one time
    std::size_t allocated = 0;  // in all, which follows the work that was done
};

// An allocator whose blocks are counted with those of operator new.
Allocator counted_allocator();
// The counts since the last call, in bytes.
HeapUse take_heap_use();

template <class Work>
HeapUse heap_use_of(const Work& work) {
    take_heap_use();
    work();
    return take_heap_use();
}

}  // namespace rondo::test
