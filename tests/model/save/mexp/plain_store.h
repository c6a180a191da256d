// The store's rules over a plain array, with no index, to hold the real one to.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "rondo/mexp/world.h"

namespace rondo::mexp {

// Each change returns whether it was allowed. What stands on land is taken to be that island's.
struct PlainStore {
    const World* world;
    std::vector<Entity> all;

    static bool is_lying(const Entity& e) {
        return e.type == EntityType::horizontal_log || e.type == EntityType::vertical_log;
    }
    static bool has_two_logs(const Entity& e) { return e.is_raft() && e.other_log() != player_id; }

    Entity* find(EntityId id) {
        for (Entity& e : all) {
            if (e.id == id || (has_two_logs(e) && e.other_log() == id)) return &e;
        }
        return nullptr;
    }

    // From bottom to top.
    std::vector<Entity*> stack(Position at) {
        std::vector<Entity*> found;
        for (Entity& e : all) {
            if (e.position.x == at.x && e.position.y == at.y) found.push_back(&e);
        }
        std::sort(found.begin(), found.end(), [](const Entity* a, const Entity* b) {
            return std::tie(a->position.height, b->id) < std::tie(b->position.height, a->id);
        });
        return found;
    }

    bool add(const Entity& entity) {
        if (find(entity.id) != nullptr) return false;
        all.push_back(entity);
        return true;
    }

    bool move(EntityId id, Position to) {
        const Entity* base = find(id);
        if (base == nullptr) return false;
        std::vector<Entity*> carried = stack(base->position);
        carried.erase(carried.begin(), std::find(carried.begin(), carried.end(), base));
        const int rise = to.height - base->position.height;
        for (const Entity* there : stack(to)) {
            const bool stays = std::find(carried.begin(), carried.end(), there) == carried.end();
            if (stays && there->position.height >= to.height) return false;
        }
        if (carried.back()->position.height + rise > 255) return false;
        for (Entity* e : carried) {
            e->position = {to.x, to.y, static_cast<std::uint8_t>(e->position.height + rise)};
        }
        return true;
    }

    bool remove(EntityId id) {
        const Entity* entity = find(id);
        if (entity == nullptr) return false;
        const Position hole = entity->position;
        all.erase(all.begin() + (entity - all.data()));
        for (const Entity* above : stack(hole)) {
            if (above->position.height < hole.height) continue;
            move(above->id, hole);
            break;
        }
        return true;
    }

    bool change_type(EntityId id, EntityType type) {
        Entity* entity = find(id);
        if (entity == nullptr || id == player_id || entity->is_raft()) return false;
        const int rise = (is_lying(*entity) ? 1 : 0) - (is_lying({.type = type}) ? 1 : 0);
        const int base = entity->position.height;
        std::vector<Entity*> above = stack(entity->position);
        std::erase_if(above, [&](const Entity* e) { return e->position.height <= base; });
        if (!above.empty() && above.back()->position.height + rise > 255) return false;
        entity->type = type;
        if (above.empty() || above.front()->position.height + rise == base) return true;
        for (Entity* e : above)
            e->position.height = static_cast<std::uint8_t>(e->position.height + rise);
        return true;
    }

    bool make_raft(EntityId base, EntityId log) {
        if (base == log || find(base) == nullptr || find(log) == nullptr) return false;
        if (!is_lying(*find(base)) || !is_lying(*find(log))) return false;
        remove(log);
        Entity& raft = *find(base);
        raft.type = raft.type == EntityType::horizontal_log ? EntityType::horizontal_raft
                                                            : EntityType::vertical_raft;
        raft.extras = {log.island, log.index};
        return true;
    }

    bool split_raft(EntityId log) {
        Entity* raft = find(log);
        if (raft == nullptr || !has_two_logs(*raft)) return false;
        if (raft->id == log) raft->id = raft->other_log();
        raft->type = raft->type == EntityType::horizontal_raft ? EntityType::horizontal_log
                                                               : EntityType::vertical_log;
        raft->extras = {};
        return true;
    }

    [[nodiscard]] std::uint8_t land_at(Position at) const {
        return world->island_map[(std::size_t{at.y} * world->width) + at.x];
    }

    void reset_island(std::uint8_t number) {
        const Island& island = world->islands[number - 1U];
        std::erase_if(all, [&](const Entity& e) {
            return e.id != player_id && land_at(e.position) == number;
        });
        remove(player_id);
        for (const Entity& entity : island.entities) {
            if (!split_raft(entity.id)) remove(entity.id);
        }
        all.insert(all.end(), island.entities.begin(), island.entities.end());
        all.push_back({.position = island.respawn});
    }
};

}  // namespace rondo::mexp
