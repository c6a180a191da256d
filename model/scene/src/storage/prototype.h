// Making prototypes. Every function that returns null has run out of memory.
#pragma once

#include <cstdint>
#include <string_view>

#include <absl/container/flat_hash_map.h>

#include "access.h"
#include "storage/arena.h"

namespace rondo::detail::inline scenes {

// Every type has `active` first, and every project makes it its first key.
inline constexpr std::uint32_t active_bit = 0;

inline Slot& slot_of(const Prototype& prototype, Key key) noexcept {
    return prototype.find(PieceAccess::name(key), PieceAccess::number(key));
}

inline std::span<const Slot> slots_of(const Prototype& prototype) noexcept {
    return {prototype.table, std::size_t{prototype.mask} + 1};
}

class PrototypeStore {
public:
    explicit PrototypeStore(const Allocator& allocator) noexcept : arena_(allocator) {}

    // An empty one with room for `capacity` properties.
    Prototype* make(const PieceType* declared, std::string_view type, std::size_t capacity);
    // Gives the property the next bit. There must be room.
    static Slot& add(Prototype& prototype, Key key) noexcept;
    // `base` with the delta's values for its own.
    const Prototype* bake(const Prototype& base, Delta delta);
    // The slot for a property that `prototype` lacks. That may be shared, so it is replaced by one
    // of this store's which has the same bits and more.
    const Slot* extend(const Prototype*& prototype, Key key);

    [[nodiscard]] std::uint64_t slots_made() const noexcept { return slots_made_; }

private:
    bool give_room(Prototype& prototype, std::size_t capacity);

    Arena arena_;
    // For a shared prototype, its current extension. For an extension, itself.
    absl::flat_hash_map<const Prototype*, Prototype*> extensions_;
    std::uint64_t slots_made_ = 0;
};

}  // namespace rondo::detail::inline scenes
