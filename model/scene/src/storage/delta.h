// Packing and unpacking a piece's overrides.
//
// A block is [word 0 ... word n-1][n][cells], and without wide bits just [cells].
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rondo/detail/array.h"
#include "rondo/detail/piece_record.h"
#include "storage/arena.h"

namespace rondo::detail::inline scenes {

struct BitCell {
    std::uint32_t bit;
    Cell cell;
};

// Appends them in the order of their bits.
void unpack_delta(Delta delta, std::vector<BitCell>& out);

class DeltaStore {
public:
    explicit DeltaStore(const Allocator& allocator) noexcept
        : arena_(allocator), free_blocks_(allocator) {}

    // They may come in any order, and of two with one bit the later wins. No value without memory.
    [[nodiscard]] std::optional<Delta> pack(std::span<const BitCell> cells) noexcept;
    // Lets pack() use the block again.
    void release(Delta delta) noexcept;

private:
    void* take_block(std::size_t words) noexcept;

    Arena arena_;
    Array<void*> free_blocks_;  // by size in words, each the head of a list
};

}  // namespace rondo::detail::inline scenes
