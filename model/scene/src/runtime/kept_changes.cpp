#include "runtime/kept_changes.h"

#include <algorithm>
#include <utility>

namespace rondo::detail::inline scenes {

void KeptChanges::keep(const SceneChanges::Spawn& spawn) {
    pieces_.emplace(spawn.id.value);
    pieces_.emplace(spawn.parent.value);
    spawn_order_.emplace_back();
    spawns_.push_back({spawn_order_.size() - 1, spawn});
}

void KeptChanges::keep(const SceneChanges::Set& set) {
    pieces_[set.piece.value].values.insert_or_assign(set.property, set.value);
}

void KeptChanges::finish_spawns() noexcept {
    if (spawns_.empty()) spawn_order_ = std::vector<PieceId>();
}

void KeptChanges::erase_value(PieceId piece, std::string_view property) noexcept {
    const auto named = pieces_.find(piece.value);
    if (named == pieces_.end()) return;
    auto& values = named->second.values;
    if (const auto value = values.find(property); value != values.end()) values.erase(value);
}

void KeptChanges::drop_piece(PieceId piece) noexcept {
    if (pieces_.empty() || is_hidden(piece)) return;
    const auto named = pieces_.find(piece.value);
    if (named != pieces_.end()) named->second.is_destroyed = true;
}

// The save's spawns come first, in its order, which has parents before children and siblings in
// turn. Copies that were spawned since then follow.
void KeptChanges::add_spawns_to(std::vector<SceneChanges::Spawn>& spawned,
                                HashSet<std::uint64_t>& destroyed) const {
    HashMap<std::uint64_t, std::size_t> positions;
    for (std::size_t i = 0; i < spawn_order_.size(); ++i) positions[spawn_order_[i].value] = i;
    std::vector<KeptSpawn> all;
    for (SceneChanges::Spawn& spawn : spawned) {
        const auto saved = positions.find(spawn.id.value);
        all.push_back({saved != positions.end() ? saved->second : SIZE_MAX, std::move(spawn)});
    }
    for (const KeptSpawn& kept : spawns_) {
        if (!destroyed.contains(kept.spawn.parent.value)) {
            all.push_back(kept);
        } else if (kept.spawn.id) {
            destroyed.insert(kept.spawn.id.value);
        }
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const auto& a, const auto& b) { return a.position < b.position; });
    spawned.clear();
    for (KeptSpawn& each : all) spawned.push_back(std::move(each.spawn));
}

void KeptChanges::add_to(SceneChanges& changes) const {
    HashSet<std::uint64_t> destroyed;
    for (const auto& [id, piece] : pieces_) {
        if (piece.is_destroyed) destroyed.insert(id);
    }
    if (!spawns_.empty()) add_spawns_to(changes.spawned, destroyed);
    for (const auto& [id, piece] : pieces_) {
        if (destroyed.contains(id)) continue;
        for (const auto& [name, value] : piece.values) {
            changes.changed.push_back({{id}, name, value});
        }
    }
    changes.destroyed.insert(changes.destroyed.end(), destroyed_.begin(), destroyed_.end());
}

}  // namespace rondo::detail::inline scenes
