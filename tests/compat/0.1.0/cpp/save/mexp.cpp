// MExp's files and its entity store.
#include <utility>

#include <rondo/mexp/entity.h>
#include <rondo/mexp/save.h>
#include <rondo/mexp/tools.h>
#include <rondo/mexp/variable.h>
#include <rondo/mexp/world.h>

#include "check.h"

namespace compat {
namespace {

namespace mexp = rondo::mexp;
using mexp::EntityType;

// One island of three tiles: the player, a tree and a log.
mexp::World one_island() {
    const mexp::Island island{.respawn = {.x = 0, .y = 0, .height = 2},
                              .first = 1,
                              .previous = 0,
                              .next = 0,
                              .unused = 0,
                              .entities = {{.type = EntityType::tree,
                                            .id = {.island = 1, .index = 1},
                                            .position = {1, 0, 2},
                                            .extras = {}},
                                           {EntityType::vertical_log, {1, 2}, {2, 0, 2}}},
                              .junk = {}};
    return {.width = 4,
            .height = 1,
            .island_map = {1, 1, 1, 1},
            .height_map = {2, 2, 2, 2},
            .ground = {0, 0, 0, mexp::World::ladder},
            .islands = {island},
            .strings = {mexp::Text{.pages = {"HELLO"}, .junk = {}}},
            .checksums = {1, 2, 3, 4, 5},
            .envelope = {},
            .junk = mexp::World::Junk{.height_map_size = {},
                                      .ground_size = {},
                                      .before_islands = "xy",
                                      .before_strings = {},
                                      .after_sections = {}}};
}

}  // namespace

CASE(mexp_constants_are_the_games) {
    int number = 0;
    for (const EntityType type :
         {EntityType::player, EntityType::standing_log, EntityType::tree,
          EntityType::horizontal_log, EntityType::vertical_log, EntityType::horizontal_raft,
          EntityType::vertical_raft, EntityType::snowman, EntityType::sign}) {
        CHECK(static_cast<int>(type) == number++);
    }
    static_assert(mexp::World::ladder == 1 && mexp::World::water == 2);
    static_assert(mexp::World::stump == 4 && mexp::World::rock == 8);
    static_assert(mexp::player_id == mexp::EntityId{} && mexp::player_id < mexp::EntityId{1, 1});
    constexpr mexp::Entity raft{.type = EntityType::vertical_raft, .extras = {1, 2}};
    static_assert(raft.is_raft() && raft.other_log() == mexp::EntityId{1, 2});
    static_assert(raft.string_number() == 513 && raft != mexp::Entity{});
}

CASE(mexp_variables_go_there_and_back) {
    const auto bytes = mexp::write_variable({.name = "OTHER",
                                             .payload = "abc",
                                             .envelope = {.comment = "note",
                                                          .product = 1,
                                                          .version = 2,
                                                          .flags = mexp::Envelope::archived,
                                                          .old_header = false}});
    CHECK(bytes->size() == 79 && mexp::is_8xv(*bytes) && !mexp::is_8xv("junk"));
    const rondo::Result<mexp::Variable> variable = mexp::read_variable(*bytes);
    CHECK(variable->name == "OTHER" && variable->payload == "abc");
    CHECK(variable->envelope.comment == "note" && variable->envelope.flags == 0x80);
    CHECK(fails_with(mexp::read_variable("junk", "a.8xv"), "mexp-not-8xv"));
    CHECK(fails_with(mexp::read_world(*bytes, "a.8xv"), "mexp-wrong-variable"));
}

CASE(mexp_worlds_are_dumped_and_drawn) {
    const mexp::World world = one_island();
    const std::string bytes = *mexp::write_world(world);
    CHECK(mexp::read_world(bytes)->junk.before_islands == "xy");
    CHECK(mexp::inspect(bytes).empty() && any_has_code(mexp::inspect("junk", "a"), "mexp-not-8xv"));
    const rondo::Document dump = parsed(*mexp::dump(bytes));
    CHECK(mexp::is_dump(dump.root()) && *mexp::pack(dump.root()) == bytes);
    CHECK(!mexp::is_dump({}) && !mexp::dump("junk", "a.8xv"));
    CHECK(contains(*mexp::draw(bytes), "T|H"));
    mexp::Save save = *mexp::Save::start(world);
    CHECK(contains(*mexp::draw(save.bytes(), {}, &world), "@T|H"));
}

CASE(mexp_store_plays_and_undoes) {
    const mexp::World world = one_island();
    Heap heap;
    mexp::Save none;
    CHECK(none.entities().empty());
    none = *mexp::Save::start(
        world, mexp::SaveOptions{
                   .file = "save.8xv", .world_file = "world.8xv", .allocator = heap.allocator()});
    mexp::Save save(std::move(none));
    const std::vector<mexp::Entity> start = save.entities();
    REQUIRE(start.size() == 3 && heap.live_bytes > 0);
    CHECK(save.owner_at(1, 0) == 1 && save.owner_at(3, 0) == 0);

    CHECK(save.move(mexp::player_id, {.x = 3, .y = 0, .height = 2}));
    std::vector<mexp::Entity> stack;
    save.entities_at(3, 0, stack);
    CHECK(stack.size() == 1 && stack[0].type == EntityType::player);
    save.end_turn();
    CHECK(save.undo() && save.find({})->position == mexp::Position{0, 0, 2});

    CHECK(save.change_type({1, 1}, EntityType::horizontal_log));
    CHECK(save.make_raft({1, 2}, {1, 1}) && save.find({1, 1})->is_raft());
    CHECK(save.split_raft({1, 1}) && !save.find({1, 1}));
    CHECK(save.add({.type = EntityType::snowman, .id = {1, 1}, .position = {3, 0, 2}}, 1));
    CHECK(save.remove({1, 2}) && fails_with(save.remove({1, 2}), "mexp-no-entity"));
    CHECK(mexp::Save::read(save.bytes(), world)->entities() == save.entities());
    CHECK(save.reset_island(1));
    for (const mexp::Entity& entity : start) CHECK(save.find(entity.id) == entity);

    mexp::World other = world;
    other.checksums[0] = 9;
    CHECK(fails_with(mexp::Save::read(save.bytes(), other, {}), "mexp-other-world"));
}

CASE(faults_in_mexp_keep_their_codes) {
    mexp::World world = one_island();
    mexp::Save save = *mexp::Save::start(world);
    CHECK(fails_with(save.undo(), "mexp-nothing-to-undo"));
    CHECK(fails_with(save.move({}, {9, 0, 2}), "mexp-off-map"));
    CHECK(fails_with(save.move({}, {1, 0, 2}), "mexp-occupied"));
    CHECK(fails_with(save.change_type({}, EntityType::tree), "mexp-wrong-type"));
    CHECK(fails_with(save.reset_island(9), "mexp-bad-island"));
    CHECK(fails_with(mexp::pack(parsed("TiVariable(name: 1)").root()), "mexp-bad-dump"));
    CHECK(fails_with(mexp::write_variable({"BIG", std::string(70'000, 'a')}), "mexp-too-large"));

    std::string bytes = *mexp::write_world(world);
    CHECK(fails_with(mexp::read_world(bytes.substr(0, 60)), "mexp-truncated"));
    bytes.back() ^= 1;
    CHECK(fails_with(mexp::read_world(bytes), "mexp-bad-checksum"));

    world.island_map[0] = 0;
    world.islands[0].first = 0;
    world.islands[0].next = 9;
    world.islands[0].entities[0].type = EntityType::player;
    world.islands[0].entities[1] = {EntityType::sign, {1, 2}, {2, 0, 2}, {9, 0}};
    const std::vector<rondo::Diagnostic> warnings = mexp::inspect(*mexp::write_world(world));
    for (const char* code : {"mexp-stray-respawn", "mexp-no-first-island", "mexp-missing-neighbour",
                             "mexp-odd-type", "mexp-missing-string"}) {
        CHECK(any_has_code(warnings, code));
    }
}

}  // namespace compat
