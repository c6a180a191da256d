// Making saved changes happen again, in a level that may have been edited since.
//
// Each change either applies, or gets a warning and is kept. Pieces are destroyed as early as they
// can be, so that the scene is never much larger than the one that was saved.

#include <map>

#include "hash_tables.h"
#include "project/project_state.h"
#include "rondo/detail/quoting.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

// Upper bounds for what lies on the standard heap, texts aside. A table or vector that grows holds
// its old and its new block for a moment.
constexpr std::size_t listed_id_cost = 32;
constexpr std::size_t name_cost = 320;
constexpr std::size_t kept_change_cost = 512;
constexpr std::size_t warning_cost = (3 * sizeof(Diagnostic)) + 64;

bool ends_replay(const Diagnostic& error) {
    return error.code == out_of_memory().code || error.code == "too-many-pieces";
}

class Replay {
public:
    explicit Replay(World& world)
        : world_(world), kept_(world.content->kept), meter_(world.content->meter) {}
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay() { meter_.set_limit(); }

    Result<std::vector<Diagnostic>> run(const SceneChanges& changes, std::uint64_t max_memory) {
        meter_.set_limit(max_memory);
        const Result<> done = replay(changes);
        if (done) return std::move(warnings_);
        if (!meter_.has_refused()) return done.error();
        return Diagnostic{"too-large", "these changes need more memory than they may take"};
    }

private:
    Result<> replay(const SceneChanges& changes) {
        if (!meter_.charge(changes.destroyed.size() * listed_id_cost)) return out_of_memory();
        for (const PieceId id : changes.destroyed) listed_as_destroyed_.insert(id.value);
        if (Result<> done = destroy_listed(changes.destroyed); !done) return done;
        for (const SceneChanges::Spawn& spawn : changes.spawned) {
            if (Result<> done = replay(spawn); !done) return done;
        }
        kept_.finish_spawns();
        for (const SceneChanges::Set& set : changes.changed) {
            if (Result<> done = replay(set); !done) return done;
        }
        for (const PieceId id : changes.destroyed) {
            if (destroyed_.contains(id.value)) continue;
            if (Result<> done = warn("a destroyed piece is not found", absence(id)); !done) {
                return done;
            }
            kept_.keep_destroyed(id);
        }
        world_.content->ids = changes.ids;
        return {};
    }

    Result<> replay(const SceneChanges::Spawn& spawn) {
        const Result<> done = try_spawn(spawn);
        if (done || ends_replay(done.error())) return done;
        const std::string what = "the copy " + to_string(spawn.id) + " of " +
                                 in_backticks(spawn.mold.path) + " is not spawned";
        const Result<> warned = warn(what, done.error(), 4 * spawn.mold.path.size());
        if (warned) kept_.keep(spawn);
        return warned;
    }

    Result<> try_spawn(const SceneChanges::Spawn& spawn) {
        if (!spawn.id) return Diagnostic{"bad-piece-id", "its ID is zero"};
        const Piece parent = world_.find(spawn.parent);
        const bool lacks_parent = spawn.parent && !parent;
        // The game destroyed the copy, or its parent, in a session where it could not be spawned.
        const bool is_destroyed = (lacks_parent && destroyed_.contains(spawn.parent.value)) ||
                                  (listed_as_destroyed_.contains(spawn.id.value) &&
                                   world_.number_of(spawn.id) == no_index);
        if (lacks_parent && !is_destroyed) return absence(spawn.parent);
        const Result<std::uint32_t> mold = find_mold(spawn.mold);
        if (!mold) return mold.error();
        const Table& table = *world_.content->spawned_molds[*mold].table;
        const std::size_t each = is_destroyed ? listed_id_cost : sizeof(Record);
        if (!meter_.charge((std::uint64_t{table.size()} * each) + (3 * sizeof(PieceId)))) {
            return out_of_memory();
        }
        if (is_destroyed) {
            derive_ids(table, spawn.id, copy_ids_);
            for (const PieceId id : copy_ids_) destroyed_.insert(id.value);
            return {};
        }
        if (const Result<Piece> made = world_.spawn(*mold, parent, spawn.id); !made) {
            return made.error();
        }
        kept_.note_applied_spawn(spawn.id);
        if (listed_as_destroyed_.empty()) return {};
        derive_ids(table, spawn.id, copy_ids_);
        return destroy_listed(copy_ids_);
    }

    // A mold that is missing or broken is read once, not once for each of its copies.
    Result<std::uint32_t> find_mold(const AssetReference& reference) {
        std::string name = to_string(reference.id) + reference.path;
        if (const auto known = molds_.find(name); known != molds_.end()) return known->second;
        if (!meter_.charge(warning_cost + (4 * name.size()))) return out_of_memory();
        const Result<std::uint32_t> found = world_.find_saved_mold(reference);
        if (found)
            warn_of_other_file(reference, *world_.content->spawned_molds[*found].table->source);
        return molds_.emplace(std::move(name), found).first->second;
    }

    // A scan may give a mold's ID to a copy of its file. It rewrites levels then, but no saves.
    void warn_of_other_file(const AssetReference& saved, const Source& mold) {
        const ProjectState& project = *world_.project;
        if (mold.path == saved.path || !project.files->stat(project.full_path(saved.path))) return;
        warnings_.push_back({"asset-mismatch",
                             "the saved copies of " + in_backticks(saved.path) +
                                 " are spawned from " + in_backticks(mold.path) +
                                 ", which now has its ID",
                             {.file = std::string(world_.content->level->source->document.file())},
                             {},
                             Severity::warning});
    }

    Result<> replay(const SceneChanges::Set& set) {
        const Result<> done = try_set(set);
        if (done || ends_replay(done.error())) return done;
        const Result<> warned = warn("the change to " + in_backticks(set.property) + " of " +
                                         to_string(set.piece) + " is not applied",
                                     done.error(), set.property.size() + set.value.text.size());
        if (warned) kept_.keep(set);
        return warned;
    }

    Result<> try_set(const SceneChanges::Set& set) {
        const Piece piece = world_.find(set.piece);
        if (!piece) return destroyed_.contains(set.piece.value) ? Result<>() : absence(set.piece);
        Key& key = keys_[set.property];
        if (key == Key()) {
            if (!meter_.charge(name_cost + set.property.size())) return out_of_memory();
            key = world_.project->key(set.property);
        }
        return world_.set(PieceAccess::number(piece), key, set.value);
    }

    // Destroys those of `ids` that are in the scene and that the save lists as destroyed.
    Result<> destroy_listed(std::span<const PieceId> ids) {
        for (const PieceId id : ids) {
            const Piece top = listed_as_destroyed_.contains(id.value) ? world_.find(id) : Piece();
            if (!top) continue;
            const std::uint32_t number = PieceAccess::number(top);
            for (std::uint32_t at = number; at != no_index; at = world_.following(at, number)) {
                if (Result<> done = note_removal(world_.piece(at), id); !done) return done;
            }
            world_.destroy(number);
        }
        return {};
    }

    // A save lists every piece that the game destroyed, children included. So one that it does not
    // list was put under the destroyed piece `top` by an edit.
    Result<> note_removal(const Piece& piece, PieceId top) {
        if (!meter_.charge(listed_id_cost)) return out_of_memory();
        if (listed_as_destroyed_.contains(piece.id().value)) {
            destroyed_.insert(piece.id().value);
            return {};
        }
        kept_.hide(piece.id());
        return warn("the piece " + to_string(piece.id()) + " is left out",
                    {{}, "it now lies under " + to_string(top) + ", which the game destroyed"});
    }

    [[nodiscard]] Diagnostic absence(PieceId id) const {
        return {"missing-piece", kept_.is_hidden(id)
                                     ? "the piece " + to_string(id) + " lies under a destroyed one"
                                     : "there is no piece " + to_string(id)};
    }

    // `kept_text` is the size of the texts that keeping the change will copy.
    Result<> warn(const std::string& what, const Diagnostic& cause, std::size_t kept_text = 0) {
        const std::string_view file = world_.content->level->source->document.file();
        const std::size_t text = (2 * (what.size() + cause.message.size())) + file.size();
        if (!meter_.charge(warning_cost + text + kept_change_cost + kept_text)) {
            return out_of_memory();
        }
        warnings_.push_back({"unapplied-change",
                             what + ": " + cause.message,
                             {.file = std::string(file)},
                             {},
                             Severity::warning});
        return {};
    }

    World& world_;
    KeptChanges& kept_;
    MemoryMeter& meter_;
    std::vector<Diagnostic> warnings_;
    HashSet<std::uint64_t> listed_as_destroyed_;
    // What is gone for good, so that a change to it has nothing to wait for.
    HashSet<std::uint64_t> destroyed_;
    std::map<std::string, Result<std::uint32_t>> molds_;
    HashMap<std::string_view, Key> keys_;
    std::vector<PieceId> copy_ids_;
};

}  // namespace

Result<std::vector<Diagnostic>> World::apply(const SceneChanges& changes,
                                             std::uint64_t max_memory) {
    return Replay(*this).run(changes, max_memory);
}

}  // namespace rondo::detail::inline scenes
