// Listing what has happened to a scene since it was loaded, and making it happen again.
#include <algorithm>
#include <tuple>

#include "project/project_state.h"
#include "rondo/detail/field_reader.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

template <class T>
void append_all(std::vector<T>& to, const std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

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

class Replay {
public:
    explicit Replay(World& world) : world_(world), unapplied_(world.content->unapplied) {}

    Result<std::vector<Diagnostic>> run(const SceneChanges& changes) {
        for (const SceneChanges::Spawn& spawn : changes.spawned) {
            if (const Result<> done = replay(spawn); !done) return done.error();
        }
        for (const SceneChanges::Set& set : changes.changed) {
            if (const Result<> done = replay(set); !done) return done.error();
        }
        destroy(changes.destroyed);
        world_.content->ids = changes.ids;
        return std::move(warnings_);
    }

private:
    Result<> replay(const SceneChanges::Spawn& spawn) {
        const Piece parent = world_.find(spawn.parent);
        const Result<Piece> made = [&]() -> Result<Piece> {
            if (spawn.parent && !parent) return gone(spawn.parent);
            if (!spawn.id) return Diagnostic{"bad-piece-id", "its ID is zero"};
            const Result<std::uint32_t> mold = world_.find_mold(spawn.mold);
            if (!mold) return mold.error();
            return world_.spawn(*mold, parent, spawn.id);
        }();
        if (made) return {};
        const std::string_view code = made.error().code;
        if (code == out_of_memory().code || code == "too-many-pieces") return made.error();
        unapplied_.spawned.push_back(spawn);
        warn("the copy " + to_string(spawn.id) + " of " + in_backticks(spawn.mold.path) +
                 " is not spawned",
             made.error());
        return {};
    }

    Result<> replay(const SceneChanges::Set& set) {
        const Piece piece = world_.find(set.piece);
        const Key key = world_.project->key(set.property);
        Result<> done = piece ? world_.set(PieceAccess::number(piece), key, set.value)
                              : Result<>(gone(set.piece));
        if (done || done.error().code == out_of_memory().code) return done;
        unapplied_.changed.push_back(set);
        warn("the change to " + in_backticks(set.property) + " is not applied", done.error());
        return {};
    }

    // All are looked up first, since destroying one takes others with it.
    void destroy(const std::vector<PieceId>& ids) {
        std::vector<Piece> pieces;
        for (const PieceId id : ids) {
            pieces.push_back(world_.find(id));
            if (pieces.back()) continue;
            unapplied_.destroyed.push_back(id);
            warn("a destroyed piece is not found", gone(id));
        }
        for (const Piece& piece : pieces) {
            if (piece) world_.destroy(PieceAccess::number(piece));
        }
    }

    static Diagnostic gone(PieceId id) {
        return {"missing-piece", "there is no piece " + to_string(id)};
    }

    void warn(const std::string& what, const Diagnostic& cause) {
        warnings_.push_back({"unapplied-change",
                             what + ": " + cause.message,
                             {.file = std::string(world_.content->level->source->document.file())},
                             {},
                             Severity::warning});
    }

    World& world_;
    SceneChanges& unapplied_;
    std::vector<Diagnostic> warnings_;
};

}  // namespace

void World::list_spawn(const Record& root, SceneChanges& changes) const {
    const Table& mold = *made_from(root).table;
    changes.spawned.push_back(
        {PieceId{root.id}, piece(root.parent).id(), {mold.source->id, mold.source->path}});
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
        for (const Slot& slot : slots_of(*record.prototype)) {
            const Cell* cell = record.delta.find(slot.bit);
            if (cell == nullptr || cell->scope != Cell::run_time) continue;
            changes.changed.push_back({PieceId{record.id}, *slot.name, unpack_value(*cell)});
        }
    }
    for (std::uint32_t number = 0; number < records.size(); ++number) {
        const Record& record = records[number];
        if (is_live(record) || is_spawned(record)) continue;
        if (!content->level->entries[record.entry].is_absent)
            changes.destroyed.push_back({record.id});
    }
    append_all(changes.spawned, content->unapplied.spawned);
    append_all(changes.changed, content->unapplied.changed);
    append_all(changes.destroyed, content->unapplied.destroyed);
    sort_sets(changes.changed);
    std::vector<PieceId>& destroyed = changes.destroyed;
    std::sort(destroyed.begin(), destroyed.end());
    destroyed.erase(std::unique(destroyed.begin(), destroyed.end()), destroyed.end());
    return changes;
}

Result<std::vector<Diagnostic>> World::apply(const SceneChanges& changes) {
    return Replay(*this).run(changes);
}

}  // namespace rondo::detail::inline scenes
