// Edits a level or a mold. Each operation keeps every ID, and changes only its own lines.
//
//     auto editor = rondo::SceneEditor::open(project, "levels/cave.level");
//     rondo::Result<rondo::PieceId> bat = editor->place({}, "molds/bat.mold");
//     rondo::Result<> faster = editor->set(*bat, "speed", 3.0);
//     rondo::Result<> saved = editor->save();
//
// Pieces go by their IDs in scene(), and a parent of zero is the top of a level or the root of a
// mold. An operation that fails has changed nothing. No file is written before save().
#pragma once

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
    // No file: every operation fails with `no-project`.
    SceneEditor();
    SceneEditor(SceneEditor&& other) noexcept;
    SceneEditor& operator=(SceneEditor&& other) noexcept;
    ~SceneEditor();

    // It reads the file and its molds afresh. `ids` gives the IDs of all that is new.
    static Result<SceneEditor> open(const Project& project, std::string_view path,
                                    IdGenerator ids = {});
    // These three fail with `io-exists` if the file does.
    static Result<SceneEditor> create_level(const Project& project, std::string_view path,
                                            IdGenerator ids = {});
    static Result<SceneEditor> create_mold(const Project& project, std::string_view path,
                                           std::string_view root_type, IdGenerator ids = {});
    static Result<SceneEditor> create_variant(const Project& project, std::string_view path,
                                              std::string_view base_path, IdGenerator ids = {});

    // It follows each operation, and its handles stay valid. What is changed through it is a
    // run-time change, and is never saved.
    [[nodiscard]] Scene& scene() noexcept { return scene_; }
    [[nodiscard]] const Scene& scene() const noexcept { return scene_; }
    // What the last operation that succeeded did to scene().
    [[nodiscard]] const SceneUpdate& last_update() const noexcept;

    // Pieces

    Result<PieceId> add(PieceId parent, std::string_view type, std::string_view name = {});
    // A copy of a mold. It is refused if the mold is missing, or would then contain itself.
    Result<PieceId> place(PieceId parent, std::string_view mold_path, std::string_view name = {});
    // With all below it. Refs among the duplicates point at each other. Not for inherited pieces.
    Result<PieceId> duplicate(PieceId piece);
    // With all below it. An inherited piece gets `removed: true`, which restore() takes back.
    Result<> remove(PieceId piece);
    Result<> restore(PieceId piece);
    Result<> rename(PieceId piece, std::string_view name);
    // Not for inherited pieces.
    Result<> reparent(PieceId piece, PieceId parent);

    // Properties

    // A Ref holds an address from this file, or an ID in scene(), which is written as an address.
    // In a mold it must have a target. On a piece that is no copy and not inherited, setting the
    // type's default removes the property from the file.
    // This and revert() also take back the property's run-time value in scene().
    Result<> set(PieceId piece, std::string_view property, const NewValue& value);
    // Removes this file's value, which exposes the one beneath.
    Result<> revert(PieceId piece, std::string_view property);

    // Copies

    // Makes it a copy of another mold, and keeps its overrides.
    Result<> replace_mold(PieceId copy, std::string_view mold_path);
    // Moves the property's value down into a mold that the piece comes from, and clears it from the
    // files in between. It is refused if a Ref in the value would point out of that mold.
    Result<> apply_override(PieceId piece, std::string_view property, std::string_view mold_path);
    // Makes the copy's pieces the level's own. Copies inside it stay copies, and what is removed
    // goes for good. It is refused while its overrides dangle or a mold inside it is missing.
    Result<> unpack(PieceId copy);
    // Removes the overrides whose target is gone, but not those into a missing mold, and counts
    // them.
    Result<std::size_t> prune();

    // Files

    // The file's text as it now stands, in UTF-8.
    [[nodiscard]] std::string_view text() const noexcept;
    [[nodiscard]] bool has_unsaved_changes() const noexcept;
    // Writes the files that were edited, each mold before those that use it. If another program has
    // changed one of them, it fails with `file-changed` and writes none.
    Result<> save();

private:
    friend struct detail::SceneEditorState;

    Scene scene_;
    std::shared_ptr<detail::SceneEditorState> state_;
};

}  // namespace rondo
