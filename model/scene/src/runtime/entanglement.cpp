#include "runtime/entanglement.h"

#include <algorithm>

#include "level_file/refs.h"
#include "runtime/old_addresses.h"

namespace rondo::detail::inline scenes {
namespace {

// A clone follows its original's values, and a destroyed piece must stay destroyed.
bool is_independent(const World& world, PieceId id) {
    const WorldContent& content = *world.content;
    if (content.kept.waits_on(id) || content.cloned.contains(id.value)) return false;
    const std::uint32_t number = world.number_of(id);
    if (number == no_index) return true;
    const Record& record = world.records[number];
    if (world.is_spawned(record)) return false;
    const auto [table, entry] = world.made_from(record);
    return is_live(record) || table->entries[entry].is_absent;
}

}  // namespace

bool can_replace_values(const World& world, const Table& excerpt) {
    return std::all_of(excerpt.entries.begin(), excerpt.entries.end(),
                       [&](const TableEntry& each) { return is_independent(world, each.id); });
}

bool can_remove(const World& world, std::uint32_t number) {
    const Record& record = world.records[number];
    const WorldContent& content = *world.content;
    if (world.tie_of(record) != nullptr || content.names.contains(record.id)) return false;
    return world.is_spawned(record) ? !content.kept.waits_on({record.id})
                                    : is_independent(world, {record.id});
}

bool may_use_old_addresses(const World& world, std::span<const std::uint32_t> sorted_deleted) {
    const auto is_changed = [&](std::uint32_t number) {
        return world.is_spawned(world.records[number]) ||
               world.has_own_delta(world.records[number]);
    };
    bool is_used = !world.content->kept.is_empty() ||
                   std::any_of(sorted_deleted.begin(), sorted_deleted.end(), is_changed);
    for (const auto& [origin, owned] : world.content->run_time_texts) {
        for_each_ref(origin->document.root(), [&](const Value& address) {
            const std::uint32_t target = world.number_of(fold_address(address.get_or("")).id);
            is_used =
                is_used || std::binary_search(sorted_deleted.begin(), sorted_deleted.end(), target);
        });
    }
    return is_used;
}

SceneChanges carried_over(SceneChanges changes, const World& before, const World& after,
                          const Value& old_addresses) {
    const PresentIds present = present_ids_in(*after.content->level, old_addresses);
    HashSet<std::uint64_t> gone;
    for (std::uint32_t at = before.content->first_root; at != no_index;
         at = before.following(at, no_index)) {
        const Record& record = before.records[at];
        const Tie* tie = before.tie_of(record);
        const bool goes_with_parent = (tie == nullptr || !tie->is_moved) &&
                                      gone.contains(before.piece(record.parent).id().value);
        const bool is_spawned = before.is_spawned(record);
        if (is_spawned ? !goes_with_parent : after.find({record.id}) || present.contains(record.id))
            continue;
        gone.insert(record.id);
        // A piece that was moved out of a copy still needs that to be listed.
        if (is_spawned) changes.destroyed.push_back({record.id});
    }
    const auto is_gone = [&](const auto& change) { return gone.contains(change.piece.value); };
    std::erase_if(changes.changed, is_gone);
    std::erase_if(changes.patched, is_gone);
    std::erase_if(changes.renamed, is_gone);
    std::erase_if(changes.placed, [&](const SceneChanges::Placement& placement) {
        return placement.how == SceneChanges::Placement::How::moved && is_gone(placement);
    });
    const auto lift = [&](auto& arrival) {
        if (gone.contains(arrival.parent.value)) arrival.parent = {};
    };
    std::for_each(changes.spawned.begin(), changes.spawned.end(), lift);
    std::for_each(changes.placed.begin(), changes.placed.end(), lift);
    std::optional<SceneChanges> renamed = with_present_ids(present, changes);
    return renamed ? *std::move(renamed) : std::move(changes);
}

}  // namespace rondo::detail::inline scenes
