// Names for the slots of a bank, read from RON:
//
//     (
//         slot_count: 4096,
//         slots: [
//             (name: "gold"),
//             (name: "hearts", was: "health"),
//             (name: "chest_opened", at: 100, count: 128, slots: [(name: "cave_chest", at: 3)]),
//         ],
//     )
//
// An entry without `at` follows the one before it. Adding entries at the end of the list, or naming
// slots inside a range, keeps old saves valid. Any other change needs migrate().
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

inline constexpr std::uint32_t default_slot_count = 4096;
inline constexpr std::uint32_t max_slot_count = std::uint32_t{1} << 24;

// A position in a bank: a value of the game's own enum, or an integer.
struct Slot {
    std::uint32_t index = UINT32_MAX;  // as it starts, in no bank

    constexpr Slot() noexcept = default;
    template <class Key>
        requires(std::is_enum_v<Key> || std::is_integral_v<Key>)
    constexpr Slot(Key key) noexcept {
        const auto wide = static_cast<std::uint64_t>(key);
        if (wide < UINT32_MAX) index = static_cast<std::uint32_t>(wide);
    }
};

// `count` slots in a row, from `first` on.
struct SlotRange {
    Slot first{};
    std::uint32_t count = 0;

    // The slot at `offset` from the range's start. Past the range's end it gives a slot that is in
    // no bank, never a neighbour.
    [[nodiscard]] constexpr Slot operator[](Slot offset) const noexcept {
        return offset.index < count ? Slot(std::uint64_t{first.index} + offset.index) : Slot();
    }
};

// The names of a bank's slots and ranges.
class RONDO_API SlotLayout {
public:
    // One named slot or range.
    struct Entry {
        std::string name{};
        std::string was{};  // its name before, or nothing
        SlotRange range{};
        bool is_inside_range = false;
    };

    // The default number of slots, none of them named.
    SlotLayout() noexcept = default;
    // Reads a layout such as the one at the top of this header. An unknown field, a repeated name
    // and an overlap are errors.
    static Result<SlotLayout> from_ron(const Value& root);

    // The number of slots in a bank with this layout.
    [[nodiscard]] std::uint32_t slot_count() const noexcept { return slot_count_; }
    // Every entry in file order, so a range comes before the names inside it.
    [[nodiscard]] std::span<const Entry> entries() const noexcept { return entries_; }
    // The entry with this name, or null.
    [[nodiscard]] const Entry* find(std::string_view name) const noexcept;
    // The range with this name, or an empty range. For a single slot, use its `first`.
    [[nodiscard]] SlotRange operator[](std::string_view name) const noexcept;

    // A hash of the names, positions and sizes of the entries that are not inside a range.
    [[nodiscard]] std::uint64_t hash() const noexcept;
    // Whether `hash` is this layout's hash(), or was before entries were added at its end.
    [[nodiscard]] bool has_had_hash(std::uint64_t hash) const noexcept;

private:
    std::uint32_t slot_count_ = default_slot_count;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> by_name_;
    std::vector<std::uint64_t> hashes_;  // of the first entry, of the first two, ...
};

}  // namespace rondo
