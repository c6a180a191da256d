#include "counted_heap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace {

rondo::test::HeapUse heap_use;

// A block's size lies before it.
constexpr std::size_t size_room = alignof(std::max_align_t);

void* take_counted(std::size_t size) noexcept {
    auto* block = static_cast<char*>(std::malloc(size + size_room));
    if (block == nullptr) std::abort();
    std::memcpy(block, &size, sizeof size);
    heap_use.allocated += size;
    heap_use.kept += static_cast<std::ptrdiff_t>(size);
    heap_use.peak = std::max(heap_use.peak, heap_use.kept);
    return block + size_room;
}

void free_counted(void* data) noexcept {
    if (data == nullptr) return;
    char* block = static_cast<char*>(data) - size_room;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    heap_use.kept -= static_cast<std::ptrdiff_t>(size);
    std::free(block);
}

}  // namespace

// Every form, since a sanitizer's own do not go through each other.
void* operator new(std::size_t size) { return take_counted(size); }
void* operator new[](std::size_t size) { return take_counted(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return take_counted(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept {
    return take_counted(size);
}
void operator delete(void* data) noexcept { free_counted(data); }
void operator delete[](void* data) noexcept { free_counted(data); }
void operator delete(void* data, std::size_t) noexcept { free_counted(data); }
void operator delete[](void* data, std::size_t) noexcept { free_counted(data); }

namespace rondo::test {

Allocator counted_allocator() {
    return {[](void*, std::size_t size) { return take_counted(size); },
            [](void*, void* data, std::size_t) { free_counted(data); }};
}

HeapUse take_heap_use() { return std::exchange(heap_use, {}); }

}  // namespace rondo::test
