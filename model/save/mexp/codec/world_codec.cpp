#include "mexp/codec/payload.h"
#include "rondo/detail/heap_guard.h"

#include <algorithm>

namespace rondo::mexp {
namespace detail {
namespace {

// In file order.
enum WorldPart : std::uint8_t {
    island_map_part,
    islands_part,
    heights_part,
    ground_part,
    strings_part
};
constexpr std::size_t world_part_count = 5;
constexpr std::string_view world_part_names[] = {"the island map", "the island data",
                                                 "the height map", "the ground", "the strings"};
constexpr std::string_view string_end("\0\0", 2);

using WorldSections = std::array<Section, world_part_count>;

Result<WorldSections> split_world(const Section& in, World& world) {
    std::size_t end = 2 * world_part_count;
    if (!in.has(0, end)) return in.cut_short("the table of sections");
    WorldSections sections;
    for (std::size_t i = 0; i < world_part_count; ++i) {
        const std::string name(world_part_names[i]);
        const std::size_t at = in.u16(2 * i);
        if (at < end + 2 || at > in.size() || (i == 0 && at != end + 2)) {
            return in.error("mexp-bad-offset",
                            name + " cannot start at " + std::to_string(at) + ": expected " +
                                std::to_string(end + 2),
                            2 * i);
        }
        const std::size_t size = in.u16(at - 2);
        if (!in.has(at, size + 2)) {
            return in.error(
                "mexp-bad-size",
                std::to_string(size) + " bytes of " + name + " pass the end of the world", at - 2);
        }
        if (i != 0) world.junk.after_sections[i - 1] = in.between(end, at - 2);
        sections[i] = in.part(at, size);
        world.checksums[i] = in.u16(at + size);
        end = at + size + 2;
    }
    world.junk.after_sections.back() = in.between(end, in.size());
    return sections;
}

Result<> decode_maps(const WorldSections& sections, World& world) {
    const Section& first = sections[island_map_part];
    if (!first.has(0, 2)) return first.cut_short("the island map's width and height");
    world.width = first.u8(0);
    world.height = first.u8(1);
    const std::size_t size = 2 + (std::size_t{world.width} * world.height);
    const std::pair<WorldPart, std::vector<std::uint8_t>*> maps[] = {
        {island_map_part, &world.island_map},
        {heights_part, &world.height_map},
        {ground_part, &world.ground}};
    for (const auto& [part, tiles] : maps) {
        const Section& in = sections[part];
        if (in.size() != size) {
            return byte_error("mexp-bad-size",
                              std::string(world_part_names[part]) + " has " +
                                  std::to_string(in.size()) + " bytes, but a map of " +
                                  std::to_string(world.width) + " by " +
                                  std::to_string(world.height) + " takes " + std::to_string(size),
                              in.file, in.base - 2, 2);
        }
        tiles->assign(in.bytes.begin() + 2, in.bytes.end());
    }
    const auto odd_size = [&](const Section& in) {
        return in.u16(0) == first.u16(0) ? std::string() : in.between(0, 2);
    };
    world.junk.height_map_size = odd_size(sections[heights_part]);
    world.junk.ground_size = odd_size(sections[ground_part]);
    return {};
}

// A count, as many offsets, and the items. Each item's section runs up to the next one.
Result<std::vector<Section>> split_items(const Section& in, const std::string& noun,
                                         std::string& junk_before) {
    if (!in.has(0, 2)) return in.cut_short("the count of " + noun + "s");
    const std::size_t count = in.u16(0);
    if (!in.has(2, 2 * count)) {
        return in.error("mexp-bad-size",
                        "the section has no room for " + std::to_string(count) + " " + noun + "s",
                        0);
    }
    const std::size_t table_end = 2 + (2 * count);
    const auto start = [&](std::size_t i) { return i < count ? in.u16(2 + (2 * i)) : in.size(); };
    for (std::size_t i = 0; i < count; ++i) {
        if (start(i) < (i == 0 ? table_end : start(i - 1) + 1) || start(i) >= in.size()) {
            return in.error("mexp-bad-offset",
                            noun + " " + std::to_string(i + 1) + " cannot start at " +
                                std::to_string(start(i)) +
                                ": that is out of order or outside its section",
                            2 + (2 * i));
        }
    }
    junk_before = in.between(table_end, start(0));
    std::vector<Section> items(count);
    for (std::size_t i = 0; i < count; ++i) items[i] = in.part(start(i), start(i + 1) - start(i));
    return items;
}

Result<> decode_islands(const Section& section, World& world) {
    const auto items = split_items(section, "island", world.junk.before_islands);
    if (!items) return items.error();
    if (items->size() > most_islands) {
        return section.error("mexp-too-large", "a world has at most 255 islands", 0);
    }
    for (const Section& in : *items) {
        const std::size_t end = island_header_size + (entity_size * in.u8(0));
        if (end > in.size()) {
            return in.error("mexp-bad-size",
                            "island " + std::to_string(world.islands.size() + 1) +
                                " has no room for its header and " + std::to_string(in.u8(0)) +
                                " entities",
                            0, 1);
        }
        Island island{.respawn = {in.u8(1), in.u8(2), in.u8(3)},
                      .first = in.u8(4),
                      .previous = in.u8(5),
                      .next = in.u8(6),
                      .unused = in.u8(7),
                      .junk = in.between(end, in.size())};
        for (std::size_t at = island_header_size; at < end; at += entity_size) {
            island.entities.push_back(load_entity(&in.bytes[at]));
        }
        world.islands.push_back(std::move(island));
    }
    return {};
}

Result<> decode_strings(const Section& section, World& world) {
    const auto items = split_items(section, "string", world.junk.before_strings);
    if (!items) return items.error();
    for (const Section& in : *items) {
        const std::size_t end = in.bytes.find(string_end);
        if (end == std::string_view::npos) {
            return in.error("mexp-truncated",
                            "string " + std::to_string(world.strings.size() + 1) +
                                " does not end in two NUL bytes",
                            0, in.size());
        }
        Text text{.junk = in.between(end + 2, in.size())};
        for (std::size_t at = 0; at <= end; at += text.pages.back().size() + 1) {
            text.pages.push_back(in.between(at, in.bytes.find('\0', at)));
        }
        world.strings.push_back(std::move(text));
    }
    return {};
}

void put_island(std::string& out, const Island& island) {
    put_u8(out, island.entities.size());
    for (const std::uint8_t byte : {island.respawn.x, island.respawn.y, island.respawn.height,
                                    island.first, island.previous, island.next, island.unused}) {
        put_u8(out, byte);
    }
    for (const Entity& entity : island.entities) {
        out.append(entity_size, '\0');
        store_entity(&out[out.size() - entity_size], entity);
    }
    out += island.junk;
}

void put_text(std::string& out, const Text& text) {
    for (const std::string& page : text.pages) out.append(page).push_back('\0');
    out.append(text.pages.empty() ? 2 : 1, '\0').append(text.junk);
}

}  // namespace

std::string_view page_fault(std::string_view page, bool is_first) {
    if (page.find('\0') != std::string_view::npos) return "a page cannot hold a NUL byte";
    return page.empty() && !is_first ? "only a string's first page can be empty" : "";
}

std::size_t first_island(const World& world) {
    std::size_t number = world.islands.size();
    while (number > 1 && world.islands[number - 1].first == 0) --number;
    return number;
}

Result<World> decode_world(const Variable& variable, std::string_view file) {
    World world{.envelope = variable.envelope};
    const Result<WorldSections> sections = split_world(payload_of(variable, file), world);
    if (!sections) return sections.error();
    Result<> read = decode_maps(*sections, world);
    if (read) read = decode_islands((*sections)[islands_part], world);
    if (read) read = decode_strings((*sections)[strings_part], world);
    if (!read) return read.error();
    return world;
}

Result<> check_shape(const World& world) {
    for (const auto* tiles : {&world.island_map, &world.height_map, &world.ground}) {
        if (tiles->size() != std::size_t{world.width} * world.height) {
            return Diagnostic{"mexp-bad-size",
                              "each of a world's maps has width times height tiles"};
        }
    }
    for (const std::string* size : {&world.junk.height_map_size, &world.junk.ground_size}) {
        if (!size->empty() && size->size() != 2) {
            return Diagnostic{"mexp-bad-size", "the junk in place of a map's size has two bytes"};
        }
    }
    const auto is_crowded = [](const Island& i) { return i.entities.size() > most_on_island; };
    if (world.islands.size() > most_islands ||
        std::any_of(world.islands.begin(), world.islands.end(), is_crowded)) {
        return Diagnostic{"mexp-too-large", "a world has at most 255 islands of 255 entities each"};
    }
    for (const Text& text : world.strings) {
        for (const std::string& page : text.pages) {
            const std::string_view fault = page_fault(page, &page == text.pages.data());
            if (!fault.empty()) return Diagnostic{"mexp-bad-string", std::string(fault)};
        }
    }
    return {};
}

Result<std::string> encode_world(const World& world) {
    if (const Result<> shape = check_shape(world); !shape) return shape.error();
    const auto encode_tiles = [&](const std::vector<std::uint8_t>& tiles,
                                  std::string_view odd_size) {
        std::string map = encode_entity_map({world.width, world.height, tiles});
        return map.replace(0, odd_size.size(), odd_size);
    };
    const std::string sections[] = {
        encode_tiles(world.island_map, ""),
        encode_items(world.islands, world.junk.before_islands, put_island),
        encode_tiles(world.height_map, world.junk.height_map_size),
        encode_tiles(world.ground, world.junk.ground_size),
        encode_items(world.strings, world.junk.before_strings, put_text)};
    std::string out(2 * world_part_count, '\0');
    for (std::size_t i = 0; i < world_part_count; ++i) {
        put_u16(out, sections[i].size());
        set_u16(&out[2 * i], out.size());
        out += sections[i];
        put_u16(out, world.checksums[i]);
        out += world.junk.after_sections[i];
    }
    return out;
}

}  // namespace detail

Result<World> read_world(std::string_view bytes, std::string_view file) RONDO_TRY {
    const Result<Variable> variable = detail::read_named_variable(bytes, file, detail::world_name);
    if (!variable) return variable.error();
    return detail::decode_world(*variable, file);
}
RONDO_OR_OUT_OF_MEMORY

Result<std::string> write_world(const World& world) RONDO_TRY {
    Result<std::string> payload = detail::encode_world(world);
    if (!payload) return payload;
    return write_variable({std::string(detail::world_name), *std::move(payload), world.envelope});
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
