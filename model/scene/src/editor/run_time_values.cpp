// Writes into the file what was set through the editor's scene.
#include <list>
#include <map>

#include "editor/value_operations.h"
#include "rondo/piece_bind.h"
#include "runtime/inner_changes.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo {
namespace detail {
namespace {

// Writes many values with few commits: each takes the next value of every piece.
class ValueKeeper {
public:
    ValueKeeper(SceneEditor& editor, World& world) : editor_(editor), world_(world) {}

    // Only those that lie in `within`, unless that is null.
    void take_values_of(const Piece& piece, const KeyInfo* within) {
        SceneChanges values;
        list_values(world_, PieceAccess::record(piece), false, values);
        const auto take = [&](Key key, PatchAction action, const PropertyValue& value) {
            if (key == Key() || (within != nullptr && !info_of(key).lies_in(*within))) return;
            pending_[piece.id()].push_back({key, action, value});
        };
        for (const auto& set : values.changed)
            take(world_.project->key(set.property), PatchAction::set, set.value);
        for (const auto& patch : values.patched)
            take(*world_.project->keys.path(patch.path), patch.action, patch.value);
    }

    Result<> write_all() {
        Result<> done;
        while (done && !pending_.empty()) {
            std::vector<PieceId> pieces;
            pieces.reserve(pending_.size());
            for (const auto& [piece, changes] : pending_) pieces.push_back(piece);
            done = Operation::run(editor_, {}, Reach::pieces, pieces,
                                  [&](Operation& operation) { return write_round(operation); });
            std::erase_if(pending_, [](const auto& each) { return each.second.empty(); });
        }
        return done;
    }

private:
    Result<> write_round(Operation& operation) {
        // By the ID of a copy whose `overrides` are edited: whether they may be made or removed.
        HashMap<std::uint64_t, bool> edited;
        for (auto& [piece, changes] : pending_) {
            const std::uint32_t entry = operation.table.find(piece);
            if (!operation.table.is_own(entry)) {
                const PieceText& copy = operation.table.written_piece(entry);
                const bool needs_all = changes.front().action == PatchAction::remove ||
                                       operation.source.value(copy.overrides).kind() != Kind::map;
                const auto [other, is_first] = edited.emplace(copy.id.value, needs_all);
                if (!is_first && (needs_all || other->second)) continue;
            }
            if (Result<> done = write_one(operation, entry, changes.front()); !done) return done;
            changes.pop_front();
        }
        return operation.commit();
    }

    static Result<> write_one(Operation& operation, std::uint32_t entry,
                              const InnerChange& change) {
        const Result<Document> text = document_for(change.value, {});
        if (!text) return text.error();
        // Without a header of its own, it was read as the file's values are.
        return write_change(
            operation, entry, change.key, change.action,
            text->extensions() == Extensions() ? ron(text->root().text()) : NewValue(text->root()));
    }

    SceneEditor& editor_;
    World& world_;
    std::map<PieceId, std::list<InnerChange>> pending_;
};

}  // namespace

Result<> write_property(SceneEditor& editor, const Piece& piece, Key key, const BoundType& type,
                        const void* object, WithFresh fresh) {
    return editor.group("set", [&]() -> Result<> {
        SceneEditorState& state = *SceneEditorState::of(editor);
        // It gives the error.
        if (!state.world.owns(piece) || state.world.is_spawned(PieceAccess::record(piece)) ||
            !state.world.project->keys.has(key))
            return editor.set(piece, key, 0);
        const HeapWatch heap;

        // What differs is what the scene stores, once it shows the files alone.
        Result<> done = state.perform({}, {}, {{piece.id(), key}});
        if (done && piece[key].source() == PropertySource::run_time)
            done = editor.scene().revert(piece, info_of(key).property()->key());
        if (done) done = write_property(editor.scene(), piece, key, type, object, fresh);
        if (!done) return done;
        ValueKeeper keeper(editor, state.world);
        keeper.take_values_of(piece, &info_of(key));
        // Or else the edit would find nothing to report as changed.
        done = editor.scene().revert(piece, key);
        return !done ? done : heap.saw_failure() ? out_of_memory() : keeper.write_all();
    });
}

}  // namespace detail

Result<> SceneEditor::keep_run_time_values() {
    return group("keep values", [&]() -> Result<> {
        detail::World& world = detail::SceneEditorState::of(*this)->world;
        const detail::HeapWatch heap;
        detail::ValueKeeper keeper(*this, world);
        for (const PieceId piece : pieces_with_values(world))
            keeper.take_values_of(world.find(piece), nullptr);
        return heap.saw_failure() ? out_of_memory() : keeper.write_all();
    });
}

}  // namespace rondo
