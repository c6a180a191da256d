// Hands bytes that were built on the engine's allocator over to a Buffer. Not API.
#pragma once

#include <new>
#include <utility>

#include "rondo/buffer.h"
#include "rondo/detail/array.h"

namespace rondo::detail {

// No copy: the array moves into a small block of its own allocator, which the Buffer frees.
inline Result<Buffer> to_buffer(Array<char> bytes) {
    void* block = bytes.allocator().allocate(sizeof(Array<char>));
    if (block == nullptr) return out_of_memory();
    auto* owner = new (block) Array<char>(std::move(bytes));
    const auto release = [](void* context, void* /*data*/, std::size_t /*size*/) {
        auto* array = static_cast<Array<char>*>(context);
        const Allocator allocator = array->allocator();
        array->~Array();
        allocator.deallocate(context, sizeof(Array<char>));
    };
    return Buffer::adopt({owner->empty() ? "" : owner->data(), owner->size()}, release, owner);
}

}  // namespace rondo::detail
