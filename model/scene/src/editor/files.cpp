// Opening and creating files.
#include "editor/editing.h"
#include "editor/piece_text.h"
#include "project/sources.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/path.h"

namespace rondo {
namespace detail {

Result<SceneEditor> SceneEditorState::start(const Project& project, const SharedSource& source,
                                            IdGenerator ids, bool is_new) {
    const std::shared_ptr<ProjectState>& state = PieceAccess::state(project);
    Result<Scene> scene =
        make_scene(state, std::make_shared<MoldLibrary>(*state, state->library()->types()), source);
    if (!scene) return scene.error();
    SceneEditor editor;
    editor.scene_ = *std::move(scene);
    World& world = *PieceAccess::world(editor.scene_);
    // The world shares the state, because the scene can be moved out of its editor.
    world.owner = editor.state_ = std::make_shared<SceneEditorState>(world, ids, is_new);
    return editor;
}

namespace {

bool is_mold_path(std::string_view file) { return path::extension(file) == ".mold"; }

// `root` is the `type` or `mold` field of a mold's root, and empty for a level.
Result<SceneEditor> create_scene_file(const Project& project, std::string_view file,
                                      const std::string& root, IdGenerator ids) {
    const ProjectState* state = PieceAccess::state(project).get();
    if (state == nullptr) return no_project();
    const bool is_mold = !root.empty();
    const Result<std::string> inside = path_for_new_file(*state, file, is_mold);
    if (!inside) return inside.error();
    const std::string full = state->full_path(*inside);
    std::string text = "(\n    version: 1,\n    pieces: [],\n)\n";
    if (is_mold) {
        const AssetId id = new_mold_id(ids, *inside);
        text = "(\n    version: 1,\n    id: \"" + to_string(id) +
               "\",\n    pieces: [\n        (\n" + "            id: \"" + to_string(ids.next()) +
               "\",\n            " + root + ",\n        ),\n    ],\n)\n";
    }
    const SharedSource source = make_source(
        *state, parse(text, {.file = full, .allocator = state->allocator}), {*inside, is_mold});
    return SceneEditorState::start(project, source, ids, true);
}

}  // namespace

// The path goes in, so that two molds made with generators of one state still differ.
AssetId scenes::new_mold_id(IdGenerator& ids, std::string_view path) {
    PieceId high = ids.next();
    for (const char byte : path) high = combine(high, {static_cast<unsigned char>(byte)});
    return {high.value, ids.next().value};
}

Result<std::string> scenes::path_for_new_file(const ProjectState& project, std::string_view path,
                                              bool is_mold) {
    Result<std::string> inside = path_in_project(path);
    if (!inside) return inside;
    const std::string full = project.full_path(*inside);
    if (is_mold != is_mold_path(*inside)) {
        return Diagnostic{"bad-asset-path", "molds, and only molds, are named `*.mold`", {full}};
    }
    if (project.files->stat(full)) return file_error(FileError::exists, full);
    return inside;
}

}  // namespace detail

SceneEditor::SceneEditor() = default;
SceneEditor::SceneEditor(SceneEditor&& other) noexcept = default;
SceneEditor& SceneEditor::operator=(SceneEditor&& other) noexcept = default;
SceneEditor::~SceneEditor() = default;

Result<SceneEditor> SceneEditor::open(const Project& project, std::string_view path,
                                      IdGenerator ids) RONDO_TRY {
    const detail::ProjectState* state = detail::PieceAccess::state(project).get();
    if (state == nullptr) return detail::no_project();
    const Result<std::string> inside = detail::path_in_project(path);
    if (!inside) return inside.error();
    return detail::SceneEditorState::start(
        project, read_source(*state, *inside, detail::is_mold_path(*inside)), ids, false);
}
RONDO_OR_OUT_OF_MEMORY

Result<SceneEditor> SceneEditor::create_level(const Project& project, std::string_view path,
                                              IdGenerator ids) RONDO_TRY {
    return detail::create_scene_file(project, path, "", ids);
}
RONDO_OR_OUT_OF_MEMORY

Result<SceneEditor> SceneEditor::create_mold(const Project& project, std::string_view path,
                                             std::string_view root_type,
                                             IdGenerator ids) RONDO_TRY {
    const Result<std::string> type = detail::ron_string(root_type);
    if (!type) return type.error();
    return detail::create_scene_file(project, path, "type: " + *type, ids);
}
RONDO_OR_OUT_OF_MEMORY

Result<SceneEditor> SceneEditor::create_variant(const Project& project, std::string_view path,
                                                std::string_view base_path,
                                                IdGenerator ids) RONDO_TRY {
    const detail::ProjectState* state = detail::PieceAccess::state(project).get();
    if (state == nullptr) return detail::no_project();
    const Result<std::string> base = mold_reference(*state, base_path, nullptr);
    if (!base) return base.error();
    return detail::create_scene_file(project, path, "mold: " + *base, ids);
}
RONDO_OR_OUT_OF_MEMORY

const SceneUpdate& SceneEditor::last_update() const noexcept {
    static const SceneUpdate nothing;
    if (!state_) return nothing;
    return state_->group && !state_->group->updates.empty() ? state_->group->updates.back()
                                                            : state_->last_update;
}

std::string_view SceneEditor::text() const noexcept RONDO_TRY {
    const detail::World* world = detail::PieceAccess::world(scene_);
    return world != nullptr && state_ && world->owner == state_ ? state_->whole_text()
                                                                : std::string_view();
}
RONDO_ON_OUT_OF_MEMORY(return {})

bool SceneEditor::has_unsaved_changes() const noexcept {
    return state_ && (state_->is_file_unsaved() || !state_->drafts.empty());
}

}  // namespace rondo
