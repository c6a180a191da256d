#include "mexp/store/records.h"

#include <cstring>

namespace rondo::mexp::detail {
namespace {

constexpr char vacated_type = '\xFF';

char* section_in(char* payload, SavePart part) {
    return payload + load_le<std::uint16_t>(payload + (2 * std::size_t{part}));
}

}  // namespace

Records::Records(char* payload, char* notes)
    : tiles_(section_in(payload, map_part) + 2),
      entities_(section_in(payload, entities_part)),
      pointers_(section_in(payload, pointers_part)),
      is_shared_(notes),
      width_(load_le<std::uint8_t>(tiles_ - 2)),
      height_(load_le<std::uint8_t>(tiles_ - 1)) {
    owners_ = notes + (static_cast<std::ptrdiff_t>(width_) * height_);
    for (std::size_t island = 1; island <= islands(); ++island) {
        for (RecordOffset record = head(island); record != 0; record = next(record)) {
            owner_note(record) = static_cast<char>(island);
            const Position at = entity(record).position;
            if (tile_owner(at) != island) is_shared_[tile_of(at)] = 1;
        }
    }
}

char* Records::pointer_of(EntityId id) const {
    if (id == player_id) return pointers_ + player_pointer_at(islands());
    if (id.island == 0 || id.island > islands()) return nullptr;
    char* list = pointers_ + load_le<std::uint16_t>(pointers_ + (2 * std::size_t{id.island}));
    if (id.index == 0 || id.index > load_le<std::uint8_t>(list)) return nullptr;
    return list + (2 * std::size_t{id.index});
}

void Records::set_pointer(EntityId id, int pointer) {
    store_le<std::int16_t>(pointer_of(id), static_cast<std::int16_t>(pointer));
}

RecordOffset Records::own_record(EntityId id) const {
    const char* at = pointer_of(id);
    return at == nullptr || load_le<std::int16_t>(at) < 0 ? RecordOffset{0}
                                                          : load_le<RecordOffset>(at);
}

RecordOffset Records::find(EntityId id) const {
    const char* at = pointer_of(id);
    const int pointer = at == nullptr ? 0 : load_le<std::int16_t>(at);
    if (pointer >= 0) return static_cast<RecordOffset>(pointer);
    const auto holds_it = [&](std::size_t record) {
        const Entity raft = entity(static_cast<RecordOffset>(record));
        return raft.is_raft() && raft.other_log() == id && raft.id != player_id;
    };
    const auto raft = static_cast<std::size_t>(-pointer);
    if (raft >= begin() && raft < end() && (raft - begin()) % record_size == 0 && holds_it(raft)) {
        return static_cast<RecordOffset>(raft);
    }
    // The game can leave the pointer behind when the raft's record moves.
    for (std::size_t record = begin(); record < end(); record += record_size) {
        if (holds_it(record)) return static_cast<RecordOffset>(record);
    }
    return 0;
}

bool Records::holds_log(RecordOffset raft) const {
    const Entity held = entity(raft);
    return held.is_raft() && held.id != player_id && own_record(held.other_log()) == 0 &&
           find(held.other_log()) == raft;
}

void Records::take_log(RecordOffset raft) {
    const Entity held = entity(raft);
    const EntityId log = held.other_log();
    if (!held.is_raft() || held.id == player_id || log == player_id || !is_known(log)) return;
    if (find(log) == 0 || holds_log(raft)) set_pointer(log, -raft);
}

void Records::clear_pointers(RecordOffset record) {
    if (holds_log(record)) set_pointer(entity(record).other_log(), 0);
    set_pointer(entity(record).id, 0);
}

RecordOffset Records::insert(const Entity& entity, std::uint8_t island) {
    // Every ID has a record reserved, so there is room.
    const RecordOffset record = end();
    set_link(first_free_at(islands()), static_cast<RecordOffset>(record + record_size));
    store_entity(entities_ + record, entity);
    link_at_head(record, island);
    claim_tile(entity.position, island);
    set_pointer(entity.id, record);
    return record;
}

void Records::erase(RecordOffset record) {
    const Position at = entity(record).position;
    unlink(record);
    clear_pointers(record);
    const auto last = static_cast<RecordOffset>(end() - record_size);
    if (last != record) {
        const Entity moved = entity(last);
        if (holds_log(last)) set_pointer(moved.other_log(), -record);
        set_pointer(moved.id, record);
        bridge(last, record, record);
        owner_note(record) = owner_note(last);
        std::memcpy(entities_ + record, entities_ + last, record_size);
        entities_[last] = vacated_type;
    }
    set_link(first_free_at(islands()), last);
    settle_tile(at);
}

void Records::rewrite(RecordOffset record, const Entity& entity) {
    clear_pointers(record);
    store_entity(entities_ + record, entity);
    set_pointer(entity.id, record);
}

void Records::relocate(std::span<const RecordOffset> moving, Position to, int rise,
                       std::uint8_t island) {
    const Position from = entity(moving.front()).position;
    for (const RecordOffset record : moving) {
        Entity moved = entity(record);
        moved.position = {to.x, to.y, static_cast<std::uint8_t>(moved.position.height + rise)};
        store_entity(entities_ + record, moved);
        if (owner(record) == island) continue;
        unlink(record);
        link_at_head(record, island);
    }
    claim_tile(to, island);
    settle_tile(from);
}

void Records::link_at_head(RecordOffset record, std::uint8_t island) {
    const RecordOffset old_head = head(island);
    set_link(record + previous_link_at, 0);
    set_link(record + next_link_at, old_head);
    if (old_head != 0) set_link(old_head + previous_link_at, record);
    set_link(head_at(island), record);
    owner_note(record) = static_cast<char>(island);
}

// Turns the two links that lead to `record` elsewhere.
void Records::bridge(RecordOffset record, RecordOffset from_before, RecordOffset from_after) {
    const RecordOffset before = link(record + previous_link_at);
    const RecordOffset after = next(record);
    set_link(before == 0 ? head_at(owner(record)) : before + next_link_at, from_before);
    if (after != 0) set_link(after + previous_link_at, from_after);
}

void Records::unlink(RecordOffset record) {
    bridge(record, next(record), link(record + previous_link_at));
}

void Records::claim_tile(Position at, std::uint8_t island) {
    if (tile_owner(at) != 0 && tile_owner(at) != island) is_shared_[tile_of(at)] = 1;
    tiles_[tile_of(at)] = static_cast<char>(island);
}

// After entities have left: the tile keeps its owner if it can, else gets another's, else none.
void Records::settle_tile(Position at) {
    std::uint8_t remaining = 0;
    bool is_shared = false;
    visit_tile(at, [&](RecordOffset record) {
        is_shared = is_shared || (remaining != 0 && remaining != owner(record));
        if (remaining != tile_owner(at)) remaining = owner(record);
    });
    tiles_[tile_of(at)] = static_cast<char>(remaining);
    is_shared_[tile_of(at)] = is_shared ? 1 : 0;
}

}  // namespace rondo::mexp::detail
