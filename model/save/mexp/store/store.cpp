#include "mexp/store/store.h"

#include <algorithm>

namespace rondo::mexp::detail {
namespace {

std::uint8_t type_byte(const Entity& entity) { return static_cast<std::uint8_t>(entity.type); }

}  // namespace

Store::Store(const Allocator& allocator)
    : state_(allocator),
      state_before_undo_(allocator),
      carried_(allocator),
      island_map_(allocator),
      islands_(allocator),
      starting_entities_(allocator) {}

bool Store::load(std::string_view file, std::size_t payload_at, const SaveImage& image,
                 const World& world) {
    const std::size_t capacity = image.entities.slots;
    const std::size_t size = file.size() + world.island_map.size() + capacity;
    if (!state_.resize(size) || !state_before_undo_.resize(size) || !carried_.resize(capacity) ||
        !island_map_.resize(world.island_map.size())) {
        return false;
    }
    std::copy(file.begin(), file.end(), state_.begin());
    std::copy(world.island_map.begin(), world.island_map.end(), island_map_.begin());
    for (const Island& island : world.islands) {
        const std::vector<Entity>& entities = island.entities;
        if (!islands_.push_back({island.respawn, starting_entities_.size(), entities.size()}) ||
            !starting_entities_.append(entities.data(), entities.size())) {
            return false;
        }
    }
    file_size_ = file.size();
    ring_at_ =
        payload_at + load_le<std::uint16_t>(&file[payload_at + (2 * std::size_t{undo_part})]);
    records_ = Records(&state_[payload_at], &state_[file_size_]);
    ring_ = UndoRing(&state_[ring_at_]);
    return true;
}

std::string_view Store::file() {
    update_checksum(state_.data(), file_size_);
    return {state_.data(), file_size_};
}

void Store::begin_play(std::uint8_t first_island) {
    const UndoRing ring = std::exchange(ring_, UndoRing());
    add(Entity{}, 1);
    for (std::size_t island = 1; island <= islands_.size(); ++island) {
        reset_island(static_cast<std::uint8_t>(island));
    }
    reset_island(first_island);
    ring_ = ring;
}

void Store::add(const Entity& entity, std::uint8_t island) {
    ring_.log({UnitKind::creation, {entity.id.island, entity.id.index}});
    records_.take_log(records_.insert(entity, island));
}

std::span<const RecordOffset> Store::carried_with(RecordOffset record) {
    const Entity base = records_.entity(record);
    std::size_t count = 0;
    records_.visit_tile(base.position, [&](RecordOffset other) {
        if (!is_below(records_.entity(other), base)) carried_[count++] = other;
    });
    std::sort(carried_.begin(), carried_.begin() + count, [&](RecordOffset a, RecordOffset b) {
        return is_below(records_.entity(b), records_.entity(a));
    });
    return {carried_.data(), count};
}

void Store::carry(RecordOffset record, Position to) {
    const Position from = records_.entity(record).position;
    std::uint8_t owner = island_map_[records_.tile_of(to)];
    if (owner == 0) owner = records_.tile_owner(to);
    if (owner == 0) owner = records_.tile_owner(from);
    records_.relocate(carried_with(record), to, to.height - from.height, owner);
}

void Store::move(RecordOffset record, Position to) {
    const auto [type, id, from, extras] = records_.entity(record);
    ring_.log({UnitKind::move, {id.island, id.index, from.x, from.y, from.height}});
    carry(record, to);
}

void Store::remove(RecordOffset record) {
    const Entity entity = records_.entity(record);
    const auto& [type, id, at, extras] = entity;
    ring_.log({UnitKind::deletion, {type_byte(entity), at.x, at.y, id.island, id.index}});
    ring_.log(
        {UnitKind::deletion_details, {records_.owner(record), at.height, extras[0], extras[1]}});
    records_.erase(record);
    drop_onto(at);
}

int Store::top_height(RecordOffset record) const {
    int top = 0;
    records_.visit_tile(records_.entity(record).position, [&](RecordOffset other) {
        top = std::max<int>(top, records_.entity(other).position.height);
    });
    return top;
}

// The lowest record on the tile at `least_height` or above, or 0.
RecordOffset Store::lowest_from(Position at, int least_height) const {
    RecordOffset lowest = 0;
    records_.visit_tile(at, [&](RecordOffset record) {
        const Entity entity = records_.entity(record);
        if (entity.position.height < least_height) return;
        if (lowest == 0 || is_below(entity, records_.entity(lowest))) lowest = record;
    });
    return lowest;
}

void Store::drop_onto(Position hole) {
    const RecordOffset lowest = lowest_from(hole, hole.height);
    // Something that is still at that height holds the rest up.
    if (lowest != 0 && records_.entity(lowest).position != hole) move(lowest, hole);
}

void Store::set_type(RecordOffset record, EntityType type) {
    Entity entity = records_.entity(record);
    const bool held_log = records_.holds_log(record);
    entity.type = type;
    records_.rewrite(record, entity);
    if (held_log) records_.take_log(record);
}

void Store::change_type(RecordOffset record, EntityType type) {
    const Entity entity = records_.entity(record);
    const int rise = height_of(type) - height_of(entity.type);
    const int just_above = entity.position.height + 1;
    // The move is logged first and so undone last, which makes undo exact also for an entity that
    // did not rest on this one.
    if (const RecordOffset above = lowest_from(entity.position, just_above);
        above != 0 && rise != 0) {
        Position to = records_.entity(above).position;
        to.height = static_cast<std::uint8_t>(std::max(to.height + rise, just_above));
        move(above, to);
    }
    ring_.log({UnitKind::type_change, {entity.id.island, entity.id.index, type_byte(entity)}});
    set_type(record, type);
}

void Store::make_raft(RecordOffset base, RecordOffset log) {
    const EntityId id = records_.entity(base).id;
    const Entity added = records_.entity(log);
    remove(log);
    const RecordOffset record = records_.own_record(id);
    const Entity before = records_.entity(record);
    // The game leaves the unit's last two bytes unused. They let undo restore the extras.
    ring_.log({UnitKind::raft_made,
               {id.island, id.index, type_byte(added), before.extras[0], before.extras[1]}});
    records_.rewrite(record, as_raft(before, added.id));
    records_.take_log(record);
}

void Store::split_raft(RecordOffset raft, EntityId log) {
    const Entity before = records_.entity(raft);
    const bool is_main = before.id == log;
    Entity rest = as_log(before);
    if (is_main) rest.id = before.other_log();
    ring_.log({UnitKind::raft_split,
               {rest.id.island, rest.id.index, log.island, log.index, std::uint8_t{is_main}}});
    records_.rewrite(raft, rest);
}

void Store::clear_own_tiles(std::uint8_t island) {
    RecordOffset record = records_.head(island);
    while (record != 0) {
        const Entity entity = records_.entity(record);
        const RecordOffset next = records_.next(record);
        // Removing moves a record, so the next one is found again by its ID.
        const EntityId next_id = next == 0 ? player_id : records_.entity(next).id;
        const bool is_player = entity.type == EntityType::player || entity.id == player_id;
        if (!is_player && island_map_[records_.tile_of(entity.position)] == island) remove(record);
        record = next == 0 ? RecordOffset{0} : records_.own_record(next_id);
    }
}

// Takes the entity out of the world wherever it has got to, but no other log with it.
void Store::recall(EntityId id) {
    const RecordOffset record = records_.find(id);
    if (record == 0) return;
    if (records_.holds_log(record)) {
        split_raft(record, id);
    } else {
        remove(record);
    }
}

void Store::reset_island(std::uint8_t island) {
    clear_own_tiles(island);
    Entity player = records_.entity(records_.own_record(player_id));
    remove(records_.own_record(player_id));

    const IslandStart& start = islands_[island - 1U];
    const std::span<const Entity> entities(starting_entities_.data() + start.first_entity,
                                           start.count);
    for (const Entity& entity : entities) recall(entity.id);
    for (const Entity& entity : entities) {
        // Not add(): a raft's extras in the world are stale, and must take no log.
        ring_.log({UnitKind::creation, {entity.id.island, entity.id.index}});
        records_.insert(entity, island);
    }
    player.position = start.respawn;
    add(player, island);
}

}  // namespace rondo::mexp::detail
