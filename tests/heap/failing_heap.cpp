#include "failing_heap.h"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> calls = 0;
std::atomic<std::size_t> first_refused = SIZE_MAX;
std::atomic<std::size_t> last_refused = 0;
std::atomic<bool> has_refused_any = false;
std::atomic<std::size_t> blocks_in_use = 0;

void* take_block(std::size_t size) noexcept {
    const std::size_t call = calls++;
    if (call >= first_refused && call <= last_refused) {
        has_refused_any = true;
        return nullptr;
    }
    ++blocks_in_use;
    return std::malloc(size == 0 ? 1 : size);
}

void* take_block_or_throw(std::size_t size) {
    void* block = take_block(size);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

void give_back(void* block) noexcept {
    if (block != nullptr) --blocks_in_use;
    std::free(block);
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

namespace rondo::test {

FullHeap::FullHeap(std::size_t first, bool stays_full) {
    has_refused_any = false;
    calls = 0;
    last_refused = stays_full ? SIZE_MAX : first;
    first_refused = first;
}

FullHeap::~FullHeap() { first_refused = SIZE_MAX; }

bool FullHeap::has_refused() { return has_refused_any; }

std::size_t live_blocks() { return blocks_in_use; }

}  // namespace rondo::test
