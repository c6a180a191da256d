// A game's whole progress as a flat array of 32-bit integers. To put it on disk, see
// rondo/save_file.h.
//
//     enum class Var { gold, hearts, chests = 100 };
//     constexpr rondo::SlotRange chests{Var::chests, 4};  // 128 flags
//
//     rondo::Result<rondo::SlotBank> bank = rondo::SlotBank::create();
//     bank->set(Var::gold, bank->get(Var::gold) + 10);
//     bank->set_flag(chests, 77, true);
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/detail/array.h"
#include "rondo/export.h"
#include "rondo/save_format.h"
#include "rondo/slot_layout.h"

namespace rondo {

// An array of integers, called slots. A slot outside the bank reads as 0, and setting it returns
// false and changes nothing.
class RONDO_API SlotBank {
public:
    // A bank of no slots.
    SlotBank() noexcept = default;
    // A bank without a layout, in which every slot is 0.
    static Result<SlotBank> create(std::uint32_t slot_count = default_slot_count,
                                   const Allocator& allocator = {});
    // A bank with the layout's size and hash, in which every slot is 0.
    static Result<SlotBank> create(const SlotLayout& layout, const Allocator& allocator = {});

    // The slot's value, or 0 if it is outside the bank.
    [[nodiscard]] std::int32_t get(Slot slot) const noexcept {
        return slot.index < size() ? values_[slot.index] : 0;
    }
    // Sets the slot's value. False if it is outside the bank.
    bool set(Slot slot, std::int32_t value) noexcept {
        if (slot.index < size()) values_[slot.index] = value;
        return slot.index < size();
    }

    // Whether the flag with this number is on. Each slot of `range` holds 32 flags, from its lowest
    // bit. The number may be an enum. A flag outside the range or the bank is off.
    [[nodiscard]] bool flag(SlotRange range, Slot flag) const noexcept;
    // Turns on or off what flag() reads. False if the flag is outside the range or the bank.
    bool set_flag(SlotRange range, Slot flag, bool on) noexcept;
    // The number of flags in `range` that are on.
    [[nodiscard]] std::uint32_t count_flags(SlotRange range) const noexcept;

    // The values of every slot, or of those slots of `range` that are in the bank.
    [[nodiscard]] std::span<std::int32_t> values(SlotRange range = {0, UINT32_MAX}) noexcept;
    // The values of every slot, or of those slots of `range` that are in the bank, to read.
    [[nodiscard]] std::span<const std::int32_t> values(SlotRange range = {
                                                           0, UINT32_MAX}) const noexcept;
    // The number of slots.
    [[nodiscard]] std::uint32_t size() const noexcept {
        return static_cast<std::uint32_t>(values_.size());
    }

    // The SlotLayout::hash() of the bank's layout, or 0 if it was made without one.
    [[nodiscard]] std::uint64_t layout_hash() const noexcept { return layout_hash_; }
    // Whether the bank has the layout's size, and was made with this layout, with an earlier form
    // of it that needs no migration, or with none.
    [[nodiscard]] bool fits(const SlotLayout& layout) const noexcept;
    // Gives a loaded bank the layout's present hash. Fails with `layout-mismatch` unless the bank
    // fits() the layout.
    Result<> use_layout(const SlotLayout& layout);

    // The bank as a save file.
    Result<Buffer> to_bytes(std::uint32_t game_version = 0) const;
    // Reads what to_bytes() wrote.
    static Result<SlotBank> from_bytes(std::string_view bytes, const SaveOptions& options = {});

    // The allocator that holds the slots.
    [[nodiscard]] const Allocator& allocator() const noexcept { return values_.allocator(); }

private:
    detail::Array<std::int32_t> values_;
    std::uint64_t layout_hash_ = 0;
};

// What migrate() gives.
struct SlotMigration {
    SlotBank bank{};
    // A `slot-dropped` warning for each name, and one for all unnamed slots, that held something
    // other than 0 for which the new layout has no place.
    std::vector<Diagnostic> warnings{};
};

// A bank for `to`, with each value under the name that it had in `from`, or the name whose `was`
// that is. A range keeps as many of its first slots as fit.
RONDO_API Result<SlotMigration> migrate(const SlotBank& bank, const SlotLayout& from,
                                        const SlotLayout& to);

}  // namespace rondo
