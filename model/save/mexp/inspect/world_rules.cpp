#include <algorithm>

#include "mexp/codec/payload.h"
#include "mexp/inspect/rules.h"

namespace rondo::mexp::detail {
namespace {

// From the start of the payload: five offsets, a size, a width and a height.
constexpr std::size_t first_tile_at = 14;

bool is_on_map(const World& world, Position at) {
    return at.x < world.width && at.y < world.height;
}

void inspect_island_map(const World& world, std::size_t at, Collector& findings) {
    for (std::size_t i = 0; i < world.island_map.size(); ++i) {
        if (world.island_map[i] <= world.islands.size()) continue;
        const Position tile{static_cast<std::uint8_t>(i % world.width),
                            static_cast<std::uint8_t>(i / world.width)};
        findings.fail("mexp-bad-island", bytes_at(at + i),
                      tile_name(tile) + " is of island " + std::to_string(world.island_map[i]) +
                          ", but the world has " + std::to_string(world.islands.size()));
    }
}

void inspect_starting_entity(const World& world, const Entity& entity, EntityId id, std::size_t at,
                             Collector& findings) {
    inspect_type(entity, at, findings);
    if (entity.id != id) {
        findings.fail(
            "mexp-bad-id", bytes_at(at + 3, 2),
            name_of(id) + " carries the ID " + pair_text(entity.id.island, entity.id.index));
    }
    if (!is_on_map(world, entity.position)) {
        findings.fail("mexp-off-map", bytes_at(at + 1, 2),
                      name_of(id) + " is off the map, on " + tile_name(entity.position));
    }
    const bool speaks = entity.type == EntityType::sign || entity.type == EntityType::snowman;
    if (speaks && entity.string_number() > world.strings.size()) {
        findings.warn("mexp-missing-string", bytes_at(at + 6, 2),
                      name_of(id) + " shows string " + std::to_string(entity.string_number()) +
                          ", but the world has " + std::to_string(world.strings.size()));
    }
}

void inspect_island(const World& world, std::size_t number, std::size_t at, Collector& findings) {
    const Island& island = world.islands[number - 1];
    const std::string name = "island " + std::to_string(number);
    const Position respawn = island.respawn;
    if (!is_on_map(world, respawn)) {
        findings.fail("mexp-off-map", bytes_at(at + 1, 2),
                      name + "'s respawn point is off the map, on " + tile_name(respawn));
    } else if (world.island_map[(std::size_t{respawn.y} * world.width) + respawn.x] != number) {
        findings.warn("mexp-stray-respawn", bytes_at(at + 1, 2),
                      name + "'s respawn point is off the island, on " + tile_name(respawn));
    }
    if (std::max(island.previous, island.next) > world.islands.size()) {
        findings.warn("mexp-missing-neighbour", bytes_at(at + 5, 2),
                      name + "'s previous or next island does not exist");
    }
    for (std::size_t i = 0; i < island.entities.size(); ++i) {
        const EntityId id{static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(i + 1)};
        inspect_starting_entity(world, island.entities[i], id,
                                at + island_header_size + (entity_size * i), findings);
    }
}

}  // namespace

void inspect_type(const Entity& entity, std::size_t at, Collector& findings) {
    const bool is_unknown = entity.type > EntityType::sign;
    if (!is_unknown && (entity.type == EntityType::player) == (entity.id == player_id)) return;
    findings.warn("mexp-odd-type", bytes_at(at),
                  name_of(entity.id) + " has type " +
                      std::to_string(static_cast<int>(entity.type)) +
                      (entity.type == EntityType::player ? ", which is the player's"
                       : is_unknown                      ? ", which the game does not have"
                                                         : ", not 0"));
}

void inspect_world(const World& world, Collector& findings) {
    std::size_t at = payload_offset(world.envelope) + first_tile_at;
    inspect_island_map(world, at, findings);

    // Past the tiles, their checksum and the next size, to the count of islands.
    at += world.island_map.size() + 2 + world.junk.after_sections[0].size() + 2;
    if (world.islands.empty()) {
        findings.fail("mexp-bad-island", bytes_at(at, 2),
                      "the world has no island for the player to start on");
    } else if (world.islands[first_island(world) - 1].first == 0) {
        findings.warn("mexp-no-first-island", bytes_at(at, 2),
                      "no island is flagged as the first, so play starts on island 1");
    }
    at += 2 + (2 * world.islands.size()) + world.junk.before_islands.size();
    for (std::size_t number = 1; number <= world.islands.size(); ++number) {
        inspect_island(world, number, at, findings);
        const Island& island = world.islands[number - 1];
        at += island_header_size + (entity_size * island.entities.size()) + island.junk.size();
    }
}

}  // namespace rondo::mexp::detail
