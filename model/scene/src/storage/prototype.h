// Making prototypes, and going through the properties of a prototype with a delta over it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "access.h"
#include "hash_tables.h"
#include "storage/arena.h"
#include "storage/slot_tree.h"

namespace rondo::detail::inline scenes {

// Every type has `active` first, and every project makes it its first key.
inline constexpr std::uint32_t active_bit = 0;

// The prototype's slot for that property, or a vacant one.
inline const Slot& slot_of(const Prototype& prototype, Key key) noexcept {
    return prototype.find(PieceAccess::name(key), PieceAccess::number(key));
}

// The value in force on a piece with this prototype and delta. Its form is `missing` if it has
// none.
inline const Cell& effective_cell(const Prototype& prototype, Delta delta, Key key) noexcept {
    return *search_cell(prototype, delta, PieceAccess::name(key), PieceAccess::number(key));
}

// The prototype's hash table, vacant slots included.
inline std::span<const Slot> table_of(const Prototype& prototype) noexcept {
    return {prototype.table, std::size_t{prototype.mask} + 1};
}

// Calls `visit` with a slot for each value that the delta holds.
template <class Visit>
void for_each_override(const Prototype& prototype, Delta delta, const Visit& visit) {
    for (const Slot& slot : table_of(prototype)) {
        const Cell* own = slot.name != nullptr ? delta.cell_of(slot.bit) : nullptr;
        if (own != nullptr) visit(Slot{slot.name, slot.bit, slot.key, *own});
    }
    for_each_slot(delta.tree(), visit);
}

// Calls `visit` with a slot for each property of a piece, which holds the value in force.
template <class Visit>
void for_each_property(const Prototype& prototype, Delta delta, const Visit& visit) {
    const auto visit_unless_overridden = [&](const Slot& slot) {
        if (slot.cell.form == Cell::Form::missing) return;
        if (delta.find(slot.bit, slot.name, slot.key) == nullptr) visit(slot);
    };
    for (const Slot& slot : table_of(prototype)) visit_unless_overridden(slot);
    for_each_slot(prototype.tree, visit_unless_overridden);
    for_each_override(prototype, delta, visit);
}

// Whatever returns null or false has run out of memory.
class PrototypeStore {
public:
    explicit PrototypeStore(const Allocator& allocator) noexcept
        : arena_(allocator), nodes_(arena_) {}

    // An empty prototype with room for `capacity` properties.
    Prototype* make(const PieceType* declared, std::string_view type, std::size_t capacity);
    // Gives a new property the next bit. The prototype must have been made with room for it.
    [[nodiscard]] bool add(Prototype& prototype, Key key, const Cell& value) noexcept;
    // A prototype like `base`, with the delta's values for its own.
    const Prototype* bake(const Prototype& base, Delta delta);
    // Finds a bit for a property that `prototype` lacks. Prototypes are shared, so `prototype` is
    // replaced by an extension, which has the same bits and more. Once all bits are taken the
    // property gets no slot, and each piece keeps it in its delta's tree.
    [[nodiscard]] bool extend(const Prototype*& prototype, Key key);

    [[nodiscard]] std::uint64_t slots_made() const noexcept {
        return table_slots_made_ + nodes_.nodes_made();
    }

private:
    bool give_room(Prototype& prototype, std::size_t capacity);
    bool put(Prototype& prototype, const Slot& slot) noexcept;

    Arena arena_;
    SlotNodePool nodes_;
    // For a shared prototype, its extension. For an extension, itself.
    HashMap<const Prototype*, Prototype*> extensions_;
    std::uint64_t table_slots_made_ = 0;
};

}  // namespace rondo::detail::inline scenes
