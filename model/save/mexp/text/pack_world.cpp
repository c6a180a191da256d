#include "mexp/codec/payload.h"
#include "mexp/text/dump_reader.h"
#include "mexp/text/vocabulary.h"

namespace rondo::mexp::detail {
namespace {

void read_layer(DumpReader& in, const Value& rows, const GroundLayer& layer, World& world) {
    std::size_t tile = 0;
    for (const Value& row : in.items(rows, world.height, world.height)) {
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
    for (const Value& entity : in.items(value["entities"], 0, most_on_island)) {
        ++id.index;
        island.entities.push_back(in.entity(entity, id));
    }
    return island;
}

Text read_string(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"pages", "junk"});
    Text text{.junk = in.optional_bytes(value["junk"])};
    for (const Value& page : in.items(value["pages"], 0, UINT16_MAX)) {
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
        for (const Value& item : in.items(after, count, count))
            junk.after_sections[i++] = in.bytes(item);
    }
    return junk;
}

}  // namespace

std::string pack_world(DumpReader& in, const Value& value) {
    in.expect_fields(value, {"width", "height", "islands", "strings", "island_map", "height_map",
                             "ground", "checksums", "junk_height_map_size", "junk_ground_size",
                             "junk_before_islands", "junk_before_strings", "junk_after_sections"});
    World world{.width = in.u8(value["width"]), .height = in.u8(value["height"])};
    for (const Value& island : in.items(value["islands"], 0, most_islands)) {
        const auto number = static_cast<std::uint8_t>(world.islands.size() + 1);
        world.islands.push_back(read_island(in, island, number));
    }
    for (const Value& text : in.items(value["strings"], 0, UINT16_MAX)) {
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
