// Edits a level or a mold. Each operation keeps every ID, and changes only its own lines.
//
//     auto editor = rondo::SceneEditor::open(project, "levels/cave.level");
//     rondo::Result<rondo::PieceId> bat = editor->place({}, "molds/bat.mold");
//     rondo::Result<> faster = editor->set(*bat, "speed", 3.0);
//     rondo::Result<> saved = editor->save();
//
// An operation takes a piece of scene(), or its ID. A parent ID of zero is the top of a level or
// the root of a mold. A Piece that was not found has that ID too, so pass the Piece itself, which
// is then refused. An operation that fails has changed nothing. No file is written before save().
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string_view>

#include "rondo/edit.h"
#include "rondo/export.h"
#include "rondo/project.h"

namespace rondo {

namespace detail {
struct SceneEditorState;
}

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
    // changed through the scene itself is a run-time change, and is never saved.
    [[nodiscard]] Scene& scene() noexcept { return scene_; }
    [[nodiscard]] const Scene& scene() const noexcept { return scene_; }
    // What the last operation that succeeded did to scene().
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

    // Properties

    // Writes a property into this file, and drops its run-time value from scene(). On a piece that
    // is neither a copy nor inherited, setting the type's default removes the property instead.
    // A Ref holds an address from this file or an ID in scene(), and in a mold needs a target.
    // A Value of a file with other `#![enable]` headers fails if its meaning could change.
    Result<> set(PieceId piece, std::string_view property, const NewValue& value);
    // Removes this file's value of a property, and its run-time value from scene(). That exposes
    // the value of the mold or the type.
    Result<> revert(PieceId piece, std::string_view property);

    // Copies

    // Makes `copy` a copy of another mold, and keeps its overrides.
    Result<> replace_mold(PieceId copy, std::string_view mold_path);
    // Moves a property's value down into a mold that the piece comes from, and clears it from the
    // files in between. Fails if a Ref in the value would point out of that mold, or if the mold's
    // `#![enable]` headers could change the value's meaning.
    Result<> apply_override(PieceId piece, std::string_view property, std::string_view mold_path);
    // Makes a copy's pieces the level's own. Copies inside it stay copies, and removed pieces go
    // for good. Fails if an override's target or a mold is missing, or if the level's `#![enable]`
    // headers could change a value's meaning.
    Result<> unpack(PieceId copy);
    // Removes the overrides whose target is gone, but not those into a missing mold, and returns
    // their number.
    Result<std::size_t> prune();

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

    // The file's text as it now stands, in UTF-8.
    [[nodiscard]] std::string_view text() const noexcept;
    // Whether save() would write a file: this one, or a mold that apply_override() has changed.
    [[nodiscard]] bool has_unsaved_changes() const noexcept;
    // Writes the files that were edited, each mold before those that use it. If another program has
    // changed one of them, it fails with `file-changed` and writes none.
    Result<> save();

private:
    friend struct detail::SceneEditorState;

    [[nodiscard]] Result<PieceId> id_of(Piece piece) const;

    Scene scene_;
    std::shared_ptr<detail::SceneEditorState> state_;
};

}  // namespace rondo
