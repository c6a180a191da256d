#include "rondo/allocator.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace rondo {
namespace {

// Faulting fresh memory in, 4 KB at a time, takes longer than parsing into it. Linux can do it
// 2 MB at a time, but often only where it is asked to.
void* with_huge_pages(void* block, [[maybe_unused]] std::size_t size) noexcept {
#if defined(MADV_HUGEPAGE)
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (block != nullptr && size >= 2 * huge_page) {
        const std::size_t before = (0 - reinterpret_cast<std::uintptr_t>(block)) % huge_page;
        madvise(static_cast<char*>(block) + before, (size - before) / huge_page * huge_page,
                MADV_HUGEPAGE);
    }
#endif
    return block;
}

}  // namespace

void* Allocator::allocate(std::size_t size) const noexcept {
    return on_allocate != nullptr ? on_allocate(context, size)
                                  : with_huge_pages(std::malloc(size), size);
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
    if (on_allocate == nullptr && block != nullptr) return std::realloc(block, new_size);
    void* moved = allocate(new_size);
    if (moved == nullptr) return nullptr;
    if (used != 0) std::memcpy(moved, block, used);
    deallocate(block, size);
    return moved;
}

}  // namespace rondo
