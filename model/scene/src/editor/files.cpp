// Opening, creating and saving.
#include <algorithm>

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
    editor.state_ = std::make_shared<SceneEditorState>(SceneEditorState{ids});
    if (is_new) editor.state_->drafts[source->path] = {nullptr, source, no_index};
    // The guard shares the state, because the scene can be moved out of its editor.
    PieceAccess::world(editor.scene_)->reload_guard = [edits = editor.state_,
                                                       state](const std::string& path) -> Result<> {
        if (!edits->drafts.contains(path)) return {};
        return Diagnostic{"unsaved-changes",
                          "this file has edits that are not saved",
                          {.file = state->full_path(path)}};
    };
    return editor;
}

namespace {

bool is_mold_path(std::string_view file) { return path::extension(file) == ".mold"; }

// The path goes in, so that two molds made with generators of one state still differ.
AssetId new_mold_id(IdGenerator& ids, std::string_view file) {
    PieceId high = ids.next();
    for (const char byte : file) high = combine(high, {static_cast<unsigned char>(byte)});
    return {high.value, ids.next().value};
}

// `root` is the `type` or `mold` field of a mold's root, and empty for a level.
Result<SceneEditor> create_scene_file(const Project& project, std::string_view file,
                                      const std::string& root, IdGenerator ids) {
    const ProjectState* state = PieceAccess::state(project).get();
    if (state == nullptr) return no_project();
    const Result<std::string> inside = path_in_project(file);
    if (!inside) return inside.error();
    const std::string full = state->full_path(*inside);
    const bool is_mold = !root.empty();
    if (is_mold != is_mold_path(*inside)) {
        return Diagnostic{"bad-asset-path", "molds, and only molds, are named `*.mold`", {full}};
    }
    if (state->files->stat(full)) return file_error(FileError::exists, full);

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

Diagnostic changed_since_opening(const std::string& file) {
    return {"file-changed",
            "something else has changed this file since it was opened; it is not saved",
            {file}};
}

// A draft whose file is locked, and is still as the editor knew it.
struct PendingSave {
    SceneEditorState::Draft draft;
    FileUpdate file;
};

Result<PendingSave> begin_save(const ProjectState& project, const SceneEditorState::Draft& draft) {
    const std::string full = project.full_path(draft.current->path);
    Result<FileUpdate> file = FileUpdate::begin(*project.files, full, {project.allocator});
    if (!file) return file.error();
    // A file that has been deleted holds nobody's work.
    if (file->exists()) {
        const Result<TextFile> found = file->text();
        if (!found) return found.error();
        const auto is_known = [&](const SharedSource& source) {
            return source && source->document.text() == found->text.view();
        };
        if (!is_known(draft.current) && !is_known(draft.saved)) return changed_since_opening(full);
    }
    return PendingSave{draft, *std::move(file)};
}

Result<> finish_save(ProjectState& project, PendingSave& save) {
    const Source& source = *save.draft.current;
    const std::string full = project.full_path(source.path);
    Result<> done = make_folders(*project.files, path::parent(full));
    const auto bytes =
        encode_text(source.document.text(), source.encoding, full, project.allocator);
    if (done) done = bytes ? save.file.commit_bytes(bytes->view()) : bytes.error();
    if (done.error().code == "io-changed") return changed_since_opening(full);
    if (done && source.is_mold) {
        project.replace_library(project.library()->without(source.path));
        project.forget_assets();
    }
    return done;
}

}  // namespace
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
    return state_ ? state_->last_update : nothing;
}

std::string_view SceneEditor::text() const noexcept {
    const detail::World* world = detail::PieceAccess::world(scene_);
    return world != nullptr ? world->content->level->source->document.text() : std::string_view();
}

bool SceneEditor::has_unsaved_changes() const noexcept { return state_ && !state_->drafts.empty(); }

// A mold goes first, so that a crash in between leaves an applied value twice, not nowhere.
Result<> SceneEditor::save() RONDO_TRY {
    if (detail::SceneEditorState::of(*this) == nullptr) return detail::no_project();
    detail::World& world = *detail::PieceAccess::world(scene_);
    std::vector<detail::PendingSave> saves;
    for (const auto& [path, draft] : state_->drafts) {
        Result<detail::PendingSave> save = detail::begin_save(*world.project, draft);
        if (!save) return save.error();
        saves.push_back(*std::move(save));
    }
    std::stable_sort(saves.begin(), saves.end(),
                     [](const auto& a, const auto& b) { return a.draft.height < b.draft.height; });
    for (detail::PendingSave& save : saves) {
        if (Result<> done = detail::finish_save(*world.project, save); !done) return done;
        state_->drafts.erase(save.draft.current->path);
    }
    return {};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
