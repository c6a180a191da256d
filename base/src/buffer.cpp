#include "rondo/buffer.h"

#include <cstring>
#include <new>

namespace rondo {

Result<Buffer> Buffer::copy(std::string_view bytes, const Allocator& allocator) noexcept {
    // The allocator travels in front of the bytes.
    void* block = allocator.allocate(sizeof(Allocator) + bytes.size());
    if (block == nullptr) return out_of_memory();
    new (block) Allocator(allocator);
    char* data = static_cast<char*>(block) + sizeof(Allocator);
    if (!bytes.empty()) std::memcpy(data, bytes.data(), bytes.size());
    const auto release = [](void* context, void*, std::size_t size) {
        const Allocator owner = *static_cast<Allocator*>(context);
        owner.deallocate(context, sizeof(Allocator) + size);
    };
    return adopt({data, bytes.size()}, release, block);
}

Buffer Buffer::adopt(std::string&& bytes) {
    // On the heap, since a short string's bytes would move with it.
    auto* owner = new std::string(std::move(bytes));
    const auto release = [](void* context, void*, std::size_t) {
        delete static_cast<std::string*>(context);
    };
    return adopt(*owner, release, owner);
}

}  // namespace rondo
