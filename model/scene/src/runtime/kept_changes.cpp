#include "runtime/kept_changes.h"

#include <algorithm>
#include <utility>

namespace rondo::detail::inline scenes {

void Arrival::add_to(SceneChanges& changes) const {
    if (spawn != nullptr) return changes.spawned.push_back(*spawn);
    changes.placed.push_back(*placement);
    changes.placed.back().spawns_before = changes.spawned.size();
}

std::vector<Arrival> arrivals_in(const SceneChanges& changes) {
    std::vector<Arrival> arrivals;
    arrivals.reserve(changes.spawned.size() + changes.placed.size());
    std::size_t spawns = 0;
    const auto take_spawns = [&](std::size_t count) {
        count = std::min(count, changes.spawned.size());
        while (spawns < count) arrivals.push_back({&changes.spawned[spawns++]});
    };
    for (const SceneChanges::Placement& placement : changes.placed) {
        take_spawns(placement.spawns_before);
        arrivals.push_back({nullptr, &placement});
    }
    take_spawns(SIZE_MAX);
    return arrivals;
}

void KeptChanges::keep(const std::vector<Arrival>& arrivals, const std::vector<bool>& is_kept) {
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        const Arrival& arrival = arrivals[i];
        // If a save names a piece twice, the arrival that applied gives its place.
        const auto [place, is_first] = order_.emplace({arrival.piece().value, arrival.is_move()});
        if (is_first || !is_kept[i]) place->second = next_position_;
        ++next_position_;
        if (!is_kept[i]) continue;
        pieces_.emplace(arrival.piece().value);
        pieces_.emplace(arrival.parent().value);
        if (arrival.placement != nullptr) pieces_.emplace(arrival.placement->original.value);
        has_moves_ = has_moves_ || arrival.is_move();
        has_molds_ =
            has_molds_ || arrival.spawn != nullptr || !arrival.placement->mold.path.empty();
        arrival.add_to(arrivals_);
    }
}

void KeptChanges::keep(const SceneChanges::Set& set) {
    pieces_[set.piece.value].values.insert_or_assign(set.property, set.value);
}

void KeptChanges::keep(const SceneChanges::Patch& patch) {
    pieces_[patch.piece.value].patches.emplace(patch.path, std::pair(patch.action, patch.value));
}

void KeptChanges::keep(const SceneChanges::Rename& rename) {
    pieces_[rename.piece.value].name = rename.name;
}

void KeptChanges::erase_values(PieceId piece, const KeyInfo& key) noexcept {
    const auto named = pieces_.find(piece.value);
    if (named == pieces_.end()) return;
    auto& [values, patches, name, is_destroyed] = named->second;
    const std::string_view path = key;
    if (const auto value = values.find(path); !key.is_path() && value != values.end()) {
        values.erase(value);
    }
    for (auto each = patches.lower_bound(path);
         each != patches.end() && each->first.starts_with(path);) {
        const char next = each->first[path.size()];
        each = next == '\0' || next == '.' || next == '[' ? patches.erase(each) : std::next(each);
    }
}

void KeptChanges::drop_name(PieceId piece) noexcept {
    const auto named = pieces_.find(piece.value);
    if (named != pieces_.end()) named->second.name.reset();
}

void KeptChanges::drop_piece(PieceId piece) noexcept {
    if (pieces_.empty() || is_hidden(piece)) return;
    const auto named = pieces_.find(piece.value);
    if (named != pieces_.end()) named->second.is_destroyed = true;
}

// The save's arrivals come first, in its order, which has siblings in turn. Those since then
// follow.
void KeptChanges::add_arrivals_to(SceneChanges& changes, HashSet<std::uint64_t>& destroyed) const {
    SceneChanges own;
    own.spawned.swap(changes.spawned);
    own.placed.swap(changes.placed);
    const auto position = [&](const Arrival& arrival) {
        const auto saved = order_.find(std::pair(arrival.piece().value, arrival.is_move()));
        return saved != order_.end() ? saved->second : SIZE_MAX;
    };
    std::vector<Arrival> all = arrivals_in(own);
    const std::vector<Arrival> kept = arrivals_in(arrivals_);
    // What waits on a destroyed piece goes with it, and so does what waits on that.
    HashMap<std::uint64_t, std::vector<PieceId>> waiting;
    for (const Arrival& each : kept) {
        if (!each.is_move() && each.piece()) waiting[each.parent().value].push_back(each.piece());
    }
    for (std::vector<std::uint64_t> gone(destroyed.begin(), destroyed.end()); !gone.empty();) {
        const auto children = waiting.find(gone.back());
        gone.pop_back();
        if (children == waiting.end()) continue;
        for (const PieceId child : children->second) {
            if (destroyed.insert(child.value).second) gone.push_back(child.value);
        }
    }
    for (const Arrival& each : kept) {
        const PieceId awaited = each.is_move() ? each.piece() : each.parent();
        if (!destroyed.contains(awaited.value) && position(each) != SIZE_MAX) all.push_back(each);
    }
    std::stable_sort(all.begin(), all.end(),
                     [&](const Arrival& a, const Arrival& b) { return position(a) < position(b); });
    for (const Arrival& each : all) each.add_to(changes);
}

void KeptChanges::add_to(SceneChanges& changes) const {
    HashSet<std::uint64_t> destroyed;
    for (const auto& [id, piece] : pieces_) {
        if (piece.is_destroyed) destroyed.insert(id);
    }
    if (next_position_ != 0) add_arrivals_to(changes, destroyed);
    for (const auto& [id, piece] : pieces_) {
        if (destroyed.contains(id)) continue;
        for (const auto& [name, value] : piece.values)
            changes.changed.push_back({{id}, name, value});
        for (const auto& [path, change] : piece.patches) {
            changes.patched.push_back({{id}, path, change.first, change.second});
        }
        if (piece.name) changes.renamed.push_back({{id}, *piece.name});
    }
    changes.destroyed.insert(changes.destroyed.end(), destroyed_.begin(), destroyed_.end());
}

}  // namespace rondo::detail::inline scenes
