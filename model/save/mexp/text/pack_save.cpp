#include <algorithm>

#include "mexp/codec/payload.h"
#include "mexp/text/dump_reader.h"
#include "mexp/text/vocabulary.h"

namespace rondo::mexp::detail {
namespace {

std::size_t most_slots(std::size_t islands) {
    return (largest_entity_section - record_at(islands, 0)) / record_size;
}

EntityTable read_records(DumpReader& in, const Value& value, std::size_t islands) {
    EntityTable table{.islands = islands,
                      .slots = in.count(value["slots"], most_slots(islands)),
                      .spare = in.optional_bytes(value["junk"])};
    for (const Value& item : in.items(value["records"], 0, table.slots)) {
        Record record{in.entity(item, std::nullopt, {"owner", "rank"})};
        record.owner = static_cast<std::uint8_t>(
            in.number(item["owner"], 1, static_cast<std::int32_t>(islands)));
        if (const Value rank = item["rank"]) record.rank = in.u16(rank);
        table.records.push_back(record);
    }
    return table;
}

std::int16_t read_pointer(DumpReader& in, const Value& value, std::size_t islands) {
    if (value.kind() == Kind::none) return 0;
    const std::string_view name = value.name();
    if (name != "Record" && name != "InRaft" && name != "Offset") {
        in.unknown_variant(value, "pointer", {"Record", "InRaft", "Offset", "None"});
    } else if (value.kind() != Kind::tuple || value.size() != 1) {
        in.reject(value, "expected one number, as " + std::string(name) + "(3)");
    }
    const Value number = value[std::size_t{0}];
    if (name == "Offset") return static_cast<std::int16_t>(in.number(number, INT16_MIN, INT16_MAX));
    const auto offset = static_cast<int>(record_at(islands, in.count(number, most_slots(islands))));
    return static_cast<std::int16_t>(name == "Record" ? offset : -offset);
}

PointerTable read_island_counts(DumpReader& in, const Value& value) {
    PointerTable table;
    for (const Value& count : in.items(value["entity_counts"], 0, most_islands)) {
        table.islands.emplace_back().pointers.resize(in.u8(count));
    }
    const std::string unused = in.optional_bytes(value["junk_after_counts"], table.islands.size());
    for (std::size_t i = 0; i < unused.size(); ++i) {
        table.islands[i].unused = static_cast<std::uint8_t>(unused[i]);
    }
    return table;
}

void read_oddities(DumpReader& in, const Value& value, SaveImage& save) {
    for (const auto& [key, owner] : in.optional_entries(value["odd_tiles"])) {
        const auto [x, y] = in.pair(key);
        if (!save.map.contains({x, y})) return in.reject(key, "this tile is off the map");
        save.map.owners[save.map.index({x, y})] = in.u8(owner);
    }
    for (const auto& [key, pointer] : in.optional_entries(value["odd_pointers"])) {
        std::int16_t* place = save.pointers.find(in.id(key));
        if (place == nullptr) return in.reject(key, "`entity_counts` has no entity with this ID");
        *place = read_pointer(in, pointer, save.entities.islands);
    }
}

std::string read_laid_out_unit(DumpReader& in, const Value& value, const UnitLayout& layout) {
    DumpReader::Names names = {"junk"};
    for (const UnitField& field : layout.fields) {
        if (!field.name.empty()) names.push_back(field.name);
    }
    in.expect_fields(value, names);
    std::string unit(1, static_cast<char>(layout.kind));
    if (layout.kind == UnitKind::header) unit += static_cast<char>(layout.header);
    for (const auto& [name, type] : layout.fields) {
        if (name.empty()) break;
        if (type == UnitField::Type::number) put_u8(unit, in.u8(value[name]));
        if (type == UnitField::Type::entity_type) unit += static_cast<char>(in.type(value[name]));
        if (type == UnitField::Type::pair) {
            for (const std::uint8_t byte : in.pair(value[name])) put_u8(unit, byte);
        }
    }
    return unit + in.optional_bytes(value["junk"], unit_size - unit.size());
}

std::string read_unit(DumpReader& in, const Value& value) {
    if (value.kind() == Kind::bytes) return in.bytes(value, unit_size);
    DumpReader::Names names;
    for (const UnitLayout& layout : unit_layouts) {
        if (layout.name == value.name()) return read_laid_out_unit(in, value, layout);
        names.push_back(layout.name);
    }
    in.unknown_variant(value, "undo unit", names);
    return {};
}

void read_undo(DumpReader& in, const Value& value, SaveImage& save) {
    in.expect_fields(value, {"current", "slots"});
    save.undo_slot = in.count(value["current"], ring_slots - 1);
    std::vector<bool> is_given(ring_slots);
    for (const auto& [key, content] : in.optional_entries(value["slots"])) {
        const std::size_t slot = in.count(key, ring_slots - 1);
        if (is_given[slot]) return in.reject(key, "this slot is given twice");
        is_given[slot] = true;
        const std::string unit = read_unit(in, content);
        save.undo_ring.replace(slot * unit_size, unit.size(), unit);
    }
}

}  // namespace

std::string pack_save(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"world_checksums", "width", "height", "junk_size_byte",
                             "entity_counts", "junk_after_counts", "slots", "records", "junk",
                             "odd_tiles", "odd_pointers", "undo"});
    SaveImage save{.checksums = in.checksums(value["world_checksums"]),
                   .map = {in.u8(value["width"]), in.u8(value["height"])},
                   .pointers = read_island_counts(in, value)};
    if (const Value junk = value["junk_size_byte"]) save.size_junk = in.u8(junk);
    save.entities = read_records(in, value, save.pointers.islands.size());
    save.map = implied_map(save);
    save.pointers = implied_pointers(save);
    read_oddities(in, value, save);
    if (const Value undo = value["undo"]) read_undo(in, undo, save);
    return in.ok() ? encode_save(save) : std::string();
}

std::string pack_entity_map(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"width", "height", "owners"});
    EntityMap map{in.u8(value["width"]), in.u8(value["height"])};
    map.owners = in.rows(value["owners"], map.width, map.height);
    return encode_entity_map(map);
}

std::string pack_entities(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"island_count", "slots", "records", "junk"});
    const EntityTable table =
        read_records(in, value, in.count(value["island_count"], most_islands));
    return in.ok() ? encode_entities(table) : std::string();
}

std::string pack_pointers(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"player", "islands"});
    const std::vector<Value> islands = in.items(value["islands"], 0, most_islands);
    PointerTable table{.player = read_pointer(in, value["player"], islands.size())};
    for (const Value& island : islands) {
        in.expect_fields(island, {"entities", "unused"});
        IslandPointers& list = table.islands.emplace_back();
        list.unused = in.optional_u8(island["unused"]);
        for (const Value& pointer : in.items(island["entities"], 0, most_on_island)) {
            list.pointers.push_back(read_pointer(in, pointer, islands.size()));
        }
    }
    return encode_pointers(table);
}

}  // namespace rondo::mexp::detail
