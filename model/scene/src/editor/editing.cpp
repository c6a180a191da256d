#include "editor/editing.h"

#include <algorithm>

#include "editor/piece_text.h"
#include "editor/reach.h"
#include "level_file/extensions.h"
#include "project/sources.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "rondo/detail/quoting.h"
#include "rondo/writer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {

namespace {

Diagnostic no_piece_in(const Source& file, PieceId piece) {
    return {"missing-piece",
            "this file has no piece " + to_string(piece),
            {.file = std::string(file.document.file())}};
}

Result<> require_no_ignored_patch(const Source& file) {
    Value ignored = file.document.root()[field::was];
    for (const PieceText& piece : file.pieces) ignored = ignored ? ignored : patch_in(file, piece);
    if (!ignored) return {};
    return Diagnostic{"unknown-field",
                      "the file needs `version: 2` now, under which this " +
                          in_backticks(ignored.field_name()) +
                          " would no longer be ignored; remove it, or raise the version yourself",
                      ignored.place()};
}

// The same for the editor's own file. Only the place of an error needs all of it.
Result<> require_no_ignored_patch(SceneEditorState& state) {
    std::vector<PieceId> pieces{state.file().root};
    state.text->find_patched(pieces);
    Result<SharedSource> source = state.source_from(
        state.text->excerpt(pieces, SplitText::Context::old_addresses), state.file());
    if (source && !require_no_ignored_patch(**source)) source = state.whole_source();
    return source ? require_no_ignored_patch(**source) : source.error();
}

}  // namespace

Operation::Operation(SceneEditorState& editor_state, std::string_view name, Scope scope)
    : state(editor_state),
      name_(name),
      scope_(std::move(scope)),
      table(scope_.excerpt ? *scope_.excerpt : *state.world.content->level),
      source(*scope_.source),
      project(*state.world.project),
      editor(source.document) {}

Result<Operation::Scope> Operation::find_scope(SceneEditorState& state, Reach reach,
                                               std::span<const PieceId> pieces) {
    World& world = state.world;
    const FileTree tree(world);
    std::vector<PieceId> own;
    for (const PieceId piece : pieces) {
        const Layer found = tree.find(piece);
        if (found.table == nullptr) return no_piece_in(state.file(), piece);
        own.push_back(found.table->written_piece(found.entry).id);
    }
    const bool descends = reach == Reach::subtrees || reach == Reach::ways_in;
    // Only a whole table has the pieces whose parent is missing under its root.
    const bool needs_orphans = descends && !world.content->missing_parents.empty() &&
                               std::count(pieces.begin(), pieces.end(), state.file().root) != 0;
    if (reach == Reach::file || needs_orphans) {
        if (const Result<> whole = world.absorb_excerpts(); !whole) return whole.error();
        return Scope{world.content->level->source};
    }
    if (descends) {
        std::vector<PieceId> below;
        for (const PieceId piece : pieces) append_with_inherited(tree.find(piece), below);
        append_below(world, *state.text, below, own);
        if (reach == Reach::ways_in) state.text->find_referrers(below, own);
    }
    append_root(world, *state.text, own);
    std::sort(own.begin(), own.end());
    std::vector<PieceId> around = own;
    if (reach == Reach::end) around.push_back(state.text->last());
    const auto context = reach == Reach::ways_in ? SplitText::Context::old_addresses
                                                 : SplitText::Context::neighbours;
    Result<SharedSource> excerpt =
        state.source_from(state.text->excerpt(around, context), state.file());
    if (!excerpt) return excerpt.error();
    Scope scope{*excerpt, nullptr, segments_of(excerpt->get())};
    scope.excerpt = SceneEditorState::flatten_excerpt(*world.content->library, *excerpt, own);
    if (scope.excerpt) return scope;
    // A mold that was missing may have come back broken.
    return find_scope(state, Reach::file, pieces);
}

Result<std::string> Operation::parent_address(PieceId parent) const {
    if (!parent) return table.root != no_index ? table.written_address(table.root) : "";
    const auto [in, entry] = FileTree(state.world).find(parent);
    if (in == nullptr) return no_piece_in(source, parent);
    if (!in->entries[entry].is_absent) return in->written_address(entry);
    const Value piece = in->source->value(in->written_piece(entry).whole);
    return Diagnostic{"missing-piece",
                      "the parent " + in->written_address(entry) + " has been removed",
                      state.place_of(*in->source, piece[field::id])};
}

Address Operation::full_address(Address written) const {
    const auto [in, entry] =
        written.empty() ? Layer{} : FileTree(state.world).find(resolved_id(written));
    return in == nullptr || entry == in->root ? written : in->address_of(entry);
}

bool Operation::has_piece(PieceId piece) const noexcept {
    return FileTree(state.world).find(piece).table != nullptr;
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
    return {code, std::move(message), state.place_of(source, piece[field::id])};
}

Result<> Operation::require_portable(std::uint32_t entry, Key key, const Value& value,
                                     const Layer& to) const {
    const Extensions extensions = to.source().document.extensions();
    if (extensions_of(value) == extensions) return {};
    // The value that it replaces, or else the type's default, shows the form that the game reads.
    const std::vector<Value> replaced = to.values_of(key.name());
    if (require_same_meaning_as(value, extensions, replaced.empty() ? Value() : replaced.back()))
        return {};
    return require_same_meaning(value, extensions, default_at({&table, entry}, key));
}

std::size_t Operation::position_of(std::uint32_t entry) const {
    const Value list = piece_list();
    const auto is_it = [&](const Value& piece) { return piece.id() == table.text_of(entry).whole; };
    return static_cast<std::size_t>(
        std::distance(list.begin(), std::find_if(list.begin(), list.end(), is_it)));
}

PieceId Operation::new_id() {
    PieceId id = state.ids.next();
    while (state.world.number_of(id) != no_index) id = state.ids.next();
    return id;
}

Result<> Operation::commit(const Source* new_mold) {
    FileEdit edit{&table, editor.save()};
    return commit({&edit, 1}, new_mold);
}

Result<> Operation::commit(std::span<FileEdit> edits, const Source* new_mold) {
    std::list<TextChange> changes;
    if (new_mold != nullptr)
        changes.push_back(change_between({}, segments_of(new_mold), new_mold->path, no_index - 1));
    for (const FileEdit& edit : edits) {
        if (!edit.text) return edit.text.error();
        const Source& old = *edit.table->source;
        const Result<SharedSource> edited = state.source_from(edit.text->view(), old);
        if (!edited) return edited.error();
        const bool is_excerpt = edit.table == scope_.excerpt.get();
        if ((*edited)->has_patches && !old.has_patches) {
            Result<> safe =
                is_excerpt ? require_no_ignored_patch(state) : require_no_ignored_patch(old);
            if (!safe) return safe;
        }
        changes.push_back(change_between(is_excerpt ? scope_.segments : segments_of(&old),
                                         segments_of(edited->get()), old.path, edit.table->height));
    }
    if (heap_.saw_failure()) return out_of_memory();
    return state.perform(name_, std::move(changes), superseded_);
}

Result<std::string> mold_reference(const ProjectState& project, std::string_view path,
                                   const SceneEditorState* state) {
    const Result<std::string> inside = path_in_project(path);
    if (!inside) return inside.error();
    if (state != nullptr && state->file().is_mold && state->file().path == *inside)
        return reference_to(state->file());
    SharedSource mold = state != nullptr ? state->mold_source(*inside) : nullptr;
    if (!mold) mold = read_source(project, *inside, true);
    if (is_absent(*mold))
        return Diagnostic{"missing-mold", "the mold " + in_backticks(path) + " is missing"};
    if (const Diagnostic* error = first_error(mold->diagnostics)) return *error;
    return reference_to(*mold);
}

std::string reference_to(const Source& mold) {
    Writer out({.style = Style::one_line});
    out.begin_struct().field("id", mold.id ? to_string(mold.id) : "").field("path", mold.path);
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

Result<std::vector<PieceId>> SceneEditor::ids_of(std::span<const Piece> pieces) const {
    std::vector<PieceId> ids;
    ids.reserve(pieces.size());
    for (const Piece& piece : pieces) {
        const Result<PieceId> id = id_of(piece);
        if (!id) return id.error();
        ids.push_back(*id);
    }
    return ids;
}

}  // namespace rondo
