// What the editor's operations share. Each one edits text, and the scene is then rebuilt from that
// text, so what an editor shows is always what opening its files would give.
#pragma once

#include <map>
#include <span>
#include <string>
#include <type_traits>

#include "level_file/fields.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/scene_editor.h"
#include "runtime/world.h"

namespace rondo::detail {

struct SceneEditorState {
    struct Draft {
        SharedSource saved;  // null for a file that is not on the disk yet
        SharedSource current;
        std::uint32_t height = 0;
    };

    IdGenerator ids;
    std::map<std::string, Draft> drafts{};  // by path
    SceneUpdate last_update{};

    static Result<SceneEditor> start(const Project& project, const SharedSource& source,
                                     IdGenerator ids, bool is_new);
    // Null if the editor has no file.
    static SceneEditorState* of(SceneEditor& editor) noexcept {
        return PieceAccess::world(editor.scene_) ? editor.state_.get() : nullptr;
    }
};

inline namespace scenes {

struct FileEdit {
    const Table* table;
    Result<Buffer> text;
};

// One operation. Once commit() has succeeded, `table` is gone.
class Operation {
public:
    // Each returns what `work` does, or the reason why it cannot start.
    template <class Work>
    static auto run(SceneEditor& owner, const Work& work)
        -> std::invoke_result_t<Work, Operation&> RONDO_TRY {
        SceneEditorState* state = SceneEditorState::of(owner);
        if (state == nullptr) return no_project();
        Operation operation(*state, *PieceAccess::world(owner.scene()));
        auto outcome = work(operation);
        if (!outcome && operation.heap_.saw_failure()) return out_of_memory();
        return outcome;
    }
    RONDO_OR_OUT_OF_MEMORY
    // `work` also gets the piece's entry.
    template <class Work>
    static auto run(SceneEditor& owner, PieceId piece, const Work& work) {
        using Outcome = decltype(work(std::declval<Operation&>(), 0U));
        return run(owner, [&](Operation& operation) -> Outcome {
            const Result<std::uint32_t> entry = operation.entry_of(piece);
            if (!entry) return entry.error();
            return work(operation, *entry);
        });
    }

    // Removed pieces are found too.
    Result<std::uint32_t> entry_of(PieceId piece) const;
    // no_index for the top of a level.
    Result<std::uint32_t> parent_entry(PieceId parent) const;
    // Fails for an inherited piece. `action` ends the message: "moved".
    Result<> require_own(std::uint32_t entry, std::string_view action) const;
    // An error at the piece, or at the copy that brings it.
    [[nodiscard]] Diagnostic refusal(std::uint32_t entry, std::string_view code,
                                     std::string message) const;
    // Fails if the file of `to` would give another meaning to `value`, which is for the property
    // `key` of the piece `entry` and comes from another file.
    Result<> require_portable(std::uint32_t entry, Key key, const Value& value,
                              const Layer& to) const;
    [[nodiscard]] Value piece_list() const { return source.document.root()[field::pieces]; }
    [[nodiscard]] PieceId new_id();

    // Makes commit() drop the property's run-time value, which would hide the edit.
    void supersede(std::uint32_t entry, Key key);
    // Takes in the edits of `editor`, or these.
    Result<> commit();
    Result<> commit(std::span<FileEdit> edits);

    // Keeps `source` for as long as `editor`, which reads it.
    const SharedSource source_in_use;
    const Table& table;
    const Source& source;
    ProjectState& project;
    Editor editor;

private:
    Operation(SceneEditorState& state, World& world)
        : source_in_use(world.content->level->source),
          table(*world.content->level),
          source(*table.source),
          project(*world.project),
          editor(source.document),
          state_(state),
          world_(world) {}

    SceneEditorState& state_;
    World& world_;
    std::pair<PieceId, Key> superseded_;
    HeapWatch heap_;
};

// `(id: "...", path: "...")`, for a mold that exists.
Result<std::string> mold_reference(const ProjectState& project, std::string_view path,
                                   const Source* being_edited);

}  // namespace scenes
}  // namespace rondo::detail
