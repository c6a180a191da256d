// Listing what has happened to a scene since it was loaded.
#include <algorithm>
#include <tuple>

#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

// Of two for one property the first stays, which is the one in force.
void sort_sets(std::vector<SceneChanges::Set>& sets) {
    const auto target = [](const SceneChanges::Set& set) {
        return std::tie(set.piece, set.property);
    };
    std::stable_sort(sets.begin(), sets.end(),
                     [&](const auto& a, const auto& b) { return target(a) < target(b); });
    sets.erase(std::unique(sets.begin(), sets.end(),
                           [&](const auto& a, const auto& b) { return target(a) == target(b); }),
               sets.end());
}

}  // namespace

void World::list_spawn(const Record& root, SceneChanges& changes) const {
    const SpawnedMold& spawned = mold_of_spawned(root);
    const Table& mold = *spawned.table;
    changes.spawned.push_back(
        {PieceId{root.id}, piece(root.parent).id(), {spawned.saved_id, mold.source->path}});
    if (mold.size() == 1) return;
    std::vector<PieceId> ids;
    derive_ids(mold, PieceId{root.id}, ids);
    for (std::uint32_t i = 0; i < mold.size(); ++i) {
        if (!mold.entries[i].is_absent && !find(ids[i])) changes.destroyed.push_back(ids[i]);
    }
}

SceneChanges World::changes() const {
    SceneChanges changes{.ids = content->ids};
    for (std::uint32_t at = content->first_root; at != no_index; at = following(at, no_index)) {
        const Record& record = records[at];
        if (is_spawned(record)) {
            const Layer from = made_from(record);
            if (from.entry == from.table->root) list_spawn(record, changes);
        }
        if (!has_own_delta(record)) continue;
        for_each_override(*record.prototype, record.delta, [&](const Slot& slot) {
            if (slot.cell.scope != Cell::run_time) return;
            changes.changed.push_back({PieceId{record.id}, *slot.name, unpack_value(slot.cell)});
        });
    }
    for (std::uint32_t number = 0; number < records.size(); ++number) {
        const Record& record = records[number];
        if (is_live(record) || is_spawned(record)) continue;
        if (!content->level->entries[record.entry].is_absent)
            changes.destroyed.push_back({record.id});
    }
    std::erase_if(changes.destroyed, [&](PieceId id) { return content->kept.is_hidden(id); });
    content->kept.add_to(changes);
    sort_sets(changes.changed);
    std::vector<PieceId>& destroyed = changes.destroyed;
    std::sort(destroyed.begin(), destroyed.end());
    destroyed.erase(std::unique(destroyed.begin(), destroyed.end()), destroyed.end());
    return changes;
}

}  // namespace rondo::detail::inline scenes
