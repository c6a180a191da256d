#include "rondo/slot_bank.h"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "header.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/to_buffer.h"
#include "slots/bank_format.h"

namespace rondo {
namespace {

constexpr std::uint32_t flags_in_slot = 32;
constexpr std::size_t bank_fields_size = 12;  // the layout's hash and the slot count

template <class T>
std::span<T> slots_within(std::span<T> all, SlotRange range) {
    const std::size_t first = std::min<std::size_t>(range.first.index, all.size());
    return all.subspan(first, std::min<std::size_t>(range.count, all.size() - first));
}

}  // namespace

Result<SlotBank> SlotBank::create(std::uint32_t slot_count, const Allocator& allocator) RONDO_TRY {
    if (slot_count > max_slot_count) {
        return Diagnostic{"too-large",
                          "a bank has at most " + std::to_string(max_slot_count) + " slots"};
    }
    SlotBank bank;
    bank.values_ = detail::Array<std::int32_t>(allocator);
    if (!bank.values_.resize(slot_count)) return out_of_memory();
    return bank;
}
RONDO_OR_OUT_OF_MEMORY

Result<SlotBank> SlotBank::create(const SlotLayout& layout, const Allocator& allocator) RONDO_TRY {
    Result<SlotBank> bank = create(layout.slot_count(), allocator);
    if (bank) bank->layout_hash_ = layout.hash();
    return bank;
}
RONDO_OR_OUT_OF_MEMORY

bool SlotBank::flag(SlotRange range, Slot flag) const noexcept {
    const auto bits = static_cast<std::uint32_t>(get(range[flag.index / flags_in_slot]));
    return (bits >> flag.index % flags_in_slot & 1) != 0;
}

bool SlotBank::set_flag(SlotRange range, Slot flag, bool on) noexcept {
    const Slot slot = range[flag.index / flags_in_slot];
    const auto bits = static_cast<std::uint32_t>(get(slot));
    const std::uint32_t mask = 1U << flag.index % flags_in_slot;
    return set(slot, static_cast<std::int32_t>(on ? bits | mask : bits & ~mask));
}

std::uint32_t SlotBank::count_flags(SlotRange range) const noexcept {
    int count = 0;
    for (const std::int32_t bits : values(range)) {
        count += std::popcount(static_cast<std::uint32_t>(bits));
    }
    return static_cast<std::uint32_t>(count);
}

std::span<std::int32_t> SlotBank::values(SlotRange range) noexcept {
    return slots_within(std::span(values_.data(), values_.size()), range);
}

std::span<const std::int32_t> SlotBank::values(SlotRange range) const noexcept {
    return slots_within(std::span(values_.data(), values_.size()), range);
}

bool SlotBank::fits(const SlotLayout& layout) const noexcept {
    return size() == layout.slot_count() &&
           (layout_hash_ == 0 || layout.has_had_hash(layout_hash_));
}

Result<> SlotBank::use_layout(const SlotLayout& layout) RONDO_TRY {
    if (!fits(layout)) {
        return Diagnostic{"layout-mismatch", size() == layout.slot_count()
                                                 ? "the bank was saved with another layout"
                                                 : "the bank has " + std::to_string(size()) +
                                                       " slots, and the layout has " +
                                                       std::to_string(layout.slot_count())};
    }
    layout_hash_ = layout.hash();
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<Buffer> detail::encode_slot_bank(std::span<const std::int32_t> values,
                                        std::uint64_t layout_hash, std::uint32_t game_version,
                                        const Allocator& allocator) {
    Result<Array<char>> save = allocate_save(bank_fields_size + values.size_bytes(), allocator);
    if (!save) return save.error();
    char* out = store_le<std::uint64_t>(body_of(*save), layout_hash);
    out = store_le<std::uint32_t>(out, static_cast<std::uint32_t>(values.size()));
    for (const std::int32_t value : values) out = store_le<std::int32_t>(out, value);
    seal(*save, {SaveFormat::slot_bank, game_version});
    return to_buffer(std::move(*save));
}

Result<Buffer> SlotBank::to_bytes(std::uint32_t game_version) const RONDO_TRY {
    return detail::encode_slot_bank(values(), layout_hash_, game_version, allocator());
}
RONDO_OR_OUT_OF_MEMORY

Result<SlotBank> SlotBank::from_bytes(std::string_view bytes,
                                      const SaveOptions& options) RONDO_TRY {
    Result<detail::ByteCursor> body = detail::open_body(bytes, SaveFormat::slot_bank, options);
    if (!body) return body.error();
    const auto layout_hash = body->read<std::uint64_t>();
    const std::size_t count_offset = body->offset();
    const auto count = body->read<std::uint32_t>();
    if (body->overran() || count > max_slot_count || body->left() != count * sizeof(std::int32_t)) {
        return detail::damage(
            "a count of " + std::to_string(count) + " slots does not fit the file", options,
            count_offset, 4);
    }
    Result<SlotBank> bank = create(count, options.allocator);
    if (!bank) return bank;
    bank->layout_hash_ = layout_hash;
    for (std::int32_t& value : bank->values_) value = body->read<std::int32_t>();
    return bank;
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
