#include "support/full_heap.h"

#include <atomic>
#include <cstdint>
#include <cstdlib>

namespace rondo::fuzz {
namespace {

std::atomic<bool> is_counting = true;
std::atomic<std::size_t> calls = 0;
std::atomic<std::size_t> first_refused = SIZE_MAX;
std::atomic<std::size_t> last_refused = 0;
std::atomic<bool> has_refused_any = false;
std::atomic<std::size_t> blocks_in_use = 0;

}  // namespace

void* take_block(std::size_t size) noexcept {
    if (first_refused != SIZE_MAX && is_counting) {
        const std::size_t call = calls++;
        if (call >= first_refused && call <= last_refused) {
            has_refused_any = true;
            return nullptr;
        }
    }
    ++blocks_in_use;
    return std::malloc(size == 0 ? 1 : size);
}

void give_back(void* block) noexcept {
    if (block != nullptr) --blocks_in_use;
    std::free(block);
}

std::size_t live_blocks() { return blocks_in_use; }

FullHeap::FullHeap(std::size_t first, bool stays_full) {
    has_refused_any = false;
    calls = 0;
    last_refused = stays_full ? SIZE_MAX : first;
    first_refused = first;
}

FullHeap::~FullHeap() { first_refused = SIZE_MAX; }

bool FullHeap::has_refused() { return has_refused_any; }

Allocator FullHeap::allocator() {
    return {[](void*, std::size_t size) { return take_block(size); },
            [](void*, void* block, std::size_t) { give_back(block); }};
}

FullHeap::Counting::Counting(bool is_on) : was_on_(is_counting.exchange(is_on)) {}

FullHeap::Counting::~Counting() { is_counting = was_on_; }

}  // namespace rondo::fuzz
