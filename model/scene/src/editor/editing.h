// What the editor's operations share. Each one edits the text of a document, which is the whole
// file or an excerpt around the pieces that it touches.
#pragma once

#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "editor/editor_state.h"
#include "level_file/fields.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::detail::inline scenes {

struct FileEdit {
    const Table* table;
    Result<Buffer> text;
};

// How much of the file an operation needs in its table, beside the pieces that it names.
enum class Reach : std::uint8_t {
    pieces,    // what their copies bring
    subtrees,  // all that lies below them too
    ways_in,   // that, and the pieces and old addresses that lead into it
    end,       // nothing, but it appends to the file's pieces
    file,
};

// Returns what `work` does with the editor's state, or the reason why it cannot start.
template <class Work>
auto with_state(SceneEditor& editor, const Work& work)
    -> std::invoke_result_t<Work, SceneEditorState&> RONDO_TRY {
    SceneEditorState* state = SceneEditorState::of(editor);
    if (state == nullptr) return no_project();
    const HeapWatch heap;
    // A refused operation must not use up IDs.
    struct Rewind {
        SceneEditorState* state;
        IdGenerator ids;
        ~Rewind() {
            if (state != nullptr) state->ids = ids;
        }
    } rewind{state, state->ids};
    auto outcome = work(*state);
    if (outcome) rewind.state = nullptr;
    if (!outcome && heap.saw_failure()) return out_of_memory();
    return outcome;
}
RONDO_OR_OUT_OF_MEMORY

// One operation. Once commit() has succeeded, `table` may be gone.
class Operation {
public:
    // Returns what `work` does, or the reason why it cannot start. `name` is for the history.
    template <class Work>
    static auto run(SceneEditor& owner, std::string_view name, Reach reach,
                    std::span<const PieceId> pieces, const Work& work) {
        using Outcome = std::invoke_result_t<Work, Operation&>;
        return with_state(owner, [&](SceneEditorState& state) -> Outcome {
            Result<Scope> scope = find_scope(state, reach, pieces);
            if (!scope) return scope.error();
            Operation operation(state, name, *std::move(scope));
            return work(operation);
        });
    }
    // `work` also gets the piece's entry.
    template <class Work>
    static auto run(SceneEditor& owner, std::string_view name, Reach reach, PieceId piece,
                    const Work& work) {
        using Outcome = decltype(work(std::declval<Operation&>(), 0U));
        return run(owner, name, reach, {&piece, 1}, [&](Operation& operation) -> Outcome {
            return work(operation, operation.table.find(piece));
        });
    }

    // A piece anywhere in the file, as a `parent` writes it. Empty for the top of a level.
    Result<std::string> parent_address(PieceId parent) const;
    // A piece can also be named by its ID in the scene. This gives the address that the file has
    // for it, or `written` if there is no such piece.
    [[nodiscard]] Address full_address(Address written) const;
    // Anywhere in the file, removed ones too.
    [[nodiscard]] bool has_piece(PieceId piece) const noexcept;
    // Fails for an inherited piece. `action` ends the message: "moved".
    Result<> require_own(std::uint32_t entry, std::string_view action) const;
    // An error at the piece, or at the copy that brings it.
    [[nodiscard]] Diagnostic refusal(std::uint32_t entry, std::string_view code,
                                     std::string message) const;
    // Fails if the file of `to` would give another meaning to `value`, which is for the property
    // or path `key` of the piece `entry` and comes from another file.
    Result<> require_portable(std::uint32_t entry, Key key, const Value& value,
                              const Layer& to) const;
    [[nodiscard]] Value piece_list() const { return source.document.root()[field::pieces]; }
    // The position of one of the file's own pieces in piece_list().
    [[nodiscard]] std::size_t position_of(std::uint32_t entry) const;
    [[nodiscard]] PieceId new_id();

    // Makes commit() drop the run-time values at the key, which would hide the edit.
    void supersede(std::uint32_t entry, Key key) { superseded_[table.entries[entry].id] = key; }
    // Takes in the edits of `editor`, or these. `new_mold` is a file that they need.
    Result<> commit(const Source* new_mold = nullptr);
    Result<> commit(std::span<FileEdit> edits, const Source* new_mold = nullptr);

    SceneEditorState& state;

private:
    struct Scope {
        SharedSource source{};
        // For an excerpt: the table of the pieces that are wanted, and the text with their
        // neighbours.
        std::unique_ptr<Table> excerpt{};
        SegmentedText segments{};
    };

    static Result<Scope> find_scope(SceneEditorState& state, Reach reach,
                                    std::span<const PieceId> pieces);
    Operation(SceneEditorState& editor_state, std::string_view name, Scope scope);

    std::string_view name_;
    Scope scope_;
    Superseded superseded_;
    HeapWatch heap_;

public:
    const Table& table;
    const Source& source;
    ProjectState& project;
    Editor editor;
};

// `(id: "...", path: "...")`, for a mold that exists. `state` is null before there is an editor.
Result<std::string> mold_reference(const ProjectState& project, std::string_view path,
                                   const SceneEditorState* state);
// The text of a reference to this mold.
std::string reference_to(const Source& mold);
// The ID for a new mold at this path.
AssetId new_mold_id(IdGenerator& ids, std::string_view path);
// The path as references spell it, if a new level or mold may be made there.
Result<std::string> path_for_new_file(const ProjectState& project, std::string_view path,
                                      bool is_mold);

}  // namespace rondo::detail::inline scenes
