// A world as RON and back.
#include "mexp/text/dump.h"

namespace rondo::mexp::detail {
namespace {

// The ground is drawn once for each of its parts, with a character for each value.
struct GroundLayer {
    std::string_view name;
    std::uint8_t unit;  // its lowest bit
    std::string_view alphabet;
};

constexpr GroundLayer ground_layers[] = {{"ladder", World::ladder, ".H"},
                                         {"water", World::water, ".~"},
                                         {"stump", World::stump, ".o"},
                                         {"rock", World::rock, ".#"},
                                         {"picture", 16, "0123456789ABCDEF"}};

void dump_ground(Writer& out, const World& world) {
    out.begin_struct();
    for (const auto& [name, unit, alphabet] : ground_layers) {
        out.field(name).begin_list();
        for (std::size_t y = 0; y < world.height; ++y) {
            std::string row;
            for (std::size_t x = 0; x < world.width; ++x) {
                const std::size_t tile = world.ground[(y * world.width) + x];
                row += alphabet[tile / unit % alphabet.size()];
            }
            out.value(row);
        }
        out.end();
    }
    out.end();
}

void dump_island(Writer& out, const Island& island, std::uint8_t number) {
    out.comment("Island " + std::to_string(number)).begin_struct();
    dump_position(out.field("respawn").begin_struct(Layout::one_line), island.respawn);
    out.end();
    if (island.first > 1) {
        out.field("first", island.first);
    } else {
        out.field("first", island.first == 1);
    }
    out.field("previous", island.previous).field("next", island.next);
    if (island.unused != 0) out.field("unused", island.unused);
    out.field("entities").begin_list();
    EntityId id{number, 0};
    for (const Entity& entity : island.entities) {
        ++id.index;
        dump_entity(out.begin_struct(Layout::one_line), entity, id);
        out.end();
    }
    dump_junk(out.end(), "junk", island.junk);
    out.end();
}

void dump_string(Writer& out, const Text& text, std::size_t number) {
    out.comment("String " + std::to_string(number)).begin_struct().field("pages").begin_list();
    for (const std::string& page : text.pages) dump_text(out, page);
    dump_junk(out.end(), "junk", text.junk);
    out.end();
}

void dump_world_junk(Writer& out, const World::Junk& junk) {
    dump_junk(out, "junk_height_map_size", junk.height_map_size);
    dump_junk(out, "junk_ground_size", junk.ground_size);
    dump_junk(out, "junk_before_islands", junk.before_islands);
    dump_junk(out, "junk_before_strings", junk.before_strings);
    if (junk.after_sections == World::Junk{}.after_sections) return;
    out.field("junk_after_sections").begin_list();
    for (const std::string& bytes : junk.after_sections) dump_bytes(out, bytes);
    out.end();
}

void read_layer(DumpReader& in, const Value& rows, const GroundLayer& layer, World& world) {
    std::size_t tile = 0;
    for (const Value row : in.items(rows, world.height, world.height)) {
        const std::string_view text = row.get_or("");
        if (row.kind() != Kind::string || text.size() != world.width ||
            text.find_first_not_of(layer.alphabet) != std::string_view::npos) {
            return in.reject(row, "expected a string of " + std::to_string(world.width) +
                                      " characters, each one of `" + std::string(layer.alphabet) +
                                      "`");
        }
        for (const char c : text) {
            world.ground[tile++] |= static_cast<std::uint8_t>(layer.alphabet.find(c) * layer.unit);
        }
    }
}

void read_ground(DumpReader& in, const Value& value, World& world) {
    DumpReader::Names names;
    for (const GroundLayer& layer : ground_layers) names.push_back(layer.name);
    in.expect_fields(value, names);
    world.ground.resize(std::size_t{world.width} * world.height);
    for (const GroundLayer& layer : ground_layers) {
        if (const Value rows = value[layer.name]) read_layer(in, rows, layer, world);
    }
}

Island read_island(DumpReader& in, const Value& value, std::uint8_t number) {
    in.expect_fields(value, {"respawn", "first", "previous", "next", "unused", "entities", "junk"});
    in.expect_fields(value["respawn"], {"x", "y", "height"});
    const Value first = value["first"];
    Island island{.respawn = in.position(value["respawn"]),
                  .first = first.kind() == Kind::integer ? in.u8(first)
                                                         : std::uint8_t{in.optional_flag(first)},
                  .previous = in.optional_u8(value["previous"]),
                  .next = in.optional_u8(value["next"]),
                  .unused = in.optional_u8(value["unused"]),
                  .junk = in.optional_bytes(value["junk"])};
    EntityId id{number, 0};
    for (const Value entity : in.items(value["entities"], 0, most_on_island)) {
        ++id.index;
        island.entities.push_back(in.entity(entity, id));
    }
    return island;
}

Text read_string(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"pages", "junk"});
    Text text{.junk = in.optional_bytes(value["junk"])};
    for (const Value page : in.items(value["pages"], 0, UINT16_MAX)) {
        text.pages.push_back(in.bytes(page));
        const std::string_view fault = page_fault(text.pages.back(), text.pages.size() == 1);
        if (!fault.empty()) in.reject(page, std::string(fault));
    }
    return text;
}

std::string read_odd_size(DumpReader& in, const Value& value) {
    std::string bytes = in.optional_bytes(value);
    if (value && bytes.size() != 2) in.reject(value, "expected two bytes");
    return bytes;
}

World::Junk read_world_junk(DumpReader& in, const Value& value) {
    World::Junk junk{.height_map_size = read_odd_size(in, value["junk_height_map_size"]),
                     .ground_size = read_odd_size(in, value["junk_ground_size"]),
                     .before_islands = in.optional_bytes(value["junk_before_islands"]),
                     .before_strings = in.optional_bytes(value["junk_before_strings"])};
    if (const Value after = value["junk_after_sections"]) {
        const std::size_t count = junk.after_sections.size();
        std::size_t i = 0;
        for (const Value item : in.items(after, count, count))
            junk.after_sections[i++] = in.bytes(item);
    }
    return junk;
}

}  // namespace

void dump_payload(Writer& out, const World& world) {
    out.begin_struct("World").field("width", world.width).field("height", world.height);
    out.field("islands").begin_list();
    for (std::size_t i = 0; i < world.islands.size(); ++i) {
        dump_island(out, world.islands[i], static_cast<std::uint8_t>(i + 1));
    }
    out.end().field("strings").begin_list();
    for (std::size_t i = 0; i < world.strings.size(); ++i)
        dump_string(out, world.strings[i], i + 1);
    out.end();
    dump_rows(out.field("island_map"), world.island_map, world.width, world.height);
    dump_rows(out.field("height_map"), world.height_map, world.width, world.height);
    dump_ground(out.field("ground"), world);
    dump_checksums(out.field("checksums"), world.checksums);
    dump_world_junk(out, world.junk);
    out.end();
}

std::string pack_world(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"width", "height", "islands", "strings", "island_map", "height_map",
                             "ground", "checksums", "junk_height_map_size", "junk_ground_size",
                             "junk_before_islands", "junk_before_strings", "junk_after_sections"});
    World world{.width = in.u8(value["width"]), .height = in.u8(value["height"])};
    for (const Value island : in.items(value["islands"], 0, most_islands)) {
        const auto number = static_cast<std::uint8_t>(world.islands.size() + 1);
        world.islands.push_back(read_island(in, island, number));
    }
    for (const Value text : in.items(value["strings"], 0, UINT16_MAX)) {
        world.strings.push_back(read_string(in, text));
    }
    world.island_map = in.rows(value["island_map"], world.width, world.height);
    world.height_map = in.rows(value["height_map"], world.width, world.height);
    read_ground(in, value["ground"], world);
    world.checksums = in.checksums(value["checksums"]);
    world.junk = read_world_junk(in, value);

    Result<std::string> payload = encode_world(world);
    if (!payload) in.reject(value, payload.error().message);
    return *std::move(payload);
}

}  // namespace rondo::mexp::detail
