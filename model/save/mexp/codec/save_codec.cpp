#include "mexp/codec/payload.h"

#include <algorithm>

namespace rondo::mexp::detail {
namespace {

constexpr std::size_t size_junk_at = entity_map_at - 1;
constexpr std::string_view save_part_names[] = {"the entity map", "the entities", "the pointers",
                                                "the undo ring"};

using SaveSections = std::array<Section, save_part_count>;

// The sections lie back to back, so the offsets alone give their sizes.
Result<SaveSections> split_save(const Section& in) {
    if (!in.has(0, entity_map_at)) return in.cut_short("the save's header");
    for (std::size_t i = 0; i < save_part_count; ++i) {
        const std::size_t at = in.u16(2 * i);
        if (i == 0 ? at == entity_map_at : at >= in.u16(2 * (i - 1)) + 2U && at <= in.size())
            continue;
        return in.error("mexp-bad-offset",
                        std::string(save_part_names[i]) + " cannot start at " + std::to_string(at),
                        2 * i);
    }
    SaveSections sections;
    for (std::size_t i = 0; i < save_part_count; ++i) {
        const std::size_t at = in.u16(2 * i);
        const std::size_t size = (i == undo_part ? in.size() : in.u16(2 * (i + 1)) - 2U) - at;
        if (i == map_part ? in.u8(at - 2) != size % 256 : in.u16(at - 2) != size) {
            return in.error("mexp-bad-size",
                            "the offsets leave " + std::to_string(size) + " bytes for " +
                                std::string(save_part_names[i]) + ", which is not this size",
                            at - 2);
        }
        sections[i] = in.part(at, size);
    }
    return sections;
}

Result<> decode_undo_ring(const Section& in, SaveImage& save) {
    if (in.size() != slot_at(ring_slots)) {
        return byte_error("mexp-bad-size",
                          "the undo ring has 2402 bytes, not " + std::to_string(in.size()), in.file,
                          in.base - 2, 2);
    }
    const std::size_t current = in.u16(0);
    save.undo_slot = current / unit_size;
    if (save.undo_slot >= ring_slots || slot_at(save.undo_slot) != current) {
        return in.error(
            "mexp-bad-offset",
            "the current undo header is at " + std::to_string(current) + ", where no slot begins",
            0);
    }
    save.undo_ring = in.between(slot_at(0), in.size());
    return {};
}

template <class T>
Result<> take_into(T& out, Result<T> decoded) {
    if (!decoded) return decoded.error();
    out = *std::move(decoded);
    return {};
}

}  // namespace

Result<SaveImage> decode_save(const Section& in) {
    const Result<SaveSections> split = split_save(in);
    if (!split) return split.error();
    const SaveSections& sections = *split;
    SaveImage save;
    for (std::size_t i = 0; i < save.checksums.size(); ++i) {
        save.checksums[i] = in.u16(checksums_at + (2 * i));
    }
    if (in.u8(size_junk_at) != sections[map_part].size() / 256)
        save.size_junk = in.u8(size_junk_at);

    Result<> read = take_into(save.map, decode_entity_map(sections[map_part]));
    if (read) read = take_into(save.entities, decode_entities(sections[entities_part]));
    if (read) read = take_into(save.pointers, decode_pointers(sections[pointers_part]));
    if (read) read = decode_undo_ring(sections[undo_part], save);
    if (!read) return read.error();
    if (save.pointers.islands.size() != save.entities.islands) {
        return sections[pointers_part].error(
            "mexp-bad-size",
            "the pointers are for " + std::to_string(save.pointers.islands.size()) +
                " islands, but the entities for " + std::to_string(save.entities.islands),
            0);
    }
    return save;
}

std::string encode_save(const SaveImage& save) {
    std::string undo;
    put_u16(undo, slot_at(save.undo_slot));
    const std::string sections[] = {encode_entity_map(save.map), encode_entities(save.entities),
                                    encode_pointers(save.pointers), undo + save.undo_ring};
    std::string out(checksums_at, '\0');
    for (const std::uint16_t checksum : save.checksums) put_u16(out, checksum);
    for (std::size_t i = 0; i < save_part_count; ++i) {
        put_u16(out, sections[i].size());
        set_u16(&out[2 * i], out.size());
        out += sections[i];
    }
    if (save.size_junk) out[size_junk_at] = static_cast<char>(*save.size_junk);
    return out;
}

EntityMap implied_map(const SaveImage& save) {
    EntityMap map{save.map.width, save.map.height};
    map.owners.resize(std::size_t{map.width} * map.height);
    for (const Record& record : save.entities.records) {
        const Position at = record.entity.position;
        if (map.contains(at)) map.owners[map.index(at)] = record.owner;
    }
    return map;
}

PointerTable implied_pointers(const SaveImage& save) {
    PointerTable table = save.pointers;
    for (const EntityId id : table.ids()) *table.find(id) = 0;
    const std::vector<Record>& records = save.entities.records;
    for (std::size_t i = 0; i < records.size(); ++i) {
        const Entity& entity = records[i].entity;
        const auto offset = static_cast<std::int16_t>(record_at(save.entities.islands, i));
        if (std::int16_t* own = table.find(entity.id)) *own = offset;
        if (!entity.is_raft() || entity.other_log() == player_id) continue;
        std::int16_t* other = table.find(entity.other_log());
        if (other != nullptr && *other == 0) *other = static_cast<std::int16_t>(-offset);
    }
    return table;
}

Result<> check_belongs(const SaveImage& save, const Section& in, const World& world) {
    const auto other_world = [&](const char* difference, std::size_t at, std::size_t length) {
        return in.error("mexp-other-world",
                        std::string("the save belongs to another world: ") + difference, at,
                        length);
    };
    if (save.checksums != world.checksums) {
        return other_world("the checksums differ", checksums_at, sizeof save.checksums);
    }
    if (save.map.width != world.width || save.map.height != world.height) {
        return other_world("the maps differ in size", entity_map_at, 2);
    }
    const auto same_count = [](const IslandPointers& ours, const Island& theirs) {
        return ours.pointers.size() == theirs.entities.size();
    };
    if (!std::equal(save.pointers.islands.begin(), save.pointers.islands.end(),
                    world.islands.begin(), world.islands.end(), same_count)) {
        return other_world("the islands or their entities differ in number",
                           in.u16(2 * pointers_part), 2);
    }
    return {};
}

}  // namespace rondo::mexp::detail
