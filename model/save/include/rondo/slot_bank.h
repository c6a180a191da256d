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

// What lies outside the bank reads as 0, and setting it returns false and changes nothing.
class RONDO_API SlotBank {
public:
    // A bank of no slots.
    SlotBank() noexcept = default;
    // Every slot is 0.
    static Result<SlotBank> create(std::uint32_t slot_count = default_slot_count,
                                   const Allocator& allocator = {});
    static Result<SlotBank> create(const SlotLayout& layout, const Allocator& allocator = {});

    [[nodiscard]] std::int32_t get(Slot slot) const noexcept {
        return slot.index < size() ? values_[slot.index] : 0;
    }
    bool set(Slot slot, std::int32_t value) noexcept {
        if (slot.index < size()) values_[slot.index] = value;
        return slot.index < size();
    }

    // Each slot of a range holds 32 flags, from its lowest bit. `flag` may be an enum too.
    [[nodiscard]] bool flag(SlotRange range, Slot flag) const noexcept;
    bool set_flag(SlotRange range, Slot flag, bool on) noexcept;
    [[nodiscard]] std::uint32_t count_flags(SlotRange range) const noexcept;

    // For walking. Without an argument, every slot; else those of the range that are in the bank.
    [[nodiscard]] std::span<std::int32_t> values(SlotRange range = {0, UINT32_MAX}) noexcept;
    [[nodiscard]] std::span<const std::int32_t> values(SlotRange range = {
                                                           0, UINT32_MAX}) const noexcept;
    [[nodiscard]] std::uint32_t size() const noexcept {
        return static_cast<std::uint32_t>(values_.size());
    }

    // 0 if it was made without a layout.
    [[nodiscard]] std::uint64_t layout_hash() const noexcept { return layout_hash_; }
    // Whether it has the layout's size, and was made with this layout, an earlier form of it that
    // needs no migration, or none.
    [[nodiscard]] bool fits(const SlotLayout& layout) const noexcept;
    // Call it after loading. It fails with `layout-mismatch` unless the bank fits, and else gives
    // the bank the layout's present hash.
    Result<> use_layout(const SlotLayout& layout);

    Result<Buffer> to_bytes(std::uint32_t game_version = 0) const;
    static Result<SlotBank> from_bytes(std::string_view bytes, const SaveOptions& options = {});

    [[nodiscard]] const Allocator& allocator() const noexcept { return values_.allocator(); }

private:
    detail::Array<std::int32_t> values_;
    std::uint64_t layout_hash_ = 0;
};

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
