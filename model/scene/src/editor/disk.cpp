// Saving, and what others have saved meanwhile.
#include <algorithm>

#include "editor/editing.h"
#include "project/sources.h"
#include "rondo/merge.h"
#include "rondo/path.h"

namespace rondo {
namespace detail {
namespace {

enum class OthersChanges : std::uint8_t { refused, overwritten };

Diagnostic changed_since_opening(const std::string& file) {
    return {"file-changed",
            "something else has changed this file since it was opened, so it is not saved; "
            "merge_from_disk() takes that change in",
            {file}};
}

// The editor's own file last.
Result<std::vector<Draft>> open_files(SceneEditorState& state) {
    if (state.group) return in_group();
    const Result<SharedSource> current = state.whole_source();
    if (!current) return current.error();
    std::vector<Draft> files;
    files.reserve(state.drafts.size() + 1);
    for (const auto& [path, draft] : state.drafts) files.push_back(draft);
    std::stable_sort(files.begin(), files.end(),
                     [](const Draft& a, const Draft& b) { return a.height < b.height; });
    files.push_back({state.saved, *current, no_index});
    return files;
}

// A draft whose file is locked, and is still as the editor knew it.
struct PendingSave {
    Draft draft;
    FileUpdate file;
};

Result<PendingSave> begin_save(const ProjectState& project, const Draft& draft,
                               OthersChanges others) {
    const std::string full = project.full_path(draft.current->path);
    Result<FileUpdate> file = FileUpdate::begin(*project.files, full, {project.allocator});
    if (!file) return file.error();
    // A file that has been deleted holds nobody's work.
    if (file->exists() && others == OthersChanges::refused) {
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

// A mold goes first, so that a crash in between leaves an applied value twice, not nowhere.
Result<> save_files(SceneEditorState& state, OthersChanges others) {
    Result<std::vector<Draft>> files = open_files(state);
    if (!files) return files.error();
    if (!state.is_file_unsaved() && others == OthersChanges::refused) files->pop_back();
    ProjectState& project = *state.world.project;
    std::vector<PendingSave> saves;
    for (const Draft& draft : *files) {
        Result<PendingSave> save = begin_save(project, draft, others);
        if (!save) return save.error();
        saves.push_back(*std::move(save));
    }
    for (PendingSave& save : saves) {
        if (Result<> done = finish_save(project, save); !done) return done;
        if (state.drafts.erase(save.draft.current->path) != 0) continue;
        state.saved = save.draft.current;
        state.saved_fingerprint = state.text->fingerprint();
    }
    return {};
}

// Gives each open file the text that `choose` makes of it and of the disk's, which may be null. It
// changes nothing if `choose` gives no value for one of them.
template <class Choose>
Result<> take_in_disk(SceneEditorState& state, std::string_view name, const Superseded& superseded,
                      const Choose& choose) {
    const Result<std::vector<Draft>> files = open_files(state);
    if (!files) return files.error();
    state.world.project->forget_assets();
    DiskFiles disk;
    std::list<TextChange> changes;
    bool is_settled = true;
    for (const Draft& file : *files) {
        SharedSource found =
            read_source(*state.world.project, file.current->path, file.current->is_mold);
        if (is_absent(*found)) {
            found = nullptr;
        } else if (const Diagnostic* error = first_error(found->diagnostics)) {
            return *error;
        }
        disk[file.current->path] = found;
        const Result<std::optional<SharedSource>> chosen = choose(file, found);
        if (!chosen) return chosen.error();
        is_settled = is_settled && *chosen;
        if (!*chosen) continue;
        if (const Result<> sound = require_distinct_ids(chosen->value().get()); !sound)
            return sound;
        changes.push_back(change_between(segments_of(file.current.get()),
                                         segments_of(chosen->value().get()), file.current->path,
                                         file.height));
    }
    return is_settled ? state.perform(name, std::move(changes), superseded, &disk) : Result<>();
}

using Choice = Result<std::optional<SharedSource>>;

Choice merged_version(SceneEditorState& state, const Draft& file, const SharedSource& disk,
                      const MergeOptions& options) {
    const auto is_as_saved = [&](const Source& source) {
        return file.saved && file.saved->document.text() == source.document.text();
    };
    if (!disk || is_as_saved(*disk)) return std::optional(file.current);
    if (is_as_saved(*file.current)) return std::optional(disk);
    const std::hash<std::string_view> hash;
    const std::size_t versions =
        hash(file.current->document.text()) + (3 * hash(disk->document.text()));
    SceneEditorState::Settlement& settlement = state.settlements[file.current->path];
    if (settlement.versions != versions) settlement = {versions};
    if (settlement.text) return std::optional(settlement.text);

    const Document none;
    Result<Merged> merged = merge_levels(file.saved ? file.saved->document : none,
                                         file.current->document, disk->document, options);
    if (!merged) return merged.error();
    const bool takes_a_side = options.on_conflict == OnConflict::take_ours ||
                              options.on_conflict == OnConflict::take_theirs;
    if (!merged->conflicts.empty() && !takes_a_side) {
        state.conflicts.push_back({file.current->path, *std::move(merged)});
        return std::optional<SharedSource>();
    }
    const Result<SharedSource> source = state.source_from(merged->text, *file.current);
    return source ? Choice(std::optional(*source)) : source.error();
}

}  // namespace
}  // namespace detail

Result<> SceneEditor::save() {
    return detail::with_state(*this, [](auto& state) {
        return detail::save_files(state, detail::OthersChanges::refused);
    });
}

Result<> SceneEditor::overwrite() {
    return detail::with_state(*this, [](auto& state) {
        return detail::save_files(state, detail::OthersChanges::overwritten);
    });
}

Result<> SceneEditor::discard() {
    return detail::with_state(*this, [](detail::SceneEditorState& state) {
        detail::Superseded dragged;
        for (const PieceId piece : pieces_with_values(state.world)) dragged.emplace(piece, Key());
        return detail::take_in_disk(
            state, "discard", dragged,
            [&](const detail::Draft& file, const detail::SharedSource& disk) -> detail::Choice {
                if (disk || file.current->path != state.file().path) return std::optional(disk);
                return file_error(FileError::not_found,
                                  state.world.project->full_path(file.current->path));
            });
    });
}

Result<> SceneEditor::merge_from_disk(const MergeOptions& options) {
    return detail::with_state(*this, [&](detail::SceneEditorState& state) -> Result<> {
        state.conflicts.clear();
        Result<> done = detail::take_in_disk(
            state, "merge", {}, [&](const detail::Draft& file, const detail::SharedSource& disk) {
                return detail::merged_version(state, file, disk, options);
            });
        if (done && !state.conflicts.empty()) {
            const Diagnostic& first = state.conflicts.front().merged.conflicts.front();
            return Diagnostic{
                "merge-conflict",
                "the changes on the disk conflict with the unsaved ones: " + first.message,
                {.file = first.place.file}};
        }
        if (done) state.settlements.clear();
        return done;
    });
}

std::span<const ConflictedFile> SceneEditor::conflicts() const noexcept {
    return state_ ? state_->conflicts : std::span<const ConflictedFile>();
}

Result<> SceneEditor::settle(const ConflictedFile& file, std::string_view text) {
    return detail::with_state(*this, [&](detail::SceneEditorState& state) -> Result<> {
        const auto settlement = state.settlements.find(file.path);
        const detail::SharedSource like = file.path == state.file().path
                                              ? state.world.content->level->source
                                              : state.mold_source(file.path);
        if (settlement == state.settlements.end() || !like)
            return Diagnostic{"no-conflict", "the last merge found no conflict in " +
                                                 detail::in_backticks(file.path)};
        const Result<detail::SharedSource> source = state.source_from(text, *like);
        if (!source) return source.error();
        settlement->second.text = *source;
        return {};
    });
}

Result<> SceneEditor::set_text(std::string_view text) {
    return detail::with_state(*this, [&](detail::SceneEditorState& state) -> Result<> {
        const Result<detail::SharedSource> current = state.whole_source();
        if (!current) return current.error();
        const Result<detail::SharedSource> given = state.source_from(text, **current);
        if (!given) return given.error();
        if (Result<> sound = require_distinct_ids(given->get()); !sound) return sound;
        return state.perform("set text",
                             {change_between(segments_of(current->get()), segments_of(given->get()),
                                             state.file().path, 0)});
    });
}

}  // namespace rondo
