// Lets a FullHeap refuse what is asked of operator new.
#include <new>

#include "support/full_heap.h"

namespace {

using rondo::fuzz::give_back;
using rondo::fuzz::take_block;

void* take_block_or_throw(std::size_t size) {
    void* block = take_block(size);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

}  // namespace

// Every form, since a sanitizer's own do not go through each other.
void* operator new(std::size_t size) { return take_block_or_throw(size); }
void* operator new[](std::size_t size) { return take_block_or_throw(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return take_block(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return take_block(size); }
void operator delete(void* block) noexcept { give_back(block); }
void operator delete[](void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t) noexcept { give_back(block); }
void operator delete[](void* block, std::size_t) noexcept { give_back(block); }
