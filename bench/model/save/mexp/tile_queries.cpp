// What is on each tile of a 12 by 8 screen, as the world around the screen grows.
#include <algorithm>

#include "harness/rows.h"
#include "rondo/mexp/save.h"

namespace rondo::bench {
namespace {

using mexp::Entity;

// The world is a grid of islands, each a screen in size, with ten entities each.
constexpr int screen_width = 12;
constexpr int screen_height = 8;
constexpr int islands_across = 20;
constexpr int islands_down = 10;
constexpr int on_each_island = 10;

mexp::World grid_world(int entities) {
    mexp::World world{.width = screen_width * islands_across,
                      .height = screen_height * islands_down};
    for (int y = 0; y < world.height; ++y) {
        for (int x = 0; x < world.width; ++x) {
            const int island = ((y / screen_height) * islands_across) + (x / screen_width) + 1;
            world.island_map.push_back(static_cast<std::uint8_t>(island));
        }
    }
    world.height_map.resize(world.island_map.size());
    world.ground.resize(world.island_map.size());
    for (int number = 0; number < islands_across * islands_down; ++number) {
        const auto place = [number](int x, int y, int height) {
            return mexp::Position{
                static_cast<std::uint8_t>(((number % islands_across) * screen_width) + x),
                static_cast<std::uint8_t>(((number / islands_across) * screen_height) + y),
                static_cast<std::uint8_t>(height)};
        };
        mexp::Island& island = world.islands.emplace_back();
        island.respawn = place(0, 0, 1);
        // The player is the first island's tenth. The ninth stands on the first.
        const int count = number == 0 ? on_each_island - 1 : on_each_island;
        for (int i = 1; i <= count && number * on_each_island < entities; ++i) {
            const mexp::EntityId id{static_cast<std::uint8_t>(number + 1),
                                    static_cast<std::uint8_t>(i)};
            island.entities.push_back({mexp::EntityType::standing_log, id,
                                       i == 9 ? place(1, 1, 3) : place(i, i % screen_height, 1)});
        }
    }
    return world;
}

void scan_for_tile(const std::vector<Entity>& all, int x, int y, std::vector<Entity>& stack) {
    for (const Entity& entity : all) {
        if (entity.position.x == x && entity.position.y == y) stack.push_back(entity);
    }
    std::sort(stack.begin(), stack.end(), [](const Entity& a, const Entity& b) {
        return a.position.height < b.position.height;
    });
}

enum class Method : std::uint8_t { plain_scan, tile_map, island_ownership };

template <Method method>
Side screen_query(const std::string& name, int entities) {
    return timed(name, [entities] {
        mexp::Save save = must(mexp::Save::start(grid_world(entities)));
        std::vector<Entity> all = save.entities();
        require(std::ssize(all) == entities, "the world has the stated number of entities");
        return [save = std::move(save), all = std::move(all),
                stack = std::vector<Entity>()]() mutable {
            std::size_t found = 0;
            for (int y = 0; y < screen_height; ++y) {
                for (int x = 0; x < screen_width; ++x) {
                    stack.clear();
                    if (method == Method::island_ownership) {
                        save.entities_at(x, y, stack);
                    } else if (method == Method::plain_scan || save.owner_at(x, y) != 0) {
                        scan_for_tile(all, x, y, stack);
                    }
                    found += stack.size();
                    keep(stack);
                }
            }
            require(found == on_each_island, "the screen shows ten entities");
        };
    });
}

RONDO_BENCH_ROWS(mexp, add_tile_query_rows) {
    const std::pair<int, std::string> sizes[] = {{10, "10"}, {100, "100"}, {2'000, "2,000"}};
    for (const auto& [entities, label] : sizes) {
        const std::string row = "a screen of tiles, " + label + " entities, against ";
        const Side ours = screen_query<Method::island_ownership>("island ownership", entities);
        rows.add(row + "a scan", ours, screen_query<Method::plain_scan>("plain scan", entities));
        rows.add(row + "the tile map", ours,
                 screen_query<Method::tile_map>("tile map alone", entities));
    }
}

}  // namespace
}  // namespace rondo::bench
