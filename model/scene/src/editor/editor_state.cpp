#include "editor/editor_state.h"

#include <algorithm>

#include "project/project_state.h"
#include "project/sources.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/run_time_layer.h"

namespace rondo::detail {

SceneEditorState::SceneEditorState(World& scene, IdGenerator generator, bool is_new)
    : world(scene),
      ids(generator),
      text(std::make_unique<SplitText>(scene.content->level->source)),
      saved(is_new ? nullptr : scene.content->level->source),
      saved_fingerprint(text->fingerprint()) {}

std::string_view SceneEditorState::whole_text() {
    if (!world.content->has_excerpts()) return file().document.text();
    const std::lock_guard lock(mutex_);
    if (!whole_text_) whole_text_ = text->whole();
    return *whole_text_;
}

SharedSource SceneEditorState::mold_source(const std::string& path) const {
    if (const auto draft = drafts.find(path); draft != drafts.end()) return draft->second.current;
    if (SharedSource known = world.content->library->source_at(path)) return known;
    SharedSource read = read_source(*world.project, path, true);
    return first_error(read->diagnostics) == nullptr ? read : nullptr;
}

Result<SharedSource> SceneEditorState::source_from(std::string_view new_text,
                                                   const Source& like) const {
    const ProjectState& project = *world.project;
    const std::string name =
        like.document.root() ? std::string(like.document.file()) : project.full_path(like.path);
    SharedSource source =
        make_source(project, parse(new_text, {.file = name, .allocator = project.allocator}), like);
    if (const Diagnostic* error = first_error(source->diagnostics)) return *error;
    return source;
}

std::unique_ptr<Table> SceneEditorState::flatten_excerpt(MoldLibrary& library,
                                                         const SharedSource& excerpt,
                                                         std::span<const PieceId> pieces) {
    // Nothing else has it yet.
    auto& source = const_cast<Source&>(*excerpt);
    Array<PieceText>& all = source.pieces;
    const PieceText* end = std::remove_if(all.begin(), all.end(), [&](const PieceText& piece) {
        return !std::binary_search(pieces.begin(), pieces.end(), piece.id);
    });
    all.set_size(static_cast<std::size_t>(end - all.begin()));
    for (std::uint32_t i = 0; source.is_mold && i < all.size(); ++i) {
        if (all[i].id == source.root) source.root_piece = i;
    }
    return library.flatten_excerpt(excerpt);
}

Result<> SceneEditorState::perform(std::string_view name, std::list<TextChange> changes,
                                   const Superseded& superseded, const DiskFiles* disk) {
    changes.remove_if([](const TextChange& change) { return change.is_empty(); });
    History::Prepared step = group ? History::Prepared() : History::prepare(name);
    std::list<SceneUpdate> update(group ? 1 : 0);

    if (disk != nullptr) {
        step.front().other_disk = saved_versions(*disk);
        std::erase_if(step.front().other_disk, [&](const auto& old) {
            const SharedSource& found = disk->at(old.first);
            return !found || (old.second && old.second->document.text() == found->document.text());
        });
    }
    Result<SceneUpdate> made = make(changes, Direction::forwards, superseded, disk);
    if (!made) return made.error();
    std::list<TextChange>& noted = (group ? group->step : step).front().changes;
    noted.splice(noted.end(), changes);
    if (group) {
        update.front() = *std::move(made);
        group->updates.splice(group->updates.end(), update);
    } else {
        last_update = *std::move(made);
        history.add(std::move(step));
    }
    return {};
}

DiskFiles SceneEditorState::saved_versions(const DiskFiles& files) const {
    DiskFiles versions;
    for (const auto& [path, other] : files) {
        const auto draft = drafts.find(path);
        versions[path] = path == file().path     ? saved
                         : draft != drafts.end() ? draft->second.saved
                                                 : mold_source(path);
    }
    return versions;
}

Result<SceneUpdate> SceneEditorState::make(const std::list<TextChange>& changes,
                                           Direction direction, const Superseded& superseded,
                                           const DiskFiles* disk) {
    std::vector<DirectedChange> directed;
    directed.reserve(changes.size());
    for (const TextChange& change : changes) directed.push_back({&change, direction});
    if (direction == Direction::backwards) std::reverse(directed.begin(), directed.end());
    if (disk == nullptr) {
        Result<std::optional<SceneUpdate>> update = make_in_place(directed, superseded);
        if (!update) return update.error();
        if (*update) return **std::move(update);
    }
    return make_by_rebuilding(directed, superseded, disk);
}

// Null if the changes take the file away.
Result<SharedSource> SceneEditorState::changed_source(SplitText& file_text,
                                                      std::span<const DirectedChange> changes,
                                                      const Source& like) const {
    SplitText::Trial trial(file_text);
    for (const DirectedChange& change : changes) {
        if (change.change->path != like.path || trial.make(change)) continue;
        return Diagnostic{
            "file-changed",
            "something else has changed this file since, so the step no longer fits it",
            {.file = world.project->full_path(like.path)}};
    }
    const std::string changed = file_text.whole();
    return changed.empty() ? SharedSource() : source_from(changed, like);
}

Result<OpenMolds> SceneEditorState::molds_after(std::span<const DirectedChange> changes,
                                                const DiskFiles* disk) const {
    std::map<std::string, const DirectedChange*> molds;  // with the first change of each
    for (const DirectedChange& change : changes) {
        if (change.change->path != file().path) molds.emplace(change.change->path, &change);
    }
    // Copies, so that nothing can fail once the scene has changed.
    auto new_drafts = drafts;
    std::shared_ptr<MoldLibrary> library = world.content->library;
    if (disk != nullptr) library = std::make_shared<MoldLibrary>(*world.project, library->types());
    std::vector<SharedSource> sources;
    for (const auto& [path, first] : molds) {
        const bool is_created = first->going().margins[margin::head] == "";
        const SharedSource old = is_created ? nullptr : mold_source(path);
        Source unwritten;
        static_cast<SourceInfo&>(unwritten) = {path, true};
        SplitText old_text(old);
        const Result<SharedSource> changed =
            changed_source(old_text, changes, old ? *old : unwritten);
        if (!changed) return changed.error();
        new_drafts.emplace(path, Draft{old, {}, first->change->height}).first->second.current =
            *changed;
        if (!*changed) library = library->without(path);
    }
    for (auto& [path, draft] : new_drafts) {
        if (disk != nullptr && disk->contains(path)) draft.saved = disk->at(path);
        if (draft.current && (disk != nullptr || molds.contains(path)))
            sources.push_back(draft.current);
    }
    std::erase_if(new_drafts, [](const auto& each) {
        const Draft& draft = each.second;
        return !draft.current ||
               (draft.saved && draft.saved->document.text() == draft.current->document.text());
    });
    return OpenMolds{sources.empty() ? library : library->with(sources), std::move(new_drafts)};
}

Result<SceneUpdate> SceneEditorState::make_by_rebuilding(std::span<const DirectedChange> changes,
                                                         const Superseded& superseded,
                                                         const DiskFiles* disk) {
    const HeapWatch heap;
    Result<OpenMolds> molds = molds_after(changes, disk);
    if (!molds) return molds.error();
    const Result<SharedSource> top = changed_source(*text, changes, file());
    if (!top) return top.error();
    const SharedSource new_saved =
        disk != nullptr && disk->contains(file().path) ? disk->at(file().path) : saved;
    const std::uint64_t new_fingerprint =
        new_saved != saved ? SplitText(new_saved).fingerprint() : saved_fingerprint;
    // What others have saved keeps all the game's changes, as a reload does.
    const Result<SharedSource> edited = disk == nullptr ? frame() : SharedSource();
    if (!edited) return edited.error();
    SceneChanges run_time = world.changes();
    drop_superseded(*world.project, run_time, superseded);
    if (heap.saw_failure()) return out_of_memory();
    Result<SceneUpdate> update =
        world.rebuild(molds->library, *top, std::move(run_time), edited->get());
    if (!update) return update;
    drafts.swap(molds->drafts);
    saved = new_saved;
    saved_fingerprint = new_fingerprint;
    return update;
}

Result<> SceneEditorState::allow_reload(const std::string& path) {
    if (group) return in_group();
    if (path == file().path ? !is_file_unsaved() : !drafts.contains(path)) return {};
    return Diagnostic{"unsaved-changes",
                      "this file has edits that are not saved; merge_from_disk() keeps them",
                      {.file = world.project->full_path(path)}};
}

Result<SharedSource> SceneEditorState::whole_source() {
    return world.content->has_excerpts() ? source_from(whole_text(), file())
                                         : world.content->level->source;
}

bool SceneEditorState::prepare_for(const Table& level) {
    prepared_text_ = std::make_unique<SplitText>(level.source);
    prepared_way_back_.reset();
    if (!group || group->rebuilt) return true;
    return prepared_way_back_.emplace(BeforeRebuild{copy_records(world), nullptr, drafts}).world !=
           nullptr;
}

void SceneEditorState::finish_rebuild(std::unique_ptr<WorldContent> old) noexcept {
    replaced_fingerprint_ = text->fingerprint();
    text.swap(prepared_text_);
    if (prepared_way_back_) {
        prepared_way_back_->world->content = std::move(old);
        prepared_way_back_->text = std::move(prepared_text_);
        group->rebuilt.swap(prepared_way_back_);
    }
    prepared_text_.reset();
    whole_text_.reset();
}

// The steps of the history fit only the text that they led to.
void SceneEditorState::note_reloaded_file() noexcept {
    saved = world.content->level->source;
    saved_fingerprint = text->fingerprint();
    if (saved_fingerprint != replaced_fingerprint_) history.clear();
}

Place SceneEditorState::place_of(const Source& source, const Value& value) {
    // Only pieces lie in a source's `pieces`, and in the order of their values.
    const PieceText* after =
        std::partition_point(source.pieces.begin(), source.pieces.end(),
                             [&](const PieceText& piece) { return piece.whole <= value.id(); });
    const bool is_of_file = source.path == file().path && after != source.pieces.begin();
    const SplitText::Segment* segment = is_of_file ? text->find(after[-1].id) : nullptr;
    if (segment == nullptr) return value.place();
    const std::uint32_t start = source.value(after[-1].whole).span().begin;
    const std::lock_guard lock(mutex_);
    return text->place(*segment, {value.span().begin - start, value.span().end - start},
                       source.document.file());
}

}  // namespace rondo::detail
