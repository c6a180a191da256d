// Where things lie in a save. The codec reads and writes it whole; the store edits it in place.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rondo::mexp::detail {

// The payload begins with an offset for each section, in this order.
enum SavePart : std::uint8_t { map_part, entities_part, pointers_part, undo_part };
inline constexpr std::size_t save_part_count = 4;
inline constexpr std::size_t checksums_at = 8;
inline constexpr std::size_t entity_map_at = 20;

// The entities: a count of islands, their lists' heads, the first free slot, and the records.
inline constexpr std::size_t record_size = 12;
inline constexpr std::size_t previous_link_at = 8;
inline constexpr std::size_t next_link_at = 10;
inline constexpr std::size_t spare_slots = 5;
// A pointer is a signed offset.
inline constexpr std::size_t largest_entity_section = INT16_MAX;

constexpr std::size_t head_at(std::size_t island) { return 2 * island; }
constexpr std::size_t first_free_at(std::size_t islands) { return 2 + (2 * islands); }
constexpr std::size_t record_at(std::size_t islands, std::size_t number) {
    return 4 + (2 * islands) + (record_size * number);
}

// The pointers: a count of islands, their offsets, the player's pointer, and each island's.
constexpr std::size_t player_pointer_at(std::size_t islands) { return 2 + (2 * islands); }

// The undo ring: the offset of the current header, and the slots.
inline constexpr std::size_t unit_size = 6;
inline constexpr std::size_t ring_slots = 400;
constexpr std::size_t slot_at(std::size_t slot) { return 2 + (unit_size * slot); }

// A slot's first byte.
enum class UnitKind : std::uint8_t {
    header,
    move,
    type_change,
    raft_made,
    deletion_details,
    deletion,
    creation,
    raft_split,
};

// A header's second byte.
enum class HeaderKind : std::uint8_t { used_up, turn, player_move };

}  // namespace rondo::mexp::detail
