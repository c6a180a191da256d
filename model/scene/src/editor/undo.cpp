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

// Gives `total` what the updates did together.
void sum_up(const Scene& scene, const std::list<SceneUpdate>& updates,
            SceneUpdate& total) noexcept RONDO_TRY {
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
    total = std::move(sum);
}
RONDO_ON_OUT_OF_MEMORY(total = {})

// Closes a group however its work ends, also by an exception.
class OpenGroup {
public:
    OpenGroup(detail::SceneEditorState& state, const Scene& scene, std::string_view name)
        : state_(state), scene_(scene), inner_{detail::History::prepare(name)} {
        outer_.emplace(std::move(inner_));
        outer_.swap(state_.group);
    }
    OpenGroup(const OpenGroup&) = delete;
    OpenGroup& operator=(const OpenGroup&) = delete;
    ~OpenGroup() {
        inner_ = *std::move(state_.group);
        state_.group = std::move(outer_);
        std::list<detail::TextChange>& changes = inner_.step.front().changes;
        // What cannot be taken back for lack of memory stays, and can be undone later.
        if (!is_kept_ && take_back(changes)) return;
        if (state_.group) {
            state_.group->run_time_values.merge(inner_.run_time_values);
            auto& all = state_.group->step.front().changes;
            all.splice(all.end(), changes);
            state_.group->updates.splice(state_.group->updates.end(), inner_.updates);
        } else {
            sum_up(scene_, inner_.updates, state_.last_update);
            state_.history.add(std::move(inner_.step));
        }
    }

    void keep() noexcept { is_kept_ = true; }

private:
    bool take_back(const std::list<detail::TextChange>& changes) noexcept RONDO_TRY {
        if (!changes.empty() && !state_.make(changes, detail::Direction::backwards)) return false;
        restore_run_time_values();
        return true;
    }
    RONDO_ON_OUT_OF_MEMORY(return false)

    void restore_run_time_values() noexcept RONDO_TRY {
        for (const auto& [piece, values] : inner_.run_time_values)
            static_cast<void>(reset_values(state_.world, piece, values));
    }
    RONDO_ON_OUT_OF_MEMORY()

    detail::SceneEditorState& state_;
    const Scene& scene_;
    detail::SceneEditorState::Group inner_;
    std::optional<detail::SceneEditorState::Group> outer_;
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
        OpenGroup group(state, scene_, name.empty() ? "group" : name);
        Result<> done = work(context);
        if (done) group.keep();
        return done;
    });
}

}  // namespace rondo
