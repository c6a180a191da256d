#include <cstdlib>
#include <set>

#include "mexp/inspect/rules.h"

namespace rondo::mexp::detail {
namespace {

Section section_of(const Section& save, SavePart part) {
    return save.part(save.u16(2 * std::size_t{part}), std::string_view::npos);
}

// In the file.
std::size_t place_of_pointer(const Section& pointers, EntityId id) {
    if (id == player_id) return pointers.base + player_pointer_at(pointers.u16(0));
    return pointers.base + pointers.u16(2 * std::size_t{id.island}) + (2 * std::size_t{id.index});
}

void inspect_owners(const SaveImage& save, const Section& in, Collector& findings) {
    const EntityMap& map = save.map;
    const std::size_t tiles_at = section_of(in, map_part).base + 2;
    std::vector<bool> is_justified(map.owners.size());
    for (const auto& [entity, owner, rank] : save.entities.records) {
        if (!map.contains(entity.position)) continue;
        const std::size_t tile = map.index(entity.position);
        if (map.owners[tile] == owner) is_justified[tile] = true;
    }
    for (const auto& [entity, owner, rank] : save.entities.records) {
        if (!map.contains(entity.position)) continue;
        const std::size_t tile = map.index(entity.position);
        if (map.owners[tile] == owner) continue;
        const std::string facts =
            name_of(entity.id) + " is in island " + std::to_string(owner) + "'s list, but ";
        const std::string name = tile_name(entity.position);
        if (is_justified[tile]) {
            findings.warn("mexp-shared-tile", bytes_at(tiles_at + tile),
                          facts + "shares " + name + " with entities of island " +
                              std::to_string(map.owners[tile]));
        } else if (map.owners[tile] == 0) {
            findings.fail("mexp-bad-owner", bytes_at(tiles_at + tile),
                          facts + "its " + name + " has no owner");
        }
    }
    for (std::size_t tile = 0; tile < map.owners.size(); ++tile) {
        if (map.owners[tile] == 0 || is_justified[tile]) continue;
        const Position at{static_cast<std::uint8_t>(tile % map.width),
                          static_cast<std::uint8_t>(tile / map.width)};
        findings.fail("mexp-bad-owner", bytes_at(tiles_at + tile),
                      tile_name(at) + " is owned by island " + std::to_string(map.owners[tile]) +
                          ", which has nothing there");
    }
}

void inspect_record(const SaveImage& save, std::size_t number, const Section& in,
                    Collector& findings) {
    const Entity& entity = save.entities.records[number].entity;
    const std::size_t offset = record_at(save.entities.islands, number);
    const std::size_t at = section_of(in, entities_part).base + offset;
    if (!save.map.contains(entity.position)) {
        findings.fail("mexp-off-map", bytes_at(at + 1, 2),
                      name_of(entity.id) + " is off the map, on " + tile_name(entity.position));
    }
    const std::int16_t* pointer = save.pointers.find(entity.id);
    if (pointer == nullptr) {
        findings.fail("mexp-bad-id", bytes_at(at + 3, 2),
                      name_of(entity.id) + " is not one of the world's");
    } else if (*pointer <= 0 && entity.id != player_id) {
        findings.fail("mexp-bad-pointer",
                      bytes_at(place_of_pointer(section_of(in, pointers_part), entity.id), 2),
                      name_of(entity.id) + " has a record at " + std::to_string(offset) +
                          ", but its pointer is " + std::to_string(*pointer));
    }
    if (!entity.is_raft() || entity.other_log() == player_id) return;
    const std::int16_t* other = save.pointers.find(entity.other_log());
    if (other == nullptr || *other >= 0) {
        findings.warn("mexp-stale-raft", bytes_at(at + 6, 2),
                      name_of(entity.id) + " is a raft with " + name_of(entity.other_log()) +
                          ", whose pointer does not say so");
    }
}

void inspect_pointer(const SaveImage& save, EntityId id, const Section& in, Collector& findings) {
    const int pointer = *save.pointers.find(id);
    const std::size_t at = place_of_pointer(section_of(in, pointers_part), id);
    const Record* record = save.entities.at(static_cast<std::size_t>(std::abs(pointer)));
    const std::string facts = "the pointer of " + name_of(id) + " is " + std::to_string(pointer);
    if (pointer > 0 || id == player_id) {
        if (pointer > 0 && record != nullptr && record->entity.id == id) return;
        const bool leads_nowhere = pointer <= 0 || record == nullptr;
        findings.fail("mexp-bad-pointer", bytes_at(at, 2),
                      facts + (leads_nowhere ? ", where no record begins"
                                             : ", where " + name_of(record->entity.id) + " is"));
    } else if (pointer < 0) {
        if (record != nullptr && record->entity.is_raft() && record->entity.other_log() == id)
            return;
        findings.warn("mexp-stale-raft", bytes_at(at, 2), facts + ", where no raft holds it");
    }
}

}  // namespace

void inspect_entities(const EntityTable& table, const Section& in, Collector& findings) {
    std::set<EntityId> seen;
    for (std::size_t i = 0; i < table.records.size(); ++i) {
        const Entity& entity = table.records[i].entity;
        const std::size_t at = in.base + record_at(table.islands, i);
        inspect_type(entity, at, findings);
        if (!seen.insert(entity.id).second) {
            findings.fail("mexp-bad-id", bytes_at(at + 3, 2),
                          name_of(entity.id) + " has a second record");
        }
    }
}

void inspect_pointers(const PointerTable& table, const Section& in, Collector& findings) {
    std::set<int> seen;
    for (const EntityId id : table.ids()) {
        const int pointer = *table.find(id);
        if (pointer <= 0) continue;
        const bool is_record =
            record_number(table.islands.size(), static_cast<std::size_t>(pointer)).has_value();
        if (is_record && seen.insert(pointer).second) continue;
        findings.fail("mexp-bad-pointer", bytes_at(place_of_pointer(in, id), 2),
                      "the pointer of " + name_of(id) + " is " + std::to_string(pointer) +
                          (is_record ? ", like another's" : ", where no record begins"));
    }
}

void inspect_save(const SaveImage& save, const Section& in, Collector& findings) {
    const Section entities = section_of(in, entities_part);
    const std::vector<EntityId> ids = save.pointers.ids();
    if (save.entities.slots < ids.size()) {
        findings.fail("mexp-bad-size", bytes_at(entities.base - 2, 2),
                      std::to_string(save.entities.slots) + " slots cannot hold the world's " +
                          std::to_string(ids.size()) + " entities");
    }
    inspect_entities(save.entities, entities, findings);
    for (std::size_t i = 0; i < save.entities.records.size(); ++i) {
        inspect_record(save, i, in, findings);
    }
    for (const EntityId id : ids) inspect_pointer(save, id, in, findings);
    inspect_owners(save, in, findings);
}

}  // namespace rondo::mexp::detail
