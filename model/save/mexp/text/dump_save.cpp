#include <algorithm>
#include <cstdlib>

#include "mexp/text/dump_writer.h"
#include "mexp/text/vocabulary.h"

namespace rondo::mexp::detail {
namespace {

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

}  // namespace rondo::mexp::detail
