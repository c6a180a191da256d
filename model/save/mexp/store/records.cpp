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
        for (Slot slot = head(island); slot != 0; slot = next(slot)) {
            owner_note(slot) = static_cast<char>(island);
            const Position at = entity(slot).position;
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

Slot Records::own_record(EntityId id) const {
    const char* at = pointer_of(id);
    return at == nullptr || load_le<std::int16_t>(at) < 0 ? Slot{0} : load_le<Slot>(at);
}

Slot Records::find(EntityId id) const {
    const char* at = pointer_of(id);
    const int pointer = at == nullptr ? 0 : load_le<std::int16_t>(at);
    if (pointer >= 0) return static_cast<Slot>(pointer);
    const auto holds_it = [&](std::size_t slot) {
        const Entity raft = entity(static_cast<Slot>(slot));
        return raft.is_raft() && raft.other_log() == id && raft.id != player_id;
    };
    const auto raft = static_cast<std::size_t>(-pointer);
    if (raft >= begin() && raft < end() && (raft - begin()) % record_size == 0 && holds_it(raft)) {
        return static_cast<Slot>(raft);
    }
    // The game can leave the pointer behind when the raft's record moves.
    for (std::size_t slot = begin(); slot < end(); slot += record_size) {
        if (holds_it(slot)) return static_cast<Slot>(slot);
    }
    return 0;
}

bool Records::holds_log(Slot raft) const {
    const Entity held = entity(raft);
    return held.is_raft() && held.id != player_id && own_record(held.other_log()) == 0 &&
           find(held.other_log()) == raft;
}

void Records::take_log(Slot raft) {
    const Entity held = entity(raft);
    const EntityId log = held.other_log();
    if (!held.is_raft() || held.id == player_id || log == player_id || !is_known(log)) return;
    if (find(log) == 0 || holds_log(raft)) set_pointer(log, -raft);
}

void Records::clear_pointers(Slot slot) {
    if (holds_log(slot)) set_pointer(entity(slot).other_log(), 0);
    set_pointer(entity(slot).id, 0);
}

Slot Records::insert(const Entity& entity, std::uint8_t island) {
    // Every ID has a slot to itself, so one is free.
    const Slot slot = end();
    set_link(first_free_at(islands()), static_cast<Slot>(slot + record_size));
    store_entity(entities_ + slot, entity);
    link_at_head(slot, island);
    claim_tile(entity.position, island);
    set_pointer(entity.id, slot);
    return slot;
}

void Records::erase(Slot slot) {
    const Position at = entity(slot).position;
    unlink(slot);
    clear_pointers(slot);
    const auto last = static_cast<Slot>(end() - record_size);
    if (last != slot) {
        const Entity moved = entity(last);
        if (holds_log(last)) set_pointer(moved.other_log(), -slot);
        set_pointer(moved.id, slot);
        bridge(last, slot, slot);
        owner_note(slot) = owner_note(last);
        std::memcpy(entities_ + slot, entities_ + last, record_size);
        entities_[last] = vacated_type;
    }
    set_link(first_free_at(islands()), last);
    settle_tile(at);
}

void Records::rewrite(Slot slot, const Entity& entity) {
    clear_pointers(slot);
    store_entity(entities_ + slot, entity);
    set_pointer(entity.id, slot);
}

void Records::relocate(std::span<const Slot> slots, Position to, int rise, std::uint8_t island) {
    const Position from = entity(slots.front()).position;
    for (const Slot slot : slots) {
        Entity moved = entity(slot);
        moved.position = {to.x, to.y, static_cast<std::uint8_t>(moved.position.height + rise)};
        store_entity(entities_ + slot, moved);
        if (owner(slot) == island) continue;
        unlink(slot);
        link_at_head(slot, island);
    }
    claim_tile(to, island);
    settle_tile(from);
}

void Records::link_at_head(Slot slot, std::uint8_t island) {
    const Slot old_head = head(island);
    set_link(slot + previous_link_at, 0);
    set_link(slot + next_link_at, old_head);
    if (old_head != 0) set_link(old_head + previous_link_at, slot);
    set_link(head_at(island), slot);
    owner_note(slot) = static_cast<char>(island);
}

// Turns the two links that lead to `slot` elsewhere.
void Records::bridge(Slot slot, Slot from_before, Slot from_after) {
    const Slot before = link(slot + previous_link_at);
    const Slot after = next(slot);
    set_link(before == 0 ? head_at(owner(slot)) : before + next_link_at, from_before);
    if (after != 0) set_link(after + previous_link_at, from_after);
}

void Records::unlink(Slot slot) { bridge(slot, next(slot), link(slot + previous_link_at)); }

void Records::claim_tile(Position at, std::uint8_t island) {
    if (tile_owner(at) != 0 && tile_owner(at) != island) is_shared_[tile_of(at)] = 1;
    tiles_[tile_of(at)] = static_cast<char>(island);
}

// After entities have left: the tile keeps its owner if it can, else gets another's, else none.
void Records::settle_tile(Position at) {
    std::uint8_t remaining = 0;
    bool is_shared = false;
    visit_tile(at, [&](Slot slot) {
        is_shared = is_shared || (remaining != 0 && remaining != owner(slot));
        if (remaining != tile_owner(at)) remaining = owner(slot);
    });
    tiles_[tile_of(at)] = static_cast<char>(remaining);
    is_shared_[tile_of(at)] = is_shared ? 1 : 0;
}

}  // namespace rondo::mexp::detail
