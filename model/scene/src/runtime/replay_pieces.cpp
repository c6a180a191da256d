// Restores which pieces there are, and where. All are made before any is moved, so a save's order
// matters only among siblings.
#include <algorithm>

#include "project/project_state.h"
#include "rondo/detail/quoting.h"
#include "runtime/replay.h"

namespace rondo::detail::inline scenes {
namespace {

using How = SceneChanges::Placement::How;

std::string unapplied_arrival(const Arrival& arrival) {
    const std::string id = to_string(arrival.piece());
    if (arrival.spawn != nullptr) {
        return "the copy " + id + " of " + in_backticks(arrival.spawn->mold.path) +
               " is not spawned";
    }
    if (arrival.is_move())
        return "the piece " + id + " is not moved under " + to_string(arrival.parent());
    return arrival.placement->how == How::cloned
               ? "the clone " + id + " is not made"
               : "the piece " + id + " of the type " + in_backticks(arrival.placement->type) +
                     " is not spawned";
}

}  // namespace

Result<> Replay::replay_pieces() {
    const std::size_t listed =
        changes_.destroyed.size() + changes_.spawned.size() + (4 * changes_.placed.size());
    if (!meter_.charge(listed * listed_id_cost)) return out_of_memory();
    for (const PieceId id : changes_.destroyed) listed_as_destroyed_.insert(id.value);
    arrivals_ = arrivals_in(changes_);
    is_kept_.resize(arrivals_.size());
    is_skipped_.resize(arrivals_.size());
    // Of a piece's moves the last counts.
    for (std::size_t i = arrivals_.size(); i-- > 0;) {
        const PieceId piece = arrivals_[i].piece();
        if (arrivals_[i].is_move() && !listed_as_destroyed_.contains(piece.value))
            is_skipped_[i] = !movers_.insert(piece.value).second;
    }
    Result<> done = destroy_listed(changes_.destroyed);
    for (std::size_t i = 0; done && i < arrivals_.size(); ++i) {
        if (!arrivals_[i].is_move()) done = make_with_waiting(i);
    }
    std::vector<std::size_t> orphans;
    for (const auto& [parent, children] : waiting_)
        orphans.insert(orphans.end(), children.begin(), children.end());
    std::sort(orphans.begin(), orphans.end());
    for (const std::size_t each : orphans) {
        if (done) done = keep_arrival(each, absence(arrivals_[each].parent()));
    }
    if (done && !changes_.placed.empty()) done = replay_moves();
    if (!done || std::find(is_kept_.begin(), is_kept_.end(), true) == is_kept_.end()) return done;
    if (!meter_.charge(arrivals_.size() * 4 * listed_id_cost)) return out_of_memory();
    std::size_t count = 0;
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
        if (is_skipped_[i]) continue;
        arrivals_[count] = arrivals_[i];
        is_kept_[count++] = is_kept_[i];
    }
    arrivals_.resize(count);
    kept_.keep(arrivals_, is_kept_);
    return {};
}

// Makes one arrival unless it lacks its parent, and then all that waited for its pieces.
Result<> Replay::make_with_waiting(std::size_t first) {
    const PieceId parent = arrivals_[first].parent();
    if (parent && !world_.find(parent) && !destroyed_.contains(parent.value)) {
        if (!meter_.charge(4 * listed_id_cost)) return out_of_memory();
        waiting_[parent.value].push_back(first);
        return {};
    }
    absl::InlinedVector<std::size_t, 4> ready{first};
    for (std::size_t next = 0; next < ready.size(); ++next) {
        made_ids_.clear();
        Result<> done = make(arrivals_[ready[next]]);
        if (!done && !ends_replay(done.error())) done = keep_arrival(ready[next], done.error());
        if (!done) return done;
        for (const PieceId id : made_ids_) {
            const auto children = waiting_.find(id.value);
            if (children == waiting_.end() || !(world_.find(id) || destroyed_.contains(id.value)))
                continue;
            ready.insert(ready.end(), children->second.begin(), children->second.end());
            waiting_.erase(children);
        }
    }
    return {};
}

// It leaves the IDs of the pieces in `made_ids_`, if anything needs them.
Result<> Replay::make(const Arrival& arrival) {
    const PieceId id = arrival.piece();
    if (!id) return Diagnostic{"bad-piece-id", "its ID is zero"};
    const Piece parent = world_.find(arrival.parent());
    const bool is_listed =
        listed_as_destroyed_.contains(id.value) && world_.number_of(id) == no_index;
    // The game destroyed the piece, or its parent, in a session where it could not be made. Or it
    // moved pieces out of the copy first, and then those are needed.
    const bool is_destroyed = (arrival.parent() && !parent) || (is_listed && movers_.empty());
    const Result<std::uint32_t> source = find_source(arrival);
    if (!source) return source.error();
    const Table& table = *world_.content->spawned_molds[*source].table;
    const bool is_copy = arrival.spawn != nullptr;
    const auto list_ids = [&] {
        is_copy ? derive_ids(table, id, made_ids_) : made_ids_.push_back(id);
    };
    const auto index = static_cast<std::size_t>(&arrival - arrivals_.data());
    // Only a damaged save makes one piece twice. If both were kept, the other might win next time.
    const auto refuse = [&](const Diagnostic& cause) -> Result<> {
        list_ids();
        is_skipped_[index] = std::any_of(made_ids_.begin(), made_ids_.end(), [&](PieceId made) {
            const Piece other = world_.find(made);
            return other && world_.is_spawned(PieceAccess::record(other));
        });
        made_ids_.clear();
        return is_skipped_[index] && !ends_replay(cause) ? warn(unapplied_arrival(arrival), cause)
                                                         : cause;
    };
    if (is_destroyed && world_.number_of(id) != no_index) return refuse(id_is_taken(id));
    is_skipped_[index] = is_destroyed;
    const std::size_t each = is_destroyed ? listed_id_cost : sizeof(Record);
    if (!meter_.charge(is_copy ? std::uint64_t{table.size()} * each : 4 * each))
        return out_of_memory();
    if (!is_destroyed) {
        const Result<Piece> made =
            is_copy || arrival.placement->how == How::by_type
                ? world_.spawn(*source, parent, id)
                : world_.add_clone(*source, table.find(arrival.placement->original),
                                   arrival.placement->copy, parent, id);
        if (!made) return refuse(made.error());
        if (is_listed && is_copy) destroyed_copies_.push_back({id, *source});
        if (listed_as_destroyed_.empty() && waiting_.empty()) return {};
    }
    list_ids();
    if (!is_destroyed) return destroy_listed(made_ids_);
    for (const PieceId gone : made_ids_) destroyed_.insert(gone.value);
    return {};
}

// An index into the world's `spawned_molds`.
Result<std::uint32_t> Replay::find_source(const Arrival& arrival) {
    if (arrival.spawn != nullptr) return find_mold(arrival.spawn->mold);
    const SceneChanges::Placement& placement = *arrival.placement;
    if (placement.how == How::by_type) return world_.find_type(placement.type);
    const bool is_of_level = placement.mold.path.empty();
    Result<std::uint32_t> source = is_of_level ? no_index : find_mold(placement.mold);
    if (source) source = world_.find_clones_of(*source);
    if (!source) return source;
    if (!is_of_level && !placement.copy) return Diagnostic{"bad-piece-id", "its copy's ID is zero"};
    if (world_.content->spawned_molds[*source].table->find(placement.original) != no_index)
        return source;
    return Diagnostic{"missing-piece",
                      (is_of_level ? "the level" : in_backticks(placement.mold.path)) +
                          " no longer has its original, " + to_string(placement.original)};
}

// A mold that is missing or broken is read once, not once for each of its copies.
Result<std::uint32_t> Replay::find_mold(const AssetReference& reference) {
    std::string name = to_string(reference.id) + reference.path;
    if (const auto known = molds_.find(name); known != molds_.end()) return known->second;
    if (!meter_.charge(warning_cost + (4 * name.size()))) return out_of_memory();
    const Result<std::uint32_t> found = world_.find_saved_mold(reference);
    if (found) warn_of_other_file(reference, *world_.content->spawned_molds[*found].table->source);
    return molds_.emplace(std::move(name), found).first->second;
}

// A scan may give a mold's ID to a copy of its file. It rewrites levels then, but no saves.
void Replay::warn_of_other_file(const AssetReference& saved, const Source& mold) {
    const ProjectState& project = *world_.project;
    if (mold.path == saved.path || !project.files->stat(project.full_path(saved.path))) return;
    warnings_.push_back({"asset-mismatch",
                         "the saved copies of " + in_backticks(saved.path) + " are spawned from " +
                             in_backticks(mold.path) + ", which now has its ID",
                         {.file = std::string(world_.content->level->source->document.file())},
                         {},
                         Severity::warning});
}

// Every piece that moves is a root first, so that only what the files now say can close a cycle.
// Then the latest move has the first turn.
Result<> Replay::replay_moves() {
    std::vector<std::size_t> moves;
    bool lacks_mover = false;
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
        const Arrival& move = arrivals_[i];
        const Piece piece = world_.find(move.piece());
        if (!move.is_move() || is_skipped_[i] ||
            (!piece && destroyed_.contains(move.piece().value)))
            continue;
        const bool can_move = piece && (!move.parent() || world_.find(move.parent()));
        lacks_mover = lacks_mover || !piece;
        if (can_move) moves.push_back(i);
        Result<> done = can_move ? make_root(PieceAccess::number(piece))
                                 : keep_arrival(i, absence(piece ? move.parent() : move.piece()));
        if (!done) return done;
    }
    // The piece may be one of theirs, and come back with an edit.
    std::vector<DestroyedCopy>& needed = world_.content->destroyed_copies;
    if (lacks_mover)
        needed.insert(needed.end(), destroyed_copies_.begin(), destroyed_copies_.end());

    std::reverse(moves.begin(), moves.end());
    for (const std::size_t each : moves) {
        const std::uint32_t number = world_.number_of(arrivals_[each].piece());
        const std::uint32_t parent = PieceAccess::number(world_.find(arrivals_[each].parent()));
        if (!world_.lies_within(parent, number)) {
            world_.tie(number).is_moved = true;
            world_.relink(number, parent);
        } else if (Result<> kept =
                       keep_arrival(each, {{}, "that now lies below it, so it is a root"});
                   !kept) {
            return kept;
        }
    }
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
        const Piece piece = world_.find(arrivals_[i].piece());
        const bool stays =
            is_kept_[i] && !(arrivals_[i].is_move() && lifted_.contains(piece.id().value));
        if (!piece || stays || is_skipped_[i]) continue;
        const std::uint32_t number = PieceAccess::number(piece);
        world_.relink(number, world_.records[number].parent);
    }
    world_.settle_activity();
    return {};
}

Result<> Replay::keep_arrival(std::size_t index, const Diagnostic& cause) {
    const Arrival& arrival = arrivals_[index];
    is_kept_[index] = true;
    const std::size_t text = arrival.spawn != nullptr ? arrival.spawn->mold.path.size()
                                                      : arrival.placement->mold.path.size() +
                                                            arrival.placement->type.size();
    return warn(unapplied_arrival(arrival), cause, 4 * text);
}

// Destroys those of `ids` that are in the scene and that the save lists as destroyed.
Result<> Replay::destroy_listed(std::span<const PieceId> ids) {
    for (const PieceId id : ids) {
        const Piece top = listed_as_destroyed_.contains(id.value) ? world_.find(id) : Piece();
        if (!top) continue;
        const std::uint32_t number = PieceAccess::number(top);
        for (std::uint32_t at = number; at != no_index;) {
            const bool moves_out = movers_.contains(world_.records[at].id);
            const std::uint32_t next =
                moves_out ? world_.following_subtree(at, number) : world_.following(at, number);
            if (Result<> done = moves_out ? make_root(at) : note_removal(world_.piece(at), id);
                !done)
                return done;
            at = next;
        }
        world_.destroy(number);
    }
    return {};
}

// A save lists every piece that the game destroyed, children included. So one that it does not list
// was put under the destroyed piece `top` by an edit.
Result<> Replay::note_removal(const Piece& piece, PieceId top) {
    if (!meter_.charge(listed_id_cost)) return out_of_memory();
    if (listed_as_destroyed_.contains(piece.id().value)) {
        destroyed_.insert(piece.id().value);
        return {};
    }
    kept_.hide(piece.id());
    return warn("the piece " + to_string(piece.id()) + " is left out",
                {{}, "it now lies under " + to_string(top) + ", which the game destroyed"});
}

Result<> Replay::make_root(std::uint32_t number) {
    if (!meter_.charge(4 * listed_id_cost)) return out_of_memory();
    lifted_.insert(world_.records[number].id);
    world_.tie(number);
    world_.relink(number, no_index);
    return {};
}

}  // namespace rondo::detail::inline scenes
