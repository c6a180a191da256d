// Memory that is handed out piecemeal, never moves, and is freed all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "rondo/allocator.h"

namespace rondo::detail::inline scenes {

class Arena {
public:
    explicit Arena(const Allocator& allocator) noexcept : allocator_(allocator) {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena() {
        while (Chunk* chunk = chunks_) {
            chunks_ = chunk->older;
            allocator_.deallocate(chunk, chunk->size);
        }
    }

    // The address is a multiple of 8 as long as all sizes are. Null if there is no memory.
    [[nodiscard]] void* allocate(std::size_t size) noexcept {
        if (size > room_ && !grow(size)) return nullptr;
        room_ -= size;
        return std::exchange(next_, next_ + size);
    }

private:
    struct alignas(8) Chunk {
        Chunk* older;
        std::size_t size;
    };

    bool grow(std::size_t wanted) noexcept {
        const std::size_t size = std::max(chunk_size_, wanted + sizeof(Chunk));
        auto* chunk = static_cast<Chunk*>(allocator_.allocate(size));
        if (chunk == nullptr) return false;
        *chunk = {chunks_, size};
        chunks_ = chunk;
        next_ = reinterpret_cast<char*>(chunk + 1);
        room_ = size - sizeof(Chunk);
        chunk_size_ = std::min(chunk_size_ * 2, largest_chunk);
        return true;
    }

    static constexpr std::size_t largest_chunk = std::size_t{64} << 10;

    Allocator allocator_;
    Chunk* chunks_ = nullptr;
    char* next_ = nullptr;
    std::size_t room_ = 0;
    std::size_t chunk_size_ = 1024;
};

}  // namespace rondo::detail::inline scenes
