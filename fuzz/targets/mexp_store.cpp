// Whatever save is accepted stays sound under any changes, and a refused change does nothing.
// A change of type moves what stands above by the change in height, and undo reverses it exactly.
// Each four bytes of the input are a change, or a patch to the save's payload, which is then
// wrapped and read again. That is how stale pointers and hostile undo units get in.
#include <vector>

#include "rondo/mexp/save.h"
#include "support/mexp_input.h"
#include "support/require.h"

namespace {

using rondo::mexp::EntityType;

rondo::mexp::World strait_world() {
    return {.width = 4,
            .height = 1,
            .island_map = {1, 0, 0, 2},
            .height_map = {0, 0, 0, 0},
            .ground = {0, 0, 0, 0},
            .islands = {{.respawn = {0, 0, 3},
                         .entities = {{EntityType::horizontal_log, {1, 1}, {0, 0, 1}},
                                      {EntityType::vertical_log, {1, 2}, {0, 0, 2}},
                                      {EntityType::vertical_raft, {1, 3}, {1, 0, 1}, {2, 1}}}},
                        {.respawn = {3, 0, 1},
                         .entities = {{EntityType::vertical_log, {2, 1}, {3, 0, 1}},
                                      {EntityType::tree, {2, 2}, {0, 0, 2}}}}}};
}

rondo::mexp::EntityId id_from(std::uint8_t byte) {
    return {static_cast<std::uint8_t>(byte & 3), static_cast<std::uint8_t>((byte >> 2) & 3)};
}

rondo::Result<> patch_and_reload(rondo::mexp::Save& save, const rondo::mexp::World& world,
                                 std::size_t at, std::uint8_t byte) {
    std::string payload = rondo::mexp::read_variable(save.bytes())->payload;
    payload[at] = static_cast<char>(byte);
    auto read = rondo::mexp::Save::read(rondo::fuzz::as_8xv("MEXPSAVE", payload), world);
    if (!read) return read.error();
    save = *std::move(read);
    return {};
}

int lies_down(EntityType type) {
    return type == EntityType::horizontal_log || type == EntityType::vertical_log ? 1 : 0;
}

void check_heights(const rondo::mexp::Save& save, const std::vector<rondo::mexp::Entity>& before,
                   const rondo::mexp::Entity& changed, EntityType type) {
    const rondo::mexp::Position base = changed.position;
    const auto is_above = [&](rondo::mexp::Position at) {
        return at.x == base.x && at.y == base.y && at.height > base.height;
    };
    int rise = lies_down(changed.type) - lies_down(type);
    for (const rondo::mexp::Entity& entity : before) {
        if (is_above(entity.position) && entity.position.height + rise == base.height) rise = 0;
    }
    for (const rondo::mexp::Entity& entity : before) {
        const int expected = entity.position.height + (is_above(entity.position) ? rise : 0);
        FUZZ_REQUIRE(save.find(entity.id).value_or(entity).position.height == expected);
    }
}

rondo::Result<> change_type_and_check(rondo::mexp::Save& save, const rondo::mexp::World& world,
                                      rondo::mexp::EntityId id, EntityType type) {
    const std::vector<rondo::mexp::Entity> before = save.entities();
    const rondo::mexp::Entity changed = save.find(id).value_or(rondo::mexp::Entity{});
    // In a copy, the change is a turn of its own.
    rondo::mexp::Save copy = *rondo::mexp::Save::read(save.bytes(), world);
    if (copy.change_type(id, type)) FUZZ_REQUIRE(copy.undo().ok() && copy.entities() == before);
    rondo::Result<> outcome = save.change_type(id, type);
    if (outcome) check_heights(save, before, changed, type);
    return outcome;
}

rondo::Result<> apply_step(rondo::mexp::Save& save, const rondo::mexp::World& world,
                           const std::uint8_t* step) {
    const rondo::mexp::EntityId id = id_from(step[1]);
    const rondo::mexp::Position at{static_cast<std::uint8_t>(step[2] % 5), 0, step[3]};
    const auto type = static_cast<EntityType>(step[1] >> 4);
    const auto island = static_cast<std::uint8_t>(step[0] >> 6);
    const rondo::mexp::EntityId other = id_from(step[3]);
    switch ((step[0] & 63) % 10) {
        case 0:
            return save.add({type, id, at, {other.island, other.index}}, island);
        case 1:
            return save.move(id, at);
        case 2:
            return save.remove(id);
        case 3:
            return change_type_and_check(save, world, id, type);
        case 4:
            return save.make_raft(id, other);
        case 5:
            return save.split_raft(id);
        case 6:
            return save.reset_island(island);
        case 7:
            return save.undo();
        case 8:
            return patch_and_reload(save, world, step[1] + (256U * (step[2] & 1U)), step[3]);
        default:
            save.end_turn();
            return {};
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const rondo::mexp::World world = strait_world();
    rondo::mexp::Save save = *rondo::mexp::Save::start(world);
    std::string before(save.bytes());
    for (std::size_t at = 0; at + 4 <= size; at += 4) {
        const bool changed = apply_step(save, world, data + at).ok();
        const std::string_view after = save.bytes();
        FUZZ_REQUIRE(changed || after == before);
        if (!changed) continue;
        const std::string error = rondo::fuzz::mexp_error(after);
        FUZZ_REQUIRE_WITH(error.empty(), error);
        before = after;
    }
    return 0;
}
