// Edits a level or a mold. Each operation keeps every ID, and changes only its own lines.
//
//     auto editor = rondo::SceneEditor::open(project, "levels/cave.level");
//     rondo::Result<rondo::PieceId> bat = editor->place({}, "molds/bat.mold");
//     rondo::Result<> faster = editor->set(*bat, "speed", 3.0);
//     rondo::Result<> saved = editor->save();
//
// An operation takes a piece of scene(), or its ID. A parent ID of zero is the top of a level or
// the root of a mold. A Piece that was not found has that ID too, so pass the Piece itself, which
// is then refused. An operation that fails has changed nothing. One that succeeds can be undone. No
// file is written before save().
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/compare.h"
#include "rondo/edit.h"
#include "rondo/export.h"
#include "rondo/project.h"

namespace rondo {

namespace detail {
struct SceneEditorState;
}

// What SceneEditor::paste() added.
struct PastedPieces {
    std::vector<PieceId> pieces{};       // the top of each subtree
    std::vector<Diagnostic> warnings{};  // an `outward-ref` for each Ref that points out of them
};

// A file that SceneEditor::merge_from_disk() could not merge.
struct ConflictedFile {
    std::string path{};  // from the project's root
    Merged merged{};     // with markers around each conflict
};

// For one thread at a time. Paths start at the project's root, and a mold's ends in `.mold`.
class RONDO_API SceneEditor {
public:
    // An editor without a file. Every operation fails with `no-project`.
    SceneEditor();
    SceneEditor(SceneEditor&& other) noexcept;
    SceneEditor& operator=(SceneEditor&& other) noexcept;
    ~SceneEditor();

    // Reads a level or a mold, and the molds that it uses, from the disk. `ids` gives the IDs of
    // new pieces.
    static Result<SceneEditor> open(const Project& project, std::string_view path,
                                    IdGenerator ids = {});
    // Starts an empty level. Fails with `io-exists` if there is a file at `path`.
    static Result<SceneEditor> create_level(const Project& project, std::string_view path,
                                            IdGenerator ids = {});
    // Starts a mold with one piece, its root. Fails with `io-exists` if there is a file at `path`.
    static Result<SceneEditor> create_mold(const Project& project, std::string_view path,
                                           std::string_view root_type, IdGenerator ids = {});
    // Starts a mold whose root is a copy of the mold at `base_path`. Fails with `io-exists` if
    // there is a file at `path`.
    static Result<SceneEditor> create_variant(const Project& project, std::string_view path,
                                              std::string_view base_path, IdGenerator ids = {});

    // The edited file as a scene. It follows each operation, and its handles stay valid. What is
    // changed through the scene itself is a run-time change, and is saved only after
    // keep_run_time_values().
    [[nodiscard]] Scene& scene() noexcept { return scene_; }
    [[nodiscard]] const Scene& scene() const noexcept { return scene_; }
    // What the last operation, group, undo or redo that succeeded did to scene().
    [[nodiscard]] const SceneUpdate& last_update() const noexcept;

    // Pieces

    // Adds a piece of this type, and returns its ID. A parent of zero is the top of the file.
    Result<PieceId> add(PieceId parent, std::string_view type, std::string_view name = {});
    // Adds a copy of a mold, and returns its ID. A parent of zero is the top of the file. Fails if
    // the mold is missing, or would then contain itself.
    Result<PieceId> place(PieceId parent, std::string_view mold_path, std::string_view name = {});
    // Duplicates a piece and all below it, and returns the duplicate's ID. Refs among the
    // duplicates point at each other. Fails for an inherited piece.
    Result<PieceId> duplicate(PieceId piece);
    // Deletes a piece and all below it. An inherited piece gets `removed: true` instead.
    Result<> remove(PieceId piece);
    // Brings back an inherited piece that has `removed: true`.
    Result<> restore(PieceId piece);
    // Sets a piece's name. For an inherited piece, that is an override.
    Result<> rename(PieceId piece, std::string_view name);
    // Moves a piece under `parent`, or to the top of the file if that is zero. Fails for an
    // inherited piece.
    Result<> reparent(PieceId piece, PieceId parent);
    // Puts a piece directly before a sibling. Fails for an inherited piece.
    Result<> reorder(const Piece& piece, const Piece& before);
    // Makes a piece the last among its siblings. Fails for an inherited piece.
    Result<> reorder(const Piece& piece);
    // These pieces and all below them as RON, for a clipboard. Inherited ones may be among them.
    Result<std::string> copy(std::span<const Piece> pieces);
    // Adds what copy() gave in any editor, or the pieces of any level's text, with new IDs. Refs
    // among them follow. A parent of zero is the top of the file.
    Result<PastedPieces> paste(PieceId parent, std::string_view text);

    // Properties

    // Writes a property into this file, and drops its run-time value from scene(). On a piece that
    // is neither a copy nor inherited, setting the type's default removes the property instead.
    // A Ref holds an address from this file or an ID in scene(), and in a mold needs a target.
    // A Value of a file with other `#![enable]` headers fails if its meaning could change. A name
    // such as "size.x" is a path, unless the piece has a property that is called so.
    Result<> set(PieceId piece, std::string_view property, const NewValue& value);
    // The same by key. A part of a property is written as a patch, unless this file has a value of
    // its own around it. For an array or a struct, see write_back() in rondo/piece_bind.h.
    Result<> set(const Piece& piece, Key key, const NewValue& value);
    // Appends an item to a list, whose other items go on following the mold or the type.
    Result<> add_item(const Piece& piece, Key list, const NewValue& item);
    // Takes every equal item out of a list, or a key out of a map.
    Result<> remove_item(const Piece& piece, Key list_or_map, const NewValue& item_or_key);
    // Writes all the values that were changed through scene() into the file, as one step: the end
    // of a drag. What was spawned, moved, renamed or destroyed there stays a run-time change.
    Result<> keep_run_time_values();
    // Removes this file's value of a property, and its run-time value from scene(). That exposes
    // the value of the mold or the type.
    Result<> revert(PieceId piece, std::string_view property);
    // The same by key, which may be that of a part.
    Result<> revert(const Piece& piece, Key key);

    // Copies

    // Makes `copy` a copy of another mold, and keeps its overrides.
    Result<> replace_mold(PieceId copy, std::string_view mold_path);
    // Moves a property's value down into a mold that the piece comes from, and clears it from the
    // files in between. Fails if a Ref in the value would point out of that mold, or if the mold's
    // `#![enable]` headers could change the value's meaning.
    Result<> apply_override(PieceId piece, std::string_view property, std::string_view mold_path);
    // The same by key. A part of a property becomes a patch in the mold.
    Result<> apply_override(const Piece& piece, Key key, std::string_view mold_path);
    // Makes a new mold of a level's piece and all below it, and leaves a copy with the piece's ID
    // in its place. The pieces below get other IDs, but Refs and players' saves still find them. A
    // property with a Ref that points out of the mold stays in the level, as an override.
    Result<> make_mold(const Piece& root, std::string_view mold_path);
    // The same for several pieces, under a new root of this type. Returns the ID of the copy, which
    // stands where the first of them did.
    Result<PieceId> make_mold(std::span<const Piece> pieces, std::string_view root_type,
                              std::string_view mold_path);
    // Makes a copy's pieces the level's own. Copies inside it stay copies, and removed pieces go
    // for good. Fails if an override's target or a mold is missing, or if the level's `#![enable]`
    // headers could change a value's meaning.
    Result<> unpack(PieceId copy);
    // Removes the overrides whose target is gone, but not those into a missing mold, and returns
    // their number.
    Result<std::size_t> prune();

    // History

    // Takes back the last operation or group, in every file that it changed, byte for byte. Fails
    // with `empty-history` if there is none.
    Result<> undo();
    // Makes the last undone step again. Any other change forgets those steps.
    Result<> redo();
    // The name of the step that undo() would take back, such as "rename". Empty if there is none.
    [[nodiscard]] std::string_view undo_name() const noexcept;
    // The name of the step that redo() would make. Empty if there is none.
    [[nodiscard]] std::string_view redo_name() const noexcept;
    // Calls `work`, which returns a Result<>, and makes one step of its operations. If it fails,
    // they are taken back, also when memory has run out. Make no run-time changes in it: they may
    // be taken back too.
    template <class Work>
    Result<> group(std::string_view name, const Work& work) {
        const auto call = [&]() -> Result<> { return work(); };
        return run_group(
            name, [](const void* context) { return (*static_cast<decltype(call)*>(context))(); },
            &call);
    }
    // The memory that the history may take, which is 64 MiB at first. Past it the oldest steps go.
    void set_history_limit(std::size_t bytes) noexcept;

    // The same operations by handle. They are templates so that `{}` still means the ID zero.

    // Adds a piece of this type. Fails with `missing-piece` if the parent is not in scene().
    template <std::same_as<Piece> Handle>
    Result<PieceId> add(Handle parent, std::string_view type, std::string_view name = {}) {
        const Result<PieceId> id = id_of(parent);
        return id ? add(*id, type, name) : id.error();
    }
    // Adds a copy of a mold. Fails with `missing-piece` if the parent is not in scene().
    template <std::same_as<Piece> Handle>
    Result<PieceId> place(Handle parent, std::string_view mold_path, std::string_view name = {}) {
        const Result<PieceId> id = id_of(parent);
        return id ? place(*id, mold_path, name) : id.error();
    }
    // Pastes under a piece. Fails with `missing-piece` if the parent is not in scene().
    template <std::same_as<Piece> Handle>
    Result<PastedPieces> paste(Handle parent, std::string_view text) {
        const Result<PieceId> id = id_of(parent);
        return id ? paste(*id, text) : id.error();
    }
    // Duplicates a subtree. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<PieceId> duplicate(Handle piece) {
        const Result<PieceId> id = id_of(piece);
        return id ? duplicate(*id) : id.error();
    }
    // Deletes a subtree. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> remove(Handle piece) {
        const Result<PieceId> id = id_of(piece);
        return id ? remove(*id) : id.error();
    }
    // Sets a piece's name. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> rename(Handle piece, std::string_view name) {
        const Result<PieceId> id = id_of(piece);
        return id ? rename(*id, name) : id.error();
    }
    // Moves a piece under a parent. Fails with `missing-piece` if either is not in scene().
    template <std::same_as<Piece> Handle, std::same_as<Piece> Parent>
    Result<> reparent(Handle piece, Parent parent) {
        const Result<PieceId> id = id_of(piece);
        return id ? reparent(*id, parent) : id.error();
    }
    // Moves a piece. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> reparent(Handle piece, PieceId parent) {
        const Result<PieceId> id = id_of(piece);
        return id ? reparent(*id, parent) : id.error();
    }
    // Moves a piece. Fails with `missing-piece` if the parent is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> reparent(PieceId piece, Handle parent) {
        const Result<PieceId> id = id_of(parent);
        return id ? reparent(piece, *id) : id.error();
    }
    // Writes a property. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> set(Handle piece, std::string_view property, const NewValue& value) {
        const Result<PieceId> id = id_of(piece);
        return id ? set(*id, property, value) : id.error();
    }
    // Removes this file's value. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> revert(Handle piece, std::string_view property) {
        const Result<PieceId> id = id_of(piece);
        return id ? revert(*id, property) : id.error();
    }
    // Gives a copy another mold. Fails with `missing-piece` if the copy is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> replace_mold(Handle copy, std::string_view mold_path) {
        const Result<PieceId> id = id_of(copy);
        return id ? replace_mold(*id, mold_path) : id.error();
    }
    // Moves a value into a mold. Fails with `missing-piece` if the piece is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> apply_override(Handle piece, std::string_view property, std::string_view mold_path) {
        const Result<PieceId> id = id_of(piece);
        return id ? apply_override(*id, property, mold_path) : id.error();
    }
    // Unpacks a copy. Fails with `missing-piece` if the copy is not in scene().
    template <std::same_as<Piece> Handle>
    Result<> unpack(Handle copy) {
        const Result<PieceId> id = id_of(copy);
        return id ? unpack(*id) : id.error();
    }

    // Files

    // The file's text as it now stands, in UTF-8. It is put together on the first call after an
    // edit, and is empty if there is no memory for that. Valid until the next operation.
    [[nodiscard]] std::string_view text() const noexcept;
    // Gives the file this text, as one step. Fails if it has an error.
    Result<> set_text(std::string_view text);
    // Whether save() would write a file: this one, or a mold that an operation has changed or made.
    [[nodiscard]] bool has_unsaved_changes() const noexcept;
    // Writes the files that were edited, each mold before those that use it. If another program has
    // changed one of them, it fails with `file-changed` and writes none.
    Result<> save();
    // save(), even over what another program has written.
    Result<> overwrite();
    // Merges what others have saved into the unsaved texts, as one step, and reads the other molds
    // again. It fails with `merge-conflict`, unless the options take one side; "ours" is the
    // editor's.
    Result<> merge_from_disk(const MergeOptions& options = {});
    // The files in which the last merge_from_disk() found conflicts. Valid until the next.
    [[nodiscard]] std::span<const ConflictedFile> conflicts() const noexcept;
    // Gives the next merge_from_disk() the finished text for one of them. That is used unless
    // either side has changed again. Fails if the text has an error.
    Result<> settle(const ConflictedFile& file, std::string_view text);
    // Gives up the unsaved edits for what the disk has now, as one step, and drops run-time values.
    Result<> discard();

private:
    friend struct detail::SceneEditorState;

    [[nodiscard]] Result<PieceId> id_of(Piece piece) const;
    [[nodiscard]] Result<std::vector<PieceId>> ids_of(std::span<const Piece> pieces) const;
    Result<> put_beside(const Piece& piece, const Piece& neighbour, bool is_after);
    Result<> run_group(std::string_view name, Result<> (*work)(const void*), const void* context);

    Scene scene_;
    std::shared_ptr<detail::SceneEditorState> state_;
};

}  // namespace rondo
