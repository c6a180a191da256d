// Making and changing deltas: the values that a piece lays over its prototype's.
//
// A delta's block ends with its cells. If it has a tree, one word before them points to that. Its
// leaves come first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "rondo/detail/array.h"
#include "rondo/detail/piece_record.h"
#include "storage/arena.h"
#include "storage/leaves.h"
#include "storage/slot_tree.h"

namespace rondo::detail::inline scenes {

// Calls `visit` with each of the delta's cells.
template <class Visit>
void for_each_cell(Delta delta, const Visit& visit) {
    for (const Cell& cell : std::span(delta.cells, count_bits(delta.cell_bits()))) {
        visit(cell);
    }
    for_each_slot(delta.tree(), [&](const Slot& slot) { visit(slot.cell); });
}

// A Slot that is passed in holds a property's name, its bit in the piece's prototype (no_index if
// it has none) and its value. Whatever returns false or no value has run out of memory, and has
// left every value as it was.
class DeltaStore {
public:
    explicit DeltaStore(const Allocator& allocator) noexcept
        : arena_(allocator), unaligned_arena_(allocator), nodes_(arena_), free_blocks_(allocator) {}

    // A delta of these values, in any order. Of two with one name, the later wins.
    [[nodiscard]] std::optional<Delta> pack(std::span<const Slot> values) noexcept;
    // A delta of this store with the values of `other`, which must outlive it.
    [[nodiscard]] std::optional<Delta> copy(Delta other) noexcept;
    // Adds or replaces a value in a delta of this store.
    [[nodiscard]] bool put(Delta& delta, const Slot& value) noexcept;
    // Takes a value that put() added out of a delta of this store.
    [[nodiscard]] bool erase(Delta& delta, const Slot& value) noexcept;
    // Takes back the memory of a delta of this store.
    void release(Delta delta) noexcept;
    // Gives a delta of this store another of `layouts`. The leaves that both have keep their
    // values, and the caller stores the others.
    [[nodiscard]] bool change_layout(Delta& delta, std::uint32_t layout) noexcept;

    // Null if the delta has no such leaf.
    [[nodiscard]] const Leaf* find_leaf(Delta delta, const KeyInfo& path) const noexcept {
        return delta.layout() != 0 ? layouts[delta.layout()].find(path) : nullptr;
    }

    LeafLayouts layouts;

private:
    [[nodiscard]] std::size_t bytes_before_cells(std::uint64_t bits) const noexcept;
    [[nodiscard]] std::size_t block_size(std::uint64_t bits) const noexcept;
    std::optional<Delta> copy_with_bits(Delta from, std::uint64_t bits) noexcept;
    bool change_bits(Delta& delta, std::uint64_t bits) noexcept;
    bool write(Delta delta, const Slot& value) noexcept;
    void* take_block(std::size_t size) noexcept;
    void release_block(Delta delta) noexcept;

    Arena arena_;
    Arena unaligned_arena_;  // for blocks of only leaves, whose size is no multiple of 8
    SlotNodePool nodes_;
    Array<void*> free_blocks_;  // by size in units of 4 bytes, each the head of a list
};

}  // namespace rondo::detail::inline scenes
