// The three sections that also exist as variables of their own.
#include <algorithm>
#include <numeric>

#include "mexp/codec/payload.h"

namespace rondo::mexp::detail {
namespace {

Result<std::size_t> read_island_count(const Section& in) {
    if (!in.has(0, 2)) return in.cut_short("the count of islands");
    const std::size_t islands = in.u16(0);
    if (islands > most_islands) {
        return in.error("mexp-too-large",
                        std::to_string(islands) + " islands are more than the 255 that IDs allow",
                        0);
    }
    if (!in.has(0, 4 + (2 * islands))) return in.cut_short("the table of islands");
    return islands;
}

// Gives each record on the island's list its owner and rank.
Result<> follow_list(const Section& in, std::size_t island, EntityTable& table) {
    const std::string list = "island " + std::to_string(island) + "'s list";
    std::size_t previous = 0;
    std::uint16_t rank = 0;
    for (std::size_t link = head_at(island); in.u16(link) != 0; link = previous + next_link_at) {
        const std::size_t at = in.u16(link);
        if (table.at(at) == nullptr) {
            return in.error("mexp-bad-link",
                            list + " leads to " + std::to_string(at) + ", where no record begins",
                            link);
        }
        Record& record = table.records[*record_number(table.islands, at)];
        if (record.owner != 0) {
            const std::string fault = record.owner == island
                                          ? " runs in a circle"
                                          : " joins island " + std::to_string(record.owner) + "'s";
            return in.error("mexp-bad-link", list + fault + " at " + name_of(record.entity.id),
                            link);
        }
        if (in.u16(at + previous_link_at) != previous) {
            return in.error("mexp-bad-link",
                            "in " + list + ", " + name_of(record.entity.id) + " links back to " +
                                std::to_string(in.u16(at + previous_link_at)) + ", not to " +
                                std::to_string(previous),
                            at + previous_link_at);
        }
        record.owner = static_cast<std::uint8_t>(island);
        record.rank = ++rank;
        previous = at;
    }
    return {};
}

Result<> follow_lists(const Section& in, EntityTable& table) {
    for (std::size_t island = 1; island <= table.islands; ++island) {
        if (Result<> followed = follow_list(in, island, table); !followed) return followed;
    }
    for (std::size_t i = 0; i < table.records.size(); ++i) {
        if (table.records[i].owner != 0) continue;
        return in.error("mexp-bad-link",
                        name_of(table.records[i].entity.id) + " is in no island's list",
                        record_at(table.islands, i), record_size);
    }
    return {};
}

void write_links(std::string& out, const EntityTable& table) {
    std::vector<std::size_t> order(table.records.size());
    std::iota(order.rbegin(), order.rend(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return table.records[a].rank < table.records[b].rank;
    });
    std::vector<std::size_t> tails(table.islands + 1);
    for (const std::size_t number : order) {
        const std::size_t owner = table.records[number].owner;
        const std::size_t at = record_at(table.islands, number);
        const std::size_t tail = std::exchange(tails[owner], at);
        set_u16(&out[tail == 0 ? head_at(owner) : tail + next_link_at], at);
        set_u16(&out[at + previous_link_at], tail);
    }
}

}  // namespace

std::optional<std::size_t> record_number(std::size_t islands, std::size_t offset) {
    const std::size_t first = record_at(islands, 0);
    if (offset < first || (offset - first) % record_size != 0) return std::nullopt;
    return (offset - first) / record_size;
}

const Record* EntityTable::at(std::size_t offset) const {
    const std::optional<std::size_t> number = record_number(islands, offset);
    return number && *number < records.size() ? &records[*number] : nullptr;
}

const std::int16_t* PointerTable::find(EntityId id) const {
    if (id == player_id) return &player;
    if (id.island == 0 || id.island > islands.size()) return nullptr;
    const std::vector<std::int16_t>& pointers = islands[id.island - 1U].pointers;
    return id.index == 0 || id.index > pointers.size() ? nullptr : &pointers[id.index - 1U];
}

std::int16_t* PointerTable::find(EntityId id) {
    return const_cast<std::int16_t*>(std::as_const(*this).find(id));
}

std::vector<EntityId> PointerTable::ids() const {
    std::vector<EntityId> all = {player_id};
    for (std::size_t island = 1; island <= islands.size(); ++island) {
        for (std::size_t index = 1; index <= islands[island - 1].pointers.size(); ++index) {
            all.push_back({static_cast<std::uint8_t>(island), static_cast<std::uint8_t>(index)});
        }
    }
    return all;
}

Result<EntityMap> decode_entity_map(const Section& in) {
    if (!in.has(0, 2)) return in.cut_short("the entity map's width and height");
    if (in.size() - 2 != std::size_t{in.u8(0)} * in.u8(1)) {
        return in.error("mexp-bad-size",
                        "the entity map is " + std::to_string(in.u8(0)) + " by " +
                            std::to_string(in.u8(1)) + ", but has " +
                            std::to_string(in.size() - 2) + " tiles",
                        0);
    }
    return EntityMap{in.u8(0), in.u8(1), {in.bytes.begin() + 2, in.bytes.end()}};
}

Result<EntityTable> decode_entities(const Section& in) {
    const Result<std::size_t> islands = read_island_count(in);
    if (!islands) return islands.error();
    if (in.size() > largest_entity_section) {
        return in.error("mexp-too-large", "pointers reach only 32,767 bytes of entities", 0);
    }
    const std::optional<std::size_t> slots = record_number(*islands, in.size());
    if (!slots) return in.cut_short("a record");
    const std::size_t first_free = in.u16(first_free_at(*islands));
    const std::optional<std::size_t> count = record_number(*islands, first_free);
    if (!count || *count > *slots) {
        return in.error(
            "mexp-bad-offset",
            "the first free slot is at " + std::to_string(first_free) + ", where no slot begins",
            first_free_at(*islands));
    }
    EntityTable table{
        .islands = *islands, .slots = *slots, .spare = in.between(first_free, in.size())};
    table.spare.erase(0, table.spare.find_first_not_of('\0'));
    for (std::size_t i = 0; i < *count; ++i) {
        table.records.push_back({load_entity(&in.bytes[record_at(*islands, i)])});
    }
    if (const Result<> linked = follow_lists(in, table); !linked) return linked.error();
    return table;
}

Result<PointerTable> decode_pointers(const Section& in) {
    const Result<std::size_t> islands = read_island_count(in);
    if (!islands) return islands.error();
    std::size_t at = player_pointer_at(*islands);
    const auto next_pointer = [&] { return static_cast<std::int16_t>(in.u16((at += 2) - 2)); };
    PointerTable table{.player = next_pointer()};
    for (std::size_t island = 1; island <= *islands; ++island) {
        const std::string name = "island " + std::to_string(island) + "'s pointers";
        if (in.u16(2 * island) != at) {
            return in.error("mexp-bad-offset",
                            name + " cannot start at " + std::to_string(in.u16(2 * island)) +
                                ": expected " + std::to_string(at),
                            2 * island);
        }
        if (!in.has(at, 2) || !in.has(at + 2, 2 * std::size_t{in.u8(at)}))
            return in.cut_short(name);
        IslandPointers& list = table.islands.emplace_back();
        list.pointers.resize(in.u8(at));
        list.unused = in.u8(at + 1);
        at += 2;
        std::generate(list.pointers.begin(), list.pointers.end(), next_pointer);
    }
    if (at != in.size()) {
        return in.error("mexp-bad-size", "bytes follow the last island's pointers", at,
                        in.size() - at);
    }
    return table;
}

std::string encode_entity_map(const EntityMap& map) {
    std::string out;
    put_u8(out, map.width);
    put_u8(out, map.height);
    return out.append(map.owners.begin(), map.owners.end());
}

std::string encode_entities(const EntityTable& table) {
    std::string out(record_at(table.islands, table.slots), '\0');
    const std::size_t first_free = record_at(table.islands, table.records.size());
    set_u16(out.data(), table.islands);
    set_u16(&out[first_free_at(table.islands)], first_free);
    for (std::size_t i = 0; i < table.records.size(); ++i) {
        store_entity(&out[record_at(table.islands, i)], table.records[i].entity);
    }
    write_links(out, table);
    const std::size_t kept = std::min(table.spare.size(), out.size() - first_free);
    return out.replace(out.size() - kept, kept, table.spare, table.spare.size() - kept);
}

std::string encode_pointers(const PointerTable& table) {
    std::string player;
    put_u16(player, static_cast<std::uint16_t>(table.player));
    return encode_items(table.islands, player, [](std::string& out, const IslandPointers& island) {
        put_u8(out, island.pointers.size());
        put_u8(out, island.unused);
        for (const std::int16_t pointer : island.pointers)
            put_u16(out, static_cast<std::uint16_t>(pointer));
    });
}

}  // namespace rondo::mexp::detail
