// A variable's payload, taken apart and put together again. Decoding checks sizes, offsets and
// links; whether the parts agree with each other is left to inspect/.
#pragma once

#include <array>
#include <optional>
#include <variant>
#include <vector>

#include "mexp/codec/save_layout.h"
#include "mexp/codec/section.h"
#include "rondo/mexp/world.h"

namespace rondo::mexp::detail {

// A world.

inline constexpr std::size_t island_header_size = 8;

Result<World> decode_world(const Variable& variable, std::string_view file);
// The error for a World that no file could hold, its size aside.
Result<> check_shape(const World& world);
Result<std::string> encode_world(const World& world);

// Why `page` cannot be that page of a string, or nothing.
std::string_view page_fault(std::string_view page, bool is_first);
// The last island that is flagged as the first, else 1.
std::size_t first_island(const World& world);

// A save and its sections.

struct EntityMap {
    std::uint8_t width = 0;
    std::uint8_t height = 0;
    std::vector<std::uint8_t> owners{};

    [[nodiscard]] bool contains(Position at) const { return at.x < width && at.y < height; }
    [[nodiscard]] std::size_t index(Position at) const {
        return (std::size_t{at.y} * width) + at.x;
    }
};

struct Record {
    Entity entity{};
    std::uint8_t owner = 0;  // the island whose list it is in
    // Lists run by rising rank, and of equals, from the later record to the earlier.
    std::uint16_t rank = 0;
};

struct EntityTable {
    std::size_t islands = 0;
    std::size_t slots = 0;
    std::vector<Record> records{};
    std::string spare{};  // the last bytes of the free slots; zeros fill the rest

    // The record at this offset, if there is one.
    [[nodiscard]] const Record* at(std::size_t offset) const;
};

struct IslandPointers {
    std::uint8_t unused = 0;
    std::vector<std::int16_t> pointers{};
};

struct PointerTable {
    std::int16_t player = 0;
    std::vector<IslandPointers> islands{};

    // Null for an ID that the table has no place for.
    [[nodiscard]] const std::int16_t* find(EntityId id) const;
    [[nodiscard]] std::int16_t* find(EntityId id);
    // The player's, and then all others in file order.
    [[nodiscard]] std::vector<EntityId> ids() const;
};

struct SaveImage {
    std::array<std::uint16_t, 5> checksums{};
    // The game leaves the high byte of the map's size unwritten. Set if it is not the true one.
    std::optional<std::uint8_t> size_junk{};
    EntityMap map{};
    EntityTable entities{};
    PointerTable pointers{};
    std::size_t undo_slot = 0;
    std::string undo_ring = std::string(ring_slots * unit_size, '\0');
};

// The number of the record that begins at `offset`, live or not.
std::optional<std::size_t> record_number(std::size_t islands, std::size_t offset);

Result<EntityMap> decode_entity_map(const Section& in);
Result<EntityTable> decode_entities(const Section& in);
Result<PointerTable> decode_pointers(const Section& in);
Result<SaveImage> decode_save(const Section& in);

std::string encode_entity_map(const EntityMap& map);
// The records fit the slots, and each one's owner is an island.
std::string encode_entities(const EntityTable& table);
std::string encode_pointers(const PointerTable& table);
std::string encode_save(const SaveImage& save);

// What the two indexes hold if they follow from the records alone.
EntityMap implied_map(const SaveImage& save);
PointerTable implied_pointers(const SaveImage& save);

// An error unless the save was made for `world`.
Result<> check_belongs(const SaveImage& save, const Section& in, const World& world);

// What the variable's name says that it holds. For an unknown name, that is its raw bytes.
using Payload =
    std::variant<std::string_view, World, SaveImage, EntityMap, EntityTable, PointerTable>;
Result<Payload> decode_payload(const Variable& variable, std::string_view file);

}  // namespace rondo::mexp::detail
