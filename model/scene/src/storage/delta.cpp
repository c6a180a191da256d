#include "storage/delta.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace rondo::detail::inline scenes {
namespace {

std::uint64_t flag_of(const Slot& slot) noexcept {
    return std::uint64_t{1} << std::min(slot.bit, Delta::bit_count);
}

std::size_t words_before_cells(std::uint64_t bits) noexcept { return bits >> Delta::bit_count; }

// A block has room for 1, 2, 3, 4, 6, 8, 12, 16... cells. With every size, pieces that all grow
// together would leave a free block of each size behind.
std::size_t block_words(std::uint64_t bits) noexcept {
    std::size_t cells = count_bits(bits & ~Delta::tree_flag);
    if (cells > 4) cells = ((cells - 1) | ((std::bit_floor(cells - 1) / 2) - 1)) + 1;
    return words_before_cells(bits) + (cells * sizeof(Cell) / 8);
}

}  // namespace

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

// The cells of the bits that `from` lacks are left for write().
std::optional<Delta> DeltaStore::copy_with_bits(Delta from, std::uint64_t bits) noexcept {
    if (bits == 0) return Delta();
    auto* block = static_cast<std::uint64_t*>(take_block(block_words(bits)));
    if (block == nullptr) return std::nullopt;
    const Delta delta{bits, reinterpret_cast<Cell*>(block + words_before_cells(bits))};
    if ((bits & Delta::tree_flag) != 0) new (block) SlotNode*(from.tree());
    for (std::uint64_t left = from.bits & bits & ~Delta::tree_flag; left != 0; left &= left - 1) {
        const auto bit = static_cast<std::uint32_t>(std::countr_zero(left));
        new (delta.cell_of(bit)) Cell(*from.cell_of(bit));
    }
    return delta;
}

bool DeltaStore::change_bits(Delta& delta, std::uint64_t bits) noexcept {
    const std::optional<Delta> changed = copy_with_bits(delta, bits);
    if (changed) release_block(std::exchange(delta, *changed));
    return changed.has_value();
}

bool DeltaStore::write(Delta delta, const Slot& value) noexcept {
    if (value.bit >= Delta::bit_count) return nodes_.put(delta.tree_link(), value);
    new (delta.cell_of(value.bit)) Cell(value.cell);
    return true;
}

void* DeltaStore::take_block(std::size_t words) noexcept {
    if (words >= free_blocks_.size() || free_blocks_[words] == nullptr) {
        return arena_.allocate(words * 8);
    }
    void* block = free_blocks_[words];
    std::memcpy(&free_blocks_[words], block, sizeof(void*));
    return block;
}

void DeltaStore::release_block(Delta delta) noexcept {
    if (delta.cells == nullptr) return;
    const std::size_t words = block_words(delta.bits);
    // Without memory for the list, the block just waits for the arena's end.
    if (words >= free_blocks_.size() && !free_blocks_.resize(words + 1)) return;
    void* block = reinterpret_cast<std::uint64_t*>(delta.cells) - words_before_cells(delta.bits);
    std::memcpy(block, &free_blocks_[words], sizeof(void*));
    free_blocks_[words] = block;
}

}  // namespace rondo::detail::inline scenes
