#include "storage/prototype.h"

#include <algorithm>
#include <memory>

#include "storage/piece_type.h"

namespace rondo::detail::inline scenes {

// Moves the slots to a new table, which is at most three quarters full at `capacity`.
bool PrototypeStore::give_room(Prototype& prototype, std::size_t capacity) {
    capacity = std::min<std::size_t>(capacity, Delta::bit_count);
    const std::size_t count = std::bit_ceil(capacity + (capacity / 3) + 1);
    auto* slots = static_cast<Slot*>(arena_.allocate(count * sizeof(Slot)));
    if (slots == nullptr) return false;
    std::uninitialized_fill_n(slots, count, Slot());
    table_slots_made_ += count;
    const Prototype old = prototype;
    prototype.table = slots;
    prototype.mask = static_cast<std::uint32_t>(count - 1);
    if (old.table == nullptr) return true;
    for (const Slot& slot : table_of(old)) {
        if (slot.name != nullptr) prototype.probe(slot.name, slot.key) = slot;
    }
    return true;
}

Prototype* PrototypeStore::make(const PieceType* declared, std::string_view type,
                                std::size_t capacity) {
    void* block = arena_.allocate((sizeof(Prototype) + 7) / 8 * 8);
    if (block == nullptr) return nullptr;
    auto* prototype = new (block) Prototype{.declared = declared, .type = type};
    return give_room(*prototype, capacity) ? prototype : nullptr;
}

bool PrototypeStore::put(Prototype& prototype, const Slot& slot) noexcept {
    if (slot.bit >= Delta::bit_count) return nodes_.put(prototype.tree, slot);
    prototype.probe(slot.name, slot.key) = slot;
    return true;
}

bool PrototypeStore::add(Prototype& prototype, Key key, const Cell& value) noexcept {
    return put(prototype,
               {PieceAccess::name(key), prototype.size++, PieceAccess::number(key), value});
}

// The table is made anew, without the slots that an extension has only for other pieces. The tree
// is shared, so a variant costs what it changes however many properties its base has.
const Prototype* PrototypeStore::bake(const Prototype& base, Delta delta) {
    const auto value_in = [&](const Slot& slot) -> const Cell& {
        const Cell* own = slot.name != nullptr ? delta.cell_of(slot.bit) : nullptr;
        return own != nullptr ? *own : slot.cell;
    };
    const auto has_value = [&](const Slot& slot) {
        return value_in(slot).form != Cell::Form::missing;
    };
    const std::span<const Slot> table = table_of(base);
    auto count = static_cast<std::size_t>(std::count_if(table.begin(), table.end(), has_value));
    for_each_slot(delta.tree(), [&](const Slot&) { ++count; });
    Prototype* baked = make(base.declared, base.type, count);
    if (baked == nullptr) return nullptr;

    const auto declared = static_cast<std::uint32_t>(base.declared->properties.size());
    baked->size = declared;
    for (const Slot& slot : table) {
        if (!has_value(slot)) continue;
        const std::uint32_t bit = slot.bit < declared ? slot.bit : baked->size++;
        baked->probe(slot.name, slot.key) = {slot.name, bit, slot.key, value_in(slot)};
    }
    baked->tree = base.tree;
    bool has_memory = true;
    for_each_slot(delta.tree(), [&](Slot slot) {
        if (slot.bit == no_index) slot.bit = baked->size++;
        has_memory = has_memory && put(*baked, slot);
    });
    return has_memory ? baked : nullptr;
}

// A piece moves to the extension even if that is full. Left on a prototype with free bits, it could
// later get a bit for a property that is already in its delta's tree.
bool PrototypeStore::extend(const Prototype*& prototype, Key key) {
    if (prototype->size >= Delta::bit_count) return true;
    Prototype* extension = extensions_[prototype];
    if (extension == nullptr) {
        extension = make(nullptr, {}, 0);
        if (extension == nullptr) return false;
        *extension = *prototype;
        if (!give_room(*extension, extension->size + 1)) return false;
        extensions_[extension] = extension;
        extensions_[prototype] = extension;
    }
    if (extension->size < Delta::bit_count && slot_of(*extension, key).name == nullptr) {
        const bool needs_room =
            (extension->size + std::size_t{1}) * 4 > table_of(*extension).size() * 3;
        if (needs_room && !give_room(*extension, extension->size + 1)) return false;
        if (!add(*extension, key, {})) return false;
    }
    prototype = extension;
    return true;
}

}  // namespace rondo::detail::inline scenes
