#include <algorithm>

#include "mexp/codec/payload.h"
#include "mexp/store/store.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/mexp/tools.h"

namespace rondo::mexp {
namespace detail {
namespace {

struct Glyph {
    char character;
    std::string_view meaning;
};

// By EntityType, and then for any other type.
constexpr Glyph entity_glyphs[] = {{'@', "player"},        {'i', "standing log"},
                                   {'T', "tree"},          {'-', "horizontal log"},
                                   {'|', "vertical log"},  {'=', "horizontal raft"},
                                   {'"', "vertical raft"}, {'8', "snowman"},
                                   {'?', "sign"},          {'*', "unknown type"}};

// The first whose bits a tile has.
constexpr std::pair<std::uint8_t, Glyph> ground_glyphs[] = {{World::rock, {'#', "rock"}},
                                                            {World::ladder, {'H', "ladder"}},
                                                            {World::water, {'~', "water"}},
                                                            {World::stump, {'o', "stump"}},
                                                            {std::uint8_t{0}, {'.', "land"}}};
constexpr Glyph empty_glyph{'.', "no entity"};

const Glyph* ground_glyph(std::uint8_t tile) {
    const auto* entry = ground_glyphs;
    while ((tile & entry->first) != entry->first) ++entry;
    return &entry->second;
}

std::string ruler(std::size_t width) {
    std::string line = "    ";
    for (std::size_t x = 0; x < width; x += 5) {
        line.resize(4 + x, ' ');
        line += std::to_string(x);
    }
    return line + '\n';
}

// Only what the picture shows, wrapped to fit a terminal.
std::string legend(const std::vector<const Glyph*>& tiles) {
    constexpr std::size_t line_width = 80;
    std::string text;
    std::size_t line_start = 0;
    const auto explain = [&](const Glyph& glyph) {
        if (std::find(tiles.begin(), tiles.end(), &glyph) == tiles.end()) return;
        const bool fits = text.size() - line_start + glyph.meaning.size() + 5 <= line_width;
        if (!text.empty()) text += fits ? "   " : "\n";
        if (!fits) line_start = text.size();
        text.append({glyph.character, ' '}).append(glyph.meaning);
    };
    for (const Glyph& glyph : entity_glyphs) explain(glyph);
    for (const auto& [bits, glyph] : ground_glyphs) explain(glyph);
    explain(empty_glyph);
    return text + '\n';
}

std::string picture(const EntityMap& map, std::vector<Entity> entities, const World* world) {
    std::vector<const Glyph*> tiles(std::size_t{map.width} * map.height, &empty_glyph);
    if (world != nullptr) {
        std::transform(world->ground.begin(), world->ground.end(), tiles.begin(), ground_glyph);
    }
    std::stable_sort(entities.begin(), entities.end(), is_below);
    for (const Entity& entity : entities) {
        if (!map.contains(entity.position)) continue;
        const std::size_t glyph =
            std::min(static_cast<std::size_t>(entity.type), std::size(entity_glyphs) - 1);
        tiles[map.index(entity.position)] = &entity_glyphs[glyph];
    }
    std::string text = ruler(map.width);
    for (std::size_t y = 0; y < map.height; ++y) {
        const std::string number = std::to_string(y);
        text.append(3 - number.size(), ' ').append(number).push_back(' ');
        for (std::size_t x = 0; x < map.width; ++x) text += tiles[(y * map.width) + x]->character;
        text += '\n';
    }
    return text + '\n' + legend(tiles);
}

Result<std::string> draw_world(const Variable& variable, std::string_view file) {
    const Result<World> world = decode_world(variable, file);
    if (!world) return world.error();
    std::vector<Entity> entities;
    for (const Island& island : world->islands) {
        entities.insert(entities.end(), island.entities.begin(), island.entities.end());
    }
    if (!world->islands.empty()) {
        entities.push_back({.position = world->islands[first_island(*world) - 1].respawn});
    }
    return picture({world->width, world->height}, std::move(entities), &*world);
}

Result<std::string> draw_save(const Section& in, const World* world) {
    const Result<SaveImage> save = decode_save(in);
    if (!save) return save.error();
    if (world != nullptr) {
        Result<> fits = check_shape(*world);
        if (fits) fits = check_belongs(*save, in, *world);
        if (!fits) return fits.error();
    }
    std::vector<Entity> entities;
    entities.reserve(save->entities.records.size());
    for (const Record& record : save->entities.records) entities.push_back(record.entity);
    return picture(save->map, std::move(entities), world);
}

}  // namespace
}  // namespace detail

Result<std::string> draw(std::string_view bytes, std::string_view file,
                         const World* world) RONDO_TRY {
    using namespace detail;
    const Result<Variable> variable = read_variable(bytes, file);
    if (!variable) return variable.error();
    if (variable->name == world_name) return draw_world(*variable, file);
    if (variable->name == save_name) return draw_save(payload_of(*variable, file), world);
    return byte_error("mexp-wrong-variable",
                      "only a world (MEXPWORL) or a save (MEXPSAVE) can be drawn, and this is " +
                          in_backticks(variable->name),
                      file, 0, 0);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
