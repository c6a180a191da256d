#include "mexp/text/dump_writer.h"
#include "mexp/text/vocabulary.h"

namespace rondo::mexp::detail {
namespace {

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

}  // namespace rondo::mexp::detail
