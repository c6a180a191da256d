#include "storage/delta.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

#include "rondo/detail/inlining.h"

namespace rondo::detail::inline scenes {
namespace {

std::uint64_t flag_of(const Slot& slot) noexcept {
    return std::uint64_t{1} << std::min(slot.bit, Delta::bit_count);
}

constexpr std::uint64_t all_but_layout = (std::uint64_t{1} << Delta::layout_shift) - 1;

}  // namespace

// Cells and the tree's link need alignment, and a free block needs room for a pointer.
std::size_t DeltaStore::bytes_before_cells(std::uint64_t bits) const noexcept {
    const std::size_t link = (bits & Delta::tree_flag) != 0 ? 8 : 0;
    const std::size_t leaves = layouts.bytes_of(Delta{bits}.layout());
    return (bits & all_but_layout) != 0 ? link + ((leaves + 7) / 8 * 8)
                                        : std::max<std::size_t>(leaves, 8);
}

// A block has room for 1, 2, 3, 4, 6, 8, 12, 16... cells. With every size, pieces that all grow
// together would leave a free block of each size behind.
std::size_t DeltaStore::block_size(std::uint64_t bits) const noexcept {
    std::size_t cells = count_bits(Delta{bits}.cell_bits());
    if (cells > 4) cells = ((cells - 1) | ((std::bit_floor(cells - 1) / 2) - 1)) + 1;
    return bytes_before_cells(bits) + (cells * sizeof(Cell));
}

std::optional<Delta> DeltaStore::pack(std::span<const Slot> values) noexcept {
    std::uint64_t bits = 0;
    for (const Slot& value : values) bits |= flag_of(value);
    const std::optional<Delta> delta = copy_with_bits({}, bits);
    for (const Slot& value : values) {
        if (!delta || !write(*delta, value)) return std::nullopt;
    }
    return delta;
}

std::optional<Delta> DeltaStore::copy(Delta other) noexcept {
    return copy_with_bits(other, other.bits);
}

bool DeltaStore::put(Delta& delta, const Slot& value) noexcept {
    const std::uint64_t bits = delta.bits | flag_of(value);
    return (bits == delta.bits || change_bits(delta, bits)) && write(delta, value);
}

bool DeltaStore::erase(Delta& delta, const Slot& value) noexcept {
    if (value.bit < Delta::bit_count) return change_bits(delta, delta.bits & ~flag_of(value));
    nodes_.erase(delta.tree_link(), value);
    return true;
}

void DeltaStore::release(Delta delta) noexcept {
    nodes_.release(delta.tree());
    release_block(delta);
}

RONDO_FLATTEN bool DeltaStore::change_layout(Delta& delta, std::uint32_t layout) noexcept {
    return layout == delta.layout() ||
           change_bits(delta, (delta.bits & all_but_layout) |
                                  (std::uint64_t{layout} << Delta::layout_shift));
}

// The cells and leaves that `from` lacks are left for the caller.
std::optional<Delta> DeltaStore::copy_with_bits(Delta from, std::uint64_t bits) noexcept {
    if (bits == 0) return Delta();
    auto* block = static_cast<char*>(take_block(block_size(bits)));
    if (block == nullptr) return std::nullopt;
    const Delta delta{bits, reinterpret_cast<Cell*>(block + bytes_before_cells(bits))};
    if ((bits & Delta::tree_flag) != 0) new (delta.leaves()) SlotNode*(from.tree());
    for (std::uint64_t left = from.cell_bits() & bits; left != 0; left &= left - 1) {
        const auto bit = static_cast<std::uint32_t>(std::countr_zero(left));
        new (delta.cell_of(bit)) Cell(*from.cell_of(bit));
    }
    for (const Leaf& old : layouts.leaves_of(from.layout())) {
        const Leaf* leaf = find_leaf(delta, *old.path);
        if (leaf != nullptr && leaf->form == old.form) {
            std::memcpy(leaf->in(delta), old.in(from), old.size);
        }
    }
    return delta;
}

bool DeltaStore::change_bits(Delta& delta, std::uint64_t bits) noexcept {
    const std::optional<Delta> changed = copy_with_bits(delta, bits);
    if (!changed) return false;
    release_block(delta);
    // Copied as a whole, it would wait for the two halves that were just stored.
    delta.bits = changed->bits;
    delta.cells = changed->cells;
    return true;
}

bool DeltaStore::write(Delta delta, const Slot& value) noexcept {
    if (value.bit >= Delta::bit_count) return nodes_.put(delta.tree_link(), value);
    new (delta.cell_of(value.bit)) Cell(value.cell);
    return true;
}

void* DeltaStore::take_block(std::size_t size) noexcept {
    if (size / 4 >= free_blocks_.size() || free_blocks_[size / 4] == nullptr) {
        return (size % 8 == 0 ? arena_ : unaligned_arena_).allocate(size);
    }
    void* block = free_blocks_[size / 4];
    std::memcpy(&free_blocks_[size / 4], block, sizeof(void*));
    return block;
}

void DeltaStore::release_block(Delta delta) noexcept {
    if (delta.cells == nullptr) return;
    const std::size_t units = block_size(delta.bits) / 4;
    // Without memory for the list, the block just waits for the arena's end.
    if (units >= free_blocks_.size() && !free_blocks_.resize(units + 1)) return;
    void* block = reinterpret_cast<char*>(delta.cells) - bytes_before_cells(delta.bits);
    std::memcpy(block, &free_blocks_[units], sizeof(void*));
    free_blocks_[units] = block;
}

}  // namespace rondo::detail::inline scenes
