#include "rondo/allocator.h"

#include <cstdlib>
#include <cstring>

namespace rondo {

void* Allocator::allocate(std::size_t size) const noexcept {
    return on_allocate != nullptr ? on_allocate(context, size) : std::malloc(size);
}

void Allocator::deallocate(void* block, std::size_t size) const noexcept {
    if (on_allocate == nullptr) {
        std::free(block);
    } else if (block != nullptr && on_deallocate != nullptr) {
        on_deallocate(context, block, size);
    }
}

void* Allocator::reallocate(void* block, std::size_t size, std::size_t used,
                            std::size_t new_size) const noexcept {
    if (on_allocate == nullptr) return std::realloc(block, new_size);
    void* moved = allocate(new_size);
    if (moved == nullptr) return nullptr;
    if (used != 0) std::memcpy(moved, block, used);
    deallocate(block, size);
    return moved;
}

}  // namespace rondo
