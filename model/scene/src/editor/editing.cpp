#include "editor/editing.h"

#include "level_file/extensions.h"
#include "project/sources.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "rondo/detail/quoting.h"
#include "rondo/writer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {

Result<std::uint32_t> Operation::entry_of(PieceId piece) const {
    const std::uint32_t entry = table.find(piece);
    if (entry != no_index) return entry;
    return Diagnostic{"missing-piece",
                      "this file has no piece " + to_string(piece),
                      {.file = std::string(source.document.file())}};
}

Result<std::uint32_t> Operation::parent_entry(PieceId parent) const {
    if (!parent) return table.root;
    Result<std::uint32_t> entry = entry_of(parent);
    if (!entry || !table.entries[*entry].is_absent) return entry;
    return refusal(*entry, "missing-piece",
                   "the parent " + table.written_address(*entry) + " has been removed");
}

Result<> Operation::require_own(std::uint32_t entry, std::string_view action) const {
    if (table.is_own(entry)) return {};
    return refusal(entry, "inherited-piece",
                   "the piece " + table.written_address(entry) + " comes from a mold, and can be " +
                       std::string(action) + " only there");
}

Diagnostic Operation::refusal(std::uint32_t entry, std::string_view code,
                              std::string message) const {
    const Value piece = source.value(table.written_piece(entry).whole);
    return {code, std::move(message), piece[field::id].place()};
}

Result<> Operation::require_portable(std::uint32_t entry, Key key, const Value& value,
                                     const Layer& to) const {
    const Extensions extensions = to.source().document.extensions();
    if (extensions_of(value) == extensions) return {};
    // The value that it replaces, or else the type's default, shows the form that the game reads.
    const std::vector<Value> replaced = to.values_of(key.name());
    if (require_same_meaning_as(value, extensions, replaced.empty() ? Value() : replaced.back()))
        return {};
    const DeclaredProperty* declared = Layer{&table, entry}.declaration(key);
    return require_same_meaning(value, extensions,
                                declared != nullptr ? value_of(declared->cell()) : Value());
}

PieceId Operation::new_id() {
    PieceId id = state_.ids.next();
    while (world_.number_of(id) != no_index) id = state_.ids.next();
    return id;
}

void Operation::supersede(std::uint32_t entry, Key key) {
    superseded_ = {table.entries[entry].id, key};
}

Result<> Operation::commit() {
    FileEdit edit{&table, editor.save()};
    return commit({&edit, 1});
}

Result<> Operation::commit(std::span<FileEdit> edits) {
    // A copy, so that nothing can fail once the scene has changed.
    auto drafts = state_.drafts;
    std::vector<SharedSource> molds;
    SharedSource top = table.source;
    for (FileEdit& edit : edits) {
        if (!edit.text) return edit.text.error();
        const SharedSource& old = edit.table->source;
        const ParseOptions options{.file = old->document.file(), .allocator = project.allocator};
        SharedSource edited = make_source(project, parse(*std::move(edit.text), options), *old);
        const SceneEditorState::Draft first{
            old, {}, edit.table == &table ? no_index : edit.table->height};
        SceneEditorState::Draft& draft = drafts.emplace(old->path, first).first->second;
        draft.current = edited;
        if (draft.saved && draft.saved->document.text() == edited->document.text()) {
            drafts.erase(old->path);
        }
        (edit.table == &table ? top : molds.emplace_back()) = std::move(edited);
    }
    if (heap_.saw_failure()) return out_of_memory();
    SceneChanges changes = world_.changes();
    std::erase_if(changes.changed, [&](const SceneChanges::Set& set) {
        return set.piece == superseded_.first && set.property == superseded_.second.name();
    });
    std::erase_if(changes.patched, [&](const SceneChanges::Patch& patch) {
        const Key key = patch.piece == superseded_.first ? *project.keys.path(patch.path) : Key();
        return key != Key() && info_of(key).lies_in(info_of(superseded_.second));
    });
    const std::shared_ptr<MoldLibrary> library = world_.content->library;
    Result<SceneUpdate> update =
        world_.rebuild(molds.empty() ? library : library->with(molds), top, changes);
    if (!update) return update.error();

    state_.last_update = *std::move(update);
    state_.drafts.swap(drafts);
    return {};
}

Result<std::string> mold_reference(const ProjectState& project, std::string_view path,
                                   const Source* being_edited) {
    const Result<std::string> inside = path_in_project(path);
    if (!inside) return inside.error();
    SharedSource read;
    const Source* mold = being_edited;
    if (mold == nullptr || !mold->is_mold || mold->path != *inside) {
        read = read_source(project, *inside, true);
        mold = read.get();
    }
    if (is_absent(*mold))
        return Diagnostic{"missing-mold", "the mold " + in_backticks(path) + " is missing"};
    if (const Diagnostic* error = first_error(mold->diagnostics)) return *error;
    Writer out({.style = Style::one_line});
    out.begin_struct().field("id", mold->id ? to_string(mold->id) : "").field("path", *inside);
    return text_of(out.end());
}

}  // namespace rondo::detail::inline scenes

namespace rondo {

Result<PieceId> SceneEditor::id_of(Piece piece) const RONDO_TRY {
    const detail::World* world = detail::PieceAccess::world(scene_);
    if (world == nullptr) return detail::no_project();
    if (piece && detail::PieceAccess::world(piece) == world) return piece.id();
    return Diagnostic{"missing-piece",
                      piece ? "the piece belongs to another scene than this editor's"
                            : "the piece was not found, or is no longer in the scene",
                      {.file = std::string(world->content->level->source->document.file())}};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
