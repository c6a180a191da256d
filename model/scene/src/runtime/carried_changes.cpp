#include "runtime/carried_changes.h"

#include <algorithm>

#include "runtime/file_tree.h"
#include "runtime/old_addresses.h"

namespace rondo::detail::inline scenes {

SceneChanges carried_over(SceneChanges changes, const World& before, const World& after,
                          const Value& old_addresses) {
    const Table& level = *after.content->level;
    const PresentIds present = present_ids_in(level, level.source->was(), old_addresses);
    std::erase_if(changes.destroyed, [&](PieceId id) {
        const Layer piece = FileTree(before).find(id);
        return piece.table != nullptr && !is_absent(piece) && !after.find(id) &&
               !present.contains(id.value);
    });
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
        if (is_spawned && !before.is_clone(record) &&
            before.mold_of_spawned(record).kind == SpawnedMold::Kind::mold)
            changes.destroyed.push_back({record.id});
    }
    const auto is_gone = [&](const auto& change) { return gone.contains(change.piece.value); };
    std::erase_if(changes.changed, is_gone);
    std::erase_if(changes.patched, is_gone);
    std::erase_if(changes.renamed, is_gone);
    std::erase_if(changes.placed, is_gone);
    const auto lift = [&](auto& arrival) {
        if (gone.contains(arrival.parent.value)) arrival.parent = {};
    };
    std::for_each(changes.spawned.begin(), changes.spawned.end(), lift);
    std::for_each(changes.placed.begin(), changes.placed.end(), lift);
    std::optional<SceneChanges> renamed = with_present_ids(present, changes);
    return renamed ? *std::move(renamed) : std::move(changes);
}

}  // namespace rondo::detail::inline scenes
