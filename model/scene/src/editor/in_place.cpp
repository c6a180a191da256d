// Bringing changes of the texts to only those of the scene's pieces that they touch.
#include <algorithm>
#include <set>

#include "editor/editor_state.h"
#include "editor/reach.h"
#include "rondo/detail/heap_guard.h"
#include "sort_uniquely.h"

namespace rondo::detail {
namespace {

using Paths = std::set<std::string_view>;

// The molds below these tables that are one of the changed files, or use one. A mold that is
// missing may be among those, so null is in the set.
HashSet<const Table*> find_outdated(std::vector<const Table*> molds, const Paths& changed) {
    HashSet<const Table*> seen;
    std::vector<const Table*> all;
    while (!molds.empty()) {
        const Table* mold = molds.back();
        molds.pop_back();
        if (mold == nullptr || !seen.insert(mold).second) continue;
        all.push_back(mold);
        molds.insert(molds.end(), mold->molds.begin(), mold->molds.end());
    }
    std::sort(all.begin(), all.end(),
              [](const Table* a, const Table* b) { return a->height < b->height; });
    HashSet<const Table*> outdated;
    outdated.insert(nullptr);
    for (const Table* mold : all) {
        if (changed.contains(mold->source->path) ||
            std::any_of(mold->molds.begin(), mold->molds.end(),
                        [&](const Table* inner) { return outdated.contains(inner); }))
            outdated.insert(mold);
    }
    return outdated;
}

// Appends the file's own pieces that are copies of the changed molds, or of molds that use them.
void find_copies(const World& world, const Paths& changed, std::vector<PieceId>& copies) {
    const WorldContent& content = *world.content;
    std::vector<const Table*> parts{content.level.get()};
    for (const auto& [first, excerpt] : content.excerpts) parts.push_back(excerpt.table.get());
    std::vector<const Table*> molds;
    for (const Table* part : parts)
        molds.insert(molds.end(), part->molds.begin(), part->molds.end());
    const HashSet<const Table*> outdated = find_outdated(std::move(molds), changed);
    const auto is_outdated = [&](const Table* mold) { return outdated.contains(mold); };

    for (const Table* part : parts) {
        if (std::none_of(part->molds.begin(), part->molds.end(), is_outdated)) continue;
        for (const PieceText& piece : part->source->pieces) {
            if (piece.use != no_index && is_outdated(part->mold_of(piece)))
                copies.push_back(piece.id);
        }
    }
}

// What changes mean to the editor's own file.
struct Touched {
    std::vector<PieceId> pieces{};  // its own
    std::vector<PieceId> moved{};   // those of them that may stand elsewhere now
    Paths molds{};

    void add(const DirectedChange& change) {
        const auto& going = change.going().segments;
        const auto& coming = change.coming().segments;
        const bool stays =
            std::equal(going.begin(), going.end(), coming.begin(), coming.end(),
                       [](const auto& a, const auto& b) {
                           return a.id == b.id && a.previous == b.previous && a.parent == b.parent;
                       });
        for (const auto* side : {&going, &coming}) {
            for (const TextSide::Segment& segment : *side) {
                pieces.push_back(segment.id);
                if (!stays) moved.push_back(segment.id);
            }
        }
    }
};

// Whether it changes the file's fields beside the pieces.
bool changes_frame(const DirectedChange& change) {
    const auto& margins = change.going().margins;
    return margins[margin::head] || margins[margin::tail] || margins[margin::old_addresses] ||
           margins[margin::last_tail];
}

// Whether the fields beside the pieces give those the same meaning, but for their patches.
bool is_same_kind_of_file(const Source& a, const Source& b) {
    return a.root == b.root && a.id == b.id && a.document.extensions() == b.document.extensions();
}

PieceId first_child_after(const SplitText& text, std::span<const PieceId> parents,
                          PieceId piece) noexcept {
    const SplitText::Segment* first = nullptr;
    for (const PieceId parent : parents) {
        const SplitText::Segment* child = text.next_child(parent, text.find(piece)->order);
        if (child != nullptr && (first == nullptr || child->order < first->order)) first = child;
    }
    return first != nullptr ? first->id : PieceId();
}

// The table of these pieces, which gain all others that change with them. `ids` becomes those of
// all that they bring, before or after the change. Null if the text has an error.
std::unique_ptr<Table> closed_excerpt(const SceneEditorState& state, MoldLibrary& library,
                                      std::vector<PieceId>& pieces, std::vector<PieceId>& ids) {
    const World& world = state.world;
    append_root(world, *state.text, pieces);
    sort_uniquely(pieces);
    for (;;) {
        const Result<SharedSource> source =
            state.source_from(state.text->excerpt(pieces, SplitText::Context::none), state.file());
        if (!source || (*source)->root != state.file().root) return nullptr;
        std::unique_ptr<Table> excerpt =
            SceneEditorState::flatten_excerpt(library, *source, pieces);
        if (!excerpt) return nullptr;
        const FileTree after(world, *excerpt, pieces);
        mark_absent(*excerpt, after);
        ids.clear();
        for (const PieceId piece : pieces) append_with_inherited(FileTree(world).find(piece), ids);
        for (const TableEntry& entry : excerpt->entries) ids.push_back(entry.id);
        sort_uniquely(ids);
        std::vector<PieceId> wider = pieces;
        append_affected(world, *state.text, after, ids, wider);
        sort_uniquely(wider);
        if (wider.size() == pieces.size()) return excerpt;
        pieces.swap(wider);
    }
}

}  // namespace

Result<SharedSource> SceneEditorState::frame() const {
    return source_from(text->excerpt({&file().root, 1}, SplitText::Context::old_addresses), file());
}

Result<std::optional<SceneUpdate>> SceneEditorState::make_in_place(
    std::span<const DirectedChange> changes, const Superseded& superseded) {
    const std::optional<SceneUpdate> takes_rebuild;
    const HeapWatch heap;
    const bool has_new_frame = std::any_of(changes.begin(), changes.end(), [&](const auto& each) {
        return each.change->path == file().path && changes_frame(each);
    });
    const Result<SharedSource> old_frame = has_new_frame ? frame() : SharedSource();
    if (!old_frame) return old_frame.error();
    std::list<EditInPlace> made;
    EditInPlace& way_back = made.emplace_back(*text, world);
    Touched touched;
    for (const DirectedChange& change : changes) {
        if (change.change->path != file().path) {
            touched.molds.insert(change.change->path);
        } else if (way_back.text.make(change)) {
            touched.add(change);
        } else {
            return takes_rebuild;
        }
    }
    const Result<SharedSource> new_frame = has_new_frame ? frame() : SharedSource();
    if (heap.saw_failure()) return out_of_memory();
    if (has_new_frame) {
        if (!new_frame || !is_same_kind_of_file(**old_frame, **new_frame)) return takes_rebuild;
        if ((*old_frame)->has_patches != (*new_frame)->has_patches)
            text->find_patched(touched.pieces);
    }
    for (const auto& [id, key] : superseded) {
        const auto [table, entry] = FileTree(world).find(id);
        if (table != nullptr) touched.pieces.push_back(table->written_piece(entry).id);
    }
    if (!touched.molds.empty()) {
        find_copies(world, touched.molds, touched.pieces);
        Result<OpenMolds> molds = molds_after(changes, nullptr);
        if (!molds) return molds.error();
        way_back.molds = *std::move(molds);
    }
    sort_uniquely(touched.moved);

    const std::shared_ptr<MoldLibrary> library =
        way_back.molds ? way_back.molds->library : world.content->library;
    std::vector<PieceId> ids;
    std::unique_ptr<Table> excerpt = closed_excerpt(*this, *library, touched.pieces, ids);
    if (heap.saw_failure()) return out_of_memory();
    if (!excerpt) return takes_rebuild;
    const PresentIds present =
        has_new_frame ? present_ids_in(*excerpt, (*new_frame)->was(), (*old_frame)->was())
                      : PresentIds();
    const auto next_child = [&](std::span<const PieceId> parents, PieceId piece) {
        return first_child_after(*text, parents, piece);
    };
    PiecesEdit edit{.library = library,
                    .excerpt = std::move(excerpt),
                    .pieces = touched.pieces,
                    .moved = touched.moved,
                    .ids = ids,
                    .superseded = superseded,
                    .present = present,
                    .next_child = next_child};
    Result<std::optional<SceneUpdate>> update = edit_pieces(world, edit, way_back.pieces);
    if (!*update) return update;
    way_back.text.keep();
    if (way_back.molds) swap_molds(*way_back.molds);
    whole_text_.reset();
    if (group && !group->rebuilt) group->edits.splice(group->edits.end(), made);
    return update;
}

void SceneEditorState::swap_molds(OpenMolds& other) noexcept {
    world.content->library.swap(other.library);
    drafts.swap(other.drafts);
}

bool SceneEditorState::go_back_before(Group& ended) noexcept {
    const World& edited = ended.rebuilt ? *ended.rebuilt->world : world;
    if (!ended.edits.empty() &&
        ended.edits.front().structure_version != edited.content->structure_version)
        return false;
    if (ended.rebuilt) {
        world.go_back_to(*ended.rebuilt->world);
        text.swap(ended.rebuilt->text);
        drafts.swap(ended.rebuilt->drafts);
    }
    for (; !ended.edits.empty(); ended.edits.pop_back()) {
        EditInPlace& edit = ended.edits.back();
        edit.pieces.bring_back();
        edit.text.take_back();
        if (edit.molds) swap_molds(*edit.molds);
    }
    whole_text_.reset();
    return true;
}

}  // namespace rondo::detail
