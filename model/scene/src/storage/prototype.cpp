#include "storage/prototype.h"

#include <algorithm>
#include <memory>

#include "storage/cell.h"
#include "storage/piece_type.h"

namespace rondo::detail::inline scenes {
namespace {

// Pieces stop joining an extension at this many unknown properties. Otherwise a level whose pieces
// each have their own would need bitmaps as wide as the level is long.
constexpr std::uint32_t crowded_extension = 256;

}  // namespace

// Moves the slots to a new table, which is at most three quarters full at `capacity`.
bool PrototypeStore::give_room(Prototype& prototype, std::size_t capacity) {
    const std::size_t count = std::bit_ceil(capacity + (capacity / 3) + 1);
    if (count > SIZE_MAX / 2 / sizeof(Slot)) return false;
    auto* slots = static_cast<Slot*>(arena_.allocate(count * sizeof(Slot)));
    if (slots == nullptr) return false;
    std::uninitialized_fill_n(slots, count, Slot());
    slots_made_ += count;
    const Prototype old = prototype;
    prototype.table = slots;
    prototype.mask = static_cast<std::uint32_t>(count - 1);
    if (old.table == nullptr) return true;
    for (const Slot& slot : slots_of(old)) {
        if (slot.name != nullptr) prototype.find(slot.name, slot.key) = slot;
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

Slot& PrototypeStore::add(Prototype& prototype, Key key) noexcept {
    Slot& slot = slot_of(prototype, key);
    slot = {PieceAccess::name(key), prototype.size++, PieceAccess::number(key)};
    return slot;
}

const Prototype* PrototypeStore::bake(const Prototype& base, Delta delta) {
    const auto has_value = [&](const Slot& slot) {
        return effective_cell(slot, delta).form != Cell::Form::missing;
    };
    const std::span<const Slot> slots = slots_of(base);
    const auto count = std::count_if(slots.begin(), slots.end(), has_value);
    Prototype* baked = make(base.declared, base.type, static_cast<std::size_t>(count));
    if (baked == nullptr) return nullptr;
    const auto declared = static_cast<std::uint32_t>(base.declared->properties.size());
    baked->size = declared;
    for (const Slot& slot : slots) {
        if (!has_value(slot)) continue;
        const std::uint32_t bit = slot.bit < declared ? slot.bit : baked->size++;
        baked->find(slot.name, slot.key) = {slot.name, bit, slot.key, effective_cell(slot, delta)};
    }
    return baked;
}

const Slot* PrototypeStore::extend(const Prototype*& prototype, Key key) {
    Prototype* extension = extensions_[prototype];
    if (extension == nullptr || extension->size >= prototype->size + crowded_extension) {
        extension = make(nullptr, {}, 0);
        if (extension == nullptr) return nullptr;
        *extension = *prototype;
        if (!give_room(*extension, extension->size + 1)) return nullptr;
        extensions_[prototype] = extension;
        extensions_[extension] = extension;
    }
    if (slot_of(*extension, key).name == nullptr) {
        const bool is_full =
            (extension->size + std::size_t{1}) * 4 > slots_of(*extension).size() * 3;
        if (is_full && !give_room(*extension, extension->size + 1)) return nullptr;
        add(*extension, key);
    }
    prototype = extension;
    return &slot_of(*extension, key);
}

}  // namespace rondo::detail::inline scenes
