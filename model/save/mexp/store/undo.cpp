// Reversing a turn. The ring may come from a file, so every unit is checked against the state.
#include <algorithm>

#include "mexp/store/store.h"

namespace rondo::mexp::detail {

Result<> Store::undo() {
    std::copy(state_.begin(), state_.end(), state_before_undo_.begin());
    Turn turn;
    if (!ring_.pop(turn)) return Diagnostic{"mexp-nothing-to-undo", "there is no turn to undo"};
    if (reverse(turn) && records_.own_record(player_id) != 0) return {};
    std::copy(state_before_undo_.begin(), state_before_undo_.end(), state_.begin());
    return byte_error("mexp-bad-undo", "the last turn in the undo ring does not fit the entities",
                      {}, ring_at_ + ring_.current_offset(), unit_size);
}

bool Store::reverse(const Turn& turn) {
    for (std::size_t i = 0; i < turn.count; ++i) {
        const Unit& unit = turn.units[i];
        if (unit.kind != UnitKind::deletion_details) {
            if (!reverse(unit)) return false;
        } else if (++i == turn.count || !reverse_deletion(turn.units[i], unit)) {
            return false;
        }
    }
    return true;
}

bool Store::reverse(const Unit& unit) {
    const RecordOffset record = records_.own_record(unit.id());
    if (record == 0) return false;
    const auto& data = unit.data;
    switch (unit.kind) {
        case UnitKind::move:
            if (!records_.contains(data[2], data[3])) return false;
            carry(record, {data[2], data[3], data[4]});
            return true;
        case UnitKind::type_change:
            reverse_type_change(record, static_cast<EntityType>(data[2]));
            return true;
        case UnitKind::raft_made: {
            if (!records_.entity(record).is_raft()) return false;
            Entity log = as_log(records_.entity(record));
            log.extras = {data[3], data[4]};
            records_.rewrite(record, log);
            return true;
        }
        case UnitKind::creation:
            // Adding lifted nothing, so nothing drops.
            records_.erase(record);
            return true;
        case UnitKind::raft_split:
            return reverse_split(record, unit);
        default:
            return false;
    }
}

// The game undoes a change of type by changing the type back, so its ring need not log what that
// moved. Only what rests on the entity follows: in a save of Rondo 0.1.0 the rest never moved.
void Store::reverse_type_change(RecordOffset record, EntityType type) {
    const Entity entity = records_.entity(record);
    const int rise = height_of(type) - height_of(entity.type);
    set_type(record, type);
    const RecordOffset above = lowest_from(entity.position, entity.position.height + 1);
    if (above == 0 || rise == 0 || top_height(record) + rise > UINT8_MAX) return;
    Position at = records_.entity(above).position;
    if (at.height != entity.position.height + height_of(entity.type)) return;
    at.height = static_cast<std::uint8_t>(at.height + rise);
    carry(above, at);
}

bool Store::reverse_deletion(const Unit& deletion, const Unit& details) {
    const std::uint8_t owner = details.data[0];
    const Entity entity{.type = static_cast<EntityType>(deletion.data[0]),
                        .id = deletion.id(3),
                        .position = {deletion.data[1], deletion.data[2], details.data[1]},
                        .extras = {details.data[2], details.data[3]}};
    if (deletion.kind != UnitKind::deletion || owner == 0 || owner > records_.islands() ||
        !records_.contains(entity.position.x, entity.position.y) || !records_.is_known(entity.id) ||
        records_.own_record(entity.id) != 0) {
        return false;
    }
    records_.take_log(records_.insert(entity, owner));
    return true;
}

bool Store::reverse_split(RecordOffset record, const Unit& unit) {
    const Entity rest = records_.entity(record);
    const EntityId removed = unit.id(2);
    if (!is_lying_log(rest) || rest.id == player_id || removed == player_id ||
        !records_.is_known(removed) || records_.find(removed) != 0) {
        return false;
    }
    const bool was_main = unit.data[4] != 0;
    Entity raft = as_raft(rest, was_main ? rest.id : removed);
    if (was_main) raft.id = removed;
    records_.rewrite(record, raft);
    records_.take_log(record);
    return true;
}

}  // namespace rondo::mexp::detail
