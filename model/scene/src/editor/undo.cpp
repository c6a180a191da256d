// Undoing, redoing, and groups of operations.
#include "editor/editing.h"

namespace rondo {
namespace {

Result<> take_step(SceneEditor& editor, detail::Direction direction) {
    return detail::with_state(editor, [&](detail::SceneEditorState& state) -> Result<> {
        if (state.group)
            return Diagnostic{"in-group", "nothing can be undone or redone inside a group"};
        detail::History::Step* step = state.history.next(direction);
        if (step == nullptr) {
            return Diagnostic{"empty-history", direction == detail::Direction::backwards
                                                   ? "there is nothing to undo"
                                                   : "there is nothing to redo"};
        }
        detail::DiskFiles disk = state.saved_versions(step->other_disk);
        Result<SceneUpdate> update =
            state.make(step->changes, direction, {}, disk.empty() ? nullptr : &step->other_disk);
        if (!update) return update.error();
        step->other_disk.swap(disk);
        state.last_update = *std::move(update);
        state.history.advance(direction);
        return {};
    });
}

// What the updates did together.
SceneUpdate sum_of(const Scene& scene, const std::list<SceneUpdate>& updates) {
    SceneUpdate sum;
    detail::HashSet<std::uint64_t> seen;
    const auto note = [&](const std::vector<PieceId>& ids, bool was_there) {
        for (const PieceId id : ids) {
            const bool is_there = static_cast<bool>(scene.find(id));
            if (!seen.insert(id.value).second || !(was_there || is_there)) continue;
            (!was_there ? sum.added : is_there ? sum.changed : sum.removed).push_back(id);
        }
    };
    for (const SceneUpdate& update : updates) {
        note(update.added, false);
        note(update.removed, true);
        note(update.changed, true);
    }
    return sum;
}

// Closes a group however its work ends, also by an exception.
class OpenGroup {
public:
    OpenGroup(detail::SceneEditorState& state, std::string_view name)
        : state_(state), outer_(detail::Group{detail::History::prepare(name)}) {
        outer_.swap(state_.group);
    }
    OpenGroup(const OpenGroup&) = delete;
    OpenGroup& operator=(const OpenGroup&) = delete;
    ~OpenGroup() {
        detail::Group ended = *std::move(state_.group);
        state_.group.reset();
        state_.group.swap(outer_);
        if (!is_kept_ && state_.go_back_before(ended)) return;
        if (state_.group && !state_.group->rebuilt) {
            state_.group->edits.splice(state_.group->edits.end(), ended.edits);
            state_.group->rebuilt.swap(ended.rebuilt);
        }
        ended.edits.clear();
        std::list<detail::TextChange>& changes = ended.step.front().changes;
        if (!is_kept_ && undo(changes)) return;
        if (!state_.group) {
            state_.history.add(std::move(ended.step));
            return;
        }
        auto& all = state_.group->step.front().changes;
        all.splice(all.end(), changes);
        state_.group->updates.splice(state_.group->updates.end(), ended.updates);
    }

    void keep(const Scene& scene) {
        if (!outer_) state_.last_update = sum_of(scene, state_.group->updates);
        is_kept_ = true;
    }

private:
    // For a group in which the game has spawned, moved or destroyed a piece.
    bool undo(const std::list<detail::TextChange>& changes) noexcept RONDO_TRY {
        return state_.make(changes, detail::Direction::backwards).ok();
    }
    RONDO_ON_OUT_OF_MEMORY(return false)

    detail::SceneEditorState& state_;
    std::optional<detail::Group> outer_;
    bool is_kept_ = false;
};

}  // namespace

Result<> SceneEditor::undo() { return take_step(*this, detail::Direction::backwards); }

Result<> SceneEditor::redo() { return take_step(*this, detail::Direction::forwards); }

std::string_view SceneEditor::undo_name() const noexcept {
    const detail::History::Step* step =
        state_ ? state_->history.next(detail::Direction::backwards) : nullptr;
    return step != nullptr ? std::string_view(step->name) : std::string_view();
}

std::string_view SceneEditor::redo_name() const noexcept {
    const detail::History::Step* step =
        state_ ? state_->history.next(detail::Direction::forwards) : nullptr;
    return step != nullptr ? std::string_view(step->name) : std::string_view();
}

void SceneEditor::set_history_limit(std::size_t bytes) noexcept {
    if (state_) state_->history.set_limit(bytes);
}

Result<> SceneEditor::run_group(std::string_view name, Result<> (*work)(const void*),
                                const void* context) {
    return detail::with_state(*this, [&](detail::SceneEditorState& state) {
        OpenGroup group(state, name.empty() ? "group" : name);
        Result<> done = work(context);
        if (done) group.keep(scene_);
        return done;
    });
}

}  // namespace rondo
