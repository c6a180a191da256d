#include "storage/delta.h"

#include <algorithm>
#include <cstring>
#include <new>

#include <absl/container/inlined_vector.h>

namespace rondo::detail::inline scenes {
namespace {

constexpr std::uint64_t wide_flag = std::uint64_t{1} << Delta::wide_bit;
constexpr std::size_t words_per_cell = sizeof(Cell) / 8;

std::span<const std::uint64_t> wide_words(Delta delta) noexcept {
    if ((delta.bits & wide_flag) == 0) return {};
    const auto* count = reinterpret_cast<const std::uint64_t*>(delta.cells) - 1;
    return {count - *count, count};
}

std::size_t count_cells(std::uint64_t bits, std::span<const std::uint64_t> wide) noexcept {
    std::size_t count = count_bits(bits & ~wide_flag);
    for (const std::uint64_t word : wide) count += count_bits(word);
    return count;
}

std::size_t header_words(std::size_t wide_count) noexcept {
    return wide_count == 0 ? 0 : wide_count + 1;
}

}  // namespace

Cell* Delta::find_wide(Delta delta, std::uint32_t bit) noexcept {
    const std::span<const std::uint64_t> wide = wide_words(delta);
    const std::size_t word = (bit - wide_bit) / 64;
    const std::uint64_t mask = std::uint64_t{1} << ((bit - wide_bit) % 64);
    if (word >= wide.size() || (wide[word] & mask) == 0) return nullptr;
    return delta.cells + count_cells(delta.bits, wide.first(word)) +
           count_bits(wide[word] & (mask - 1));
}

void unpack_delta(Delta delta, std::vector<BitCell>& out) {
    const Cell* cell = delta.cells;
    const auto take = [&](std::uint64_t word, std::uint32_t first_bit) {
        for (; word != 0; word &= word - 1) {
            out.push_back(
                {first_bit + static_cast<std::uint32_t>(std::countr_zero(word)), *cell++});
        }
    };
    take(delta.bits & ~wide_flag, 0);
    std::uint32_t first_bit = Delta::wide_bit;
    for (const std::uint64_t word : wide_words(delta)) {
        take(word, first_bit);
        first_bit += 64;
    }
}

std::optional<Delta> DeltaStore::pack(std::span<const BitCell> cells) noexcept {
    Delta delta;
    if (cells.empty()) return delta;
    absl::InlinedVector<std::uint64_t, 8> wide;
    for (const BitCell& each : cells) {
        delta.bits |= std::uint64_t{1} << std::min(each.bit, Delta::wide_bit);
        if (each.bit < Delta::wide_bit) continue;
        const std::uint32_t above = each.bit - Delta::wide_bit;
        if (above / 64 >= wide.size()) wide.resize((above / 64) + 1);
        wide[above / 64] |= std::uint64_t{1} << (above % 64);
    }
    const std::size_t header = header_words(wide.size());
    auto* block = static_cast<std::uint64_t*>(
        take_block(header + (count_cells(delta.bits, wide) * words_per_cell)));
    if (block == nullptr) return std::nullopt;
    if (!wide.empty()) *std::copy(wide.begin(), wide.end(), block) = wide.size();
    delta.cells = reinterpret_cast<Cell*>(block + header);
    for (const BitCell& each : cells) new (delta.find(each.bit)) Cell(each.cell);
    return delta;
}

void DeltaStore::release(Delta delta) noexcept {
    if (delta.cells == nullptr) return;
    const std::span<const std::uint64_t> wide = wide_words(delta);
    const std::size_t header = header_words(wide.size());
    const std::size_t words = header + (count_cells(delta.bits, wide) * words_per_cell);
    // Without memory for the list, the block just waits for the arena's end.
    if (words >= free_blocks_.size() && !free_blocks_.resize(words + 1)) return;
    void* block = reinterpret_cast<std::uint64_t*>(delta.cells) - header;
    std::memcpy(block, &free_blocks_[words], sizeof(void*));
    free_blocks_[words] = block;
}

void* DeltaStore::take_block(std::size_t words) noexcept {
    if (words >= free_blocks_.size() || free_blocks_[words] == nullptr) {
        return arena_.allocate(words * 8);
    }
    void* block = free_blocks_[words];
    std::memcpy(&free_blocks_[words], block, sizeof(void*));
    return block;
}

}  // namespace rondo::detail::inline scenes
