// A save, and each section that is a variable of its own, as RON and back.
#include <cstdlib>

#include "mexp/text/dump.h"

namespace rondo::mexp::detail {
namespace {

struct UnitField {
    enum class Type : std::uint8_t { number, entity_type, pair };

    std::string_view name{};
    Type type = Type::number;
};

// A slot of the undo ring: its first one or two bytes, its fields, and then junk.
struct UnitLayout {
    std::string_view name;
    UnitKind kind;
    HeaderKind header;  // if it is a header
    std::array<UnitField, 4> fields;
};

constexpr UnitField id_field{"id", UnitField::Type::pair};
constexpr UnitField type_field{"type", UnitField::Type::entity_type};

constexpr UnitLayout unit_layouts[] = {
    {"UsedUp", UnitKind::header, HeaderKind::used_up, {}},
    {"Turn", UnitKind::header, HeaderKind::turn, {{{"units"}}}},
    {"PlayerMove", UnitKind::header, HeaderKind::player_move, {{{"x"}, {"y"}, {"height"}}}},
    {"Move", UnitKind::move, {}, {{id_field, {"x"}, {"y"}, {"height"}}}},
    {"TypeChange", UnitKind::type_change, {}, {{id_field, type_field}}},
    {"RaftMade", UnitKind::raft_made, {}, {{id_field, type_field}}},
    {"DeletionDetails",
     UnitKind::deletion_details,
     {},
     {{{"owner"}, {"height"}, {"extras", UnitField::Type::pair}}}},
    {"Deletion", UnitKind::deletion, {}, {{type_field, {"x"}, {"y"}, id_field}}},
    {"Creation", UnitKind::creation, {}, {{id_field}}},
    {"RaftSplit",
     UnitKind::raft_split,
     {},
     {{id_field, {"removed", UnitField::Type::pair}, {"was_main"}}}},
};

// For each island, whether its list runs otherwise than from its last record to its first.
std::vector<bool> islands_needing_ranks(const EntityTable& table) {
    std::vector<bool> needs(table.islands + 1);
    std::vector<std::size_t> last_rank(table.islands + 1, SIZE_MAX);
    for (const Record& record : table.records) {
        if (record.rank > last_rank[record.owner]) needs[record.owner] = true;
        last_rank[record.owner] = record.rank;
    }
    return needs;
}

void dump_records(Writer& out, const EntityTable& table) {
    const std::vector<bool> needs_rank = islands_needing_ranks(table);
    out.field("slots", table.slots).field("records").begin_list();
    for (const Record& record : table.records) {
        dump_entity(out.begin_struct(Layout::one_line), record.entity);
        out.field("owner", record.owner);
        if (needs_rank[record.owner]) out.field("rank", record.rank);
        out.end();
    }
    dump_junk(out.end(), "junk", table.spare);
}

void dump_pointer(Writer& out, std::size_t islands, int pointer) {
    const std::optional<std::size_t> number =
        record_number(islands, static_cast<std::size_t>(std::abs(pointer)));
    if (pointer == 0) {
        out.none();
    } else if (number && pointer != INT16_MIN) {
        out.begin_tuple(pointer > 0 ? "Record" : "InRaft").value(*number).end();
    } else {
        out.begin_tuple("Offset").value(pointer).end();
    }
}

void dump_odd_tiles(Writer& out, const SaveImage& save) {
    const EntityMap implied = implied_map(save);
    if (implied.owners == save.map.owners) return;
    out.comment("Tiles whose owner does not follow from the records")
        .field("odd_tiles")
        .begin_map();
    for (std::size_t i = 0; i < implied.owners.size(); ++i) {
        if (implied.owners[i] == save.map.owners[i]) continue;
        dump_pair(out, static_cast<std::uint8_t>(i % implied.width),
                  static_cast<std::uint8_t>(i / implied.width));
        out.value(save.map.owners[i]);
    }
    out.end();
}

void dump_odd_pointers(Writer& out, const SaveImage& save) {
    const PointerTable implied = implied_pointers(save);
    std::vector<EntityId> odd = implied.ids();
    std::erase_if(odd, [&](EntityId id) { return *implied.find(id) == *save.pointers.find(id); });
    if (odd.empty()) return;
    out.comment("Pointers that do not follow from the records").field("odd_pointers").begin_map();
    for (const EntityId id : odd) {
        dump_pair(out, id.island, id.index);
        dump_pointer(out, save.entities.islands, *save.pointers.find(id));
    }
    out.end();
}

const UnitLayout* layout_of(std::string_view unit) {
    for (const UnitLayout& layout : unit_layouts) {
        if (unit[0] != static_cast<char>(layout.kind)) continue;
        if (layout.kind != UnitKind::header || unit[1] == static_cast<char>(layout.header)) {
            return &layout;
        }
    }
    return nullptr;
}

void dump_unit(Writer& out, std::string_view unit) {
    const UnitLayout* layout = layout_of(unit);
    if (layout == nullptr) return dump_bytes(out, unit);
    std::size_t at = layout->kind == UnitKind::header ? 2 : 1;
    const auto next = [&] { return static_cast<std::uint8_t>(unit[at++]); };
    out.begin_struct(layout->name, Layout::one_line);
    for (const auto& [name, type] : layout->fields) {
        if (name.empty()) break;
        const std::uint8_t byte = next();
        out.field(name);
        if (type == UnitField::Type::pair) dump_pair(out, byte, next());
        if (type == UnitField::Type::entity_type) dump_type(out, static_cast<EntityType>(byte));
        if (type == UnitField::Type::number) out.value(byte);
    }
    const std::string_view junk = unit.substr(at);
    dump_junk(out, "junk", junk.substr(0, junk.find_last_not_of('\0') + 1));
    out.end();
}

void dump_undo(Writer& out, const SaveImage& save) {
    out.begin_struct().field("current", save.undo_slot).field("slots").begin_map();
    for (std::size_t slot = 0; slot < ring_slots; ++slot) {
        const auto unit = std::string_view(save.undo_ring).substr(slot * unit_size, unit_size);
        if (unit.find_first_not_of('\0') != std::string_view::npos)
            dump_unit(out.value(slot), unit);
    }
    out.end().end();
}

void dump_island_counts(Writer& out, const PointerTable& table) {
    out.field("entity_counts").begin_list(Layout::one_line);
    for (const IslandPointers& island : table.islands) out.value(island.pointers.size());
    out.end();
    std::string unused;
    for (const IslandPointers& island : table.islands) put_u8(unused, island.unused);
    unused.erase(unused.find_last_not_of('\0') + 1);
    dump_junk(out, "junk_after_counts", unused);
}

std::size_t most_slots(std::size_t islands) {
    return (largest_entity_section - record_at(islands, 0)) / record_size;
}

EntityTable read_records(DumpReader& in, const Value& value, std::size_t islands) {
    EntityTable table{.islands = islands,
                      .slots = in.count(value["slots"], most_slots(islands)),
                      .spare = in.optional_bytes(value["junk"])};
    for (const Value item : in.items(value["records"], 0, table.slots)) {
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
    for (const Value count : in.items(value["entity_counts"], 0, most_islands)) {
        table.islands.emplace_back().pointers.resize(in.u8(count));
    }
    const std::string unused = in.optional_bytes(value["junk_after_counts"], table.islands.size());
    for (std::size_t i = 0; i < unused.size(); ++i) {
        table.islands[i].unused = static_cast<std::uint8_t>(unused[i]);
    }
    return table;
}

void read_oddities(DumpReader& in, const Value& value, SaveImage& save) {
    for (const auto& [key, owner] : in.optional_map(value["odd_tiles"]).entries()) {
        const auto [x, y] = in.pair(key);
        if (!save.map.contains({x, y})) return in.reject(key, "this tile is off the map");
        save.map.owners[save.map.index({x, y})] = in.u8(owner);
    }
    for (const auto& [key, pointer] : in.optional_map(value["odd_pointers"]).entries()) {
        std::int16_t* place = save.pointers.find(in.id(key));
        if (place == nullptr) return in.reject(key, "`entity_counts` has no entity with this ID");
        *place = read_pointer(in, pointer, save.entities.islands);
    }
}

std::string read_unit(DumpReader& in, const Value& value) {
    if (value.kind() == Kind::bytes) return in.bytes(value, unit_size);
    const UnitLayout* layout = in.variant(value, "undo unit", unit_layouts);
    if (layout == nullptr) return {};

    DumpReader::Names names = {"junk"};
    for (const UnitField& field : layout->fields) {
        if (!field.name.empty()) names.push_back(field.name);
    }
    in.expect_fields(value, names);
    std::string unit(1, static_cast<char>(layout->kind));
    if (layout->kind == UnitKind::header) unit += static_cast<char>(layout->header);
    for (const auto& [name, type] : layout->fields) {
        if (name.empty()) break;
        if (type == UnitField::Type::number) put_u8(unit, in.u8(value[name]));
        if (type == UnitField::Type::entity_type) unit += static_cast<char>(in.type(value[name]));
        if (type == UnitField::Type::pair) {
            for (const std::uint8_t byte : in.pair(value[name])) put_u8(unit, byte);
        }
    }
    return unit + in.optional_bytes(value["junk"], unit_size - unit.size());
}

void read_undo(DumpReader& in, const Value& value, SaveImage& save) {
    in.expect_fields(value, {"current", "slots"});
    save.undo_slot = in.count(value["current"], ring_slots - 1);
    std::vector<bool> is_given(ring_slots);
    for (const auto& [key, content] : in.optional_map(value["slots"]).entries()) {
        const std::size_t slot = in.count(key, ring_slots - 1);
        if (is_given[slot]) return in.reject(key, "this slot is given twice");
        is_given[slot] = true;
        const std::string unit = read_unit(in, content);
        save.undo_ring.replace(slot * unit_size, unit.size(), unit);
    }
}

}  // namespace

void dump_payload(Writer& out, const SaveImage& save) {
    dump_checksums(out.begin_struct("Save").field("world_checksums"), save.checksums);
    out.field("width", save.map.width).field("height", save.map.height);
    if (save.size_junk) out.field("junk_size_byte", *save.size_junk);
    dump_island_counts(out, save.pointers);
    dump_records(out, save.entities);
    dump_odd_tiles(out, save);
    dump_odd_pointers(out, save);
    dump_undo(out.field("undo"), save);
    out.end();
}

void dump_payload(Writer& out, const EntityMap& map) {
    out.begin_struct("EntityMap").field("width", map.width).field("height", map.height);
    dump_rows(out.field("owners"), map.owners, map.width, map.height);
    out.end();
}

void dump_payload(Writer& out, const EntityTable& table) {
    dump_records(out.begin_struct("Entities").field("island_count", table.islands), table);
    out.end();
}

void dump_payload(Writer& out, const PointerTable& table) {
    dump_pointer(out.begin_struct("Pointers").field("player"), table.islands.size(), table.player);
    out.field("islands").begin_list();
    for (const auto& [unused, pointers] : table.islands) {
        out.begin_struct(Layout::one_line).field("entities").begin_list();
        for (const std::int16_t pointer : pointers)
            dump_pointer(out, table.islands.size(), pointer);
        out.end();
        if (unused != 0) out.field("unused", unused);
        out.end();
    }
    out.end().end();
}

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
    const Value islands = in.items(value["islands"], 0, most_islands);
    PointerTable table{.player = read_pointer(in, value["player"], islands.size())};
    for (const Value island : islands) {
        in.expect_fields(island, {"entities", "unused"});
        IslandPointers& list = table.islands.emplace_back();
        list.unused = in.optional_u8(island["unused"]);
        for (const Value pointer : in.items(island["entities"], 0, most_on_island)) {
            list.pointers.push_back(read_pointer(in, pointer, islands.size()));
        }
    }
    return encode_pointers(table);
}

}  // namespace rondo::mexp::detail
