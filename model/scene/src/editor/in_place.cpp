// Bringing changes of the texts to only those of the scene's pieces that they touch.
#include <algorithm>
#include <set>

#include "editor/editor_state.h"
#include "rondo/detail/heap_guard.h"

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
// False if the game has spawned such a mold, or may be waiting to.
bool find_copies(const World& world, const Paths& changed, std::vector<PieceId>& copies) {
    const WorldContent& content = *world.content;
    std::vector<const Table*> parts{content.level.get()};
    for (const auto& [first, excerpt] : content.excerpts) parts.push_back(excerpt.table.get());
    std::vector<const Table*> molds;
    for (const Table* part : parts)
        molds.insert(molds.end(), part->molds.begin(), part->molds.end());
    for (const SpawnedMold& spawned : content.spawned_molds) {
        if (spawned.kind == SpawnedMold::Kind::mold) molds.push_back(spawned.table);
    }
    const HashSet<const Table*> outdated = find_outdated(std::move(molds), changed);
    const auto is_outdated = [&](const Table* mold) { return outdated.contains(mold); };

    for (const Table* part : parts) {
        if (std::none_of(part->molds.begin(), part->molds.end(), is_outdated)) continue;
        for (const PieceText& piece : part->source->pieces) {
            if (piece.use != no_index && is_outdated(part->mold_of(piece)))
                copies.push_back(piece.id);
        }
    }
    return content.kept.is_empty() &&
           std::none_of(content.spawned_molds.begin(), content.spawned_molds.end(),
                        [&](const SpawnedMold& spawned) { return is_outdated(spawned.table); });
}

void sort_uniquely(std::vector<PieceId>& ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

// What changes mean to the editor's own file.
struct Touched {
    std::vector<PieceId> pieces{};  // its own
    std::vector<PieceId> moved{};   // those of them that may stand elsewhere now
    Paths molds{};
    bool has_old_addresses = false;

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
        has_old_addresses = has_old_addresses || change.going().margins[margin::old_addresses];
    }

    // False if the game has made one of the pieces.
    bool add(const World& world, const Superseded& superseded) {
        for (const auto& [id, key] : superseded) {
            const Piece piece = world.find(id);
            if (!piece) continue;
            if (world.is_spawned(PieceAccess::record(piece))) return false;
            const Layer from = world.made_from(PieceAccess::record(piece));
            pieces.push_back(from.table->written_piece(from.entry).id);
        }
        return true;
    }
};

// A level's pieces whose parent is missing stand among its roots.
PieceId next_sibling_in(const SplitText& text, const World& world, PieceId piece) noexcept {
    const auto is_root = [&](const SplitText::Segment& each) {
        return world.number_of(each.parent) == no_index;
    };
    const SplitText::Segment& segment = *text.find(piece);
    if (!is_root(segment)) {
        const SplitText::Segment* next = text.next_sibling(segment);
        return next != nullptr ? next->id : PieceId();
    }
    const SplitText::Segment* next = text.next_sibling({{}, segment.order});
    for (const PieceId id : world.content->orphans) {
        const SplitText::Segment* orphan = text.find(id);
        if (orphan != nullptr && is_root(*orphan) && orphan->order > segment.order &&
            (next == nullptr || orphan->order < next->order))
            next = orphan;
    }
    return next != nullptr ? next->id : PieceId();
}

// Whether the fields beside the pieces give those the same meaning.
bool is_same_kind_of_file(const Source& a, const Source& b) {
    return a.root == b.root && a.id == b.id && a.has_patches == b.has_patches;
}

}  // namespace

Result<std::optional<SceneUpdate>> SceneEditorState::make_in_place(
    std::span<const DirectedChange> changes, const Superseded& superseded) {
    const std::optional<SceneUpdate> takes_rebuild;
    const HeapWatch heap;
    std::list<EditInPlace> made;
    EditInPlace& way_back = made.emplace_back(*text, world);
    Touched touched;
    for (const DirectedChange& change : changes) {
        if (change.change->path != file().path) {
            touched.molds.insert(change.change->path);
        } else if (!change.going().margins[margin::head] && way_back.text.make(change)) {
            touched.add(change);
        } else {
            return takes_rebuild;
        }
    }
    if (!touched.add(world, superseded)) return takes_rebuild;
    if (!touched.molds.empty()) {
        if (!find_copies(world, touched.molds, touched.pieces)) return takes_rebuild;
        Result<OpenMolds> molds = molds_after(changes, nullptr);
        if (!molds) return molds.error();
        way_back.molds = *std::move(molds);
    }
    std::vector<PieceId>& pieces = touched.pieces;
    // No excerpt of a mold is sound without its root.
    if (file().is_mold) pieces.push_back(file().root);
    sort_uniquely(pieces);
    sort_uniquely(touched.moved);
    std::vector<PieceId> deleted;
    std::copy_if(touched.moved.begin(), touched.moved.end(), std::back_inserter(deleted),
                 [&](PieceId id) { return text->find(id) == nullptr; });

    const auto has_other_children = [&](PieceId parent) {
        const SplitText::Segment* child = text->first_child(parent);
        while (child != nullptr && std::binary_search(pieces.begin(), pieces.end(), child->id))
            child = text->next_sibling(*child);
        return child != nullptr;
    };
    const auto next_sibling = [&](PieceId piece) { return next_sibling_in(*text, world, piece); };
    const std::shared_ptr<MoldLibrary> library =
        way_back.molds ? way_back.molds->library : world.content->library;
    const Result<SharedSource> excerpt =
        source_from(text->excerpt(pieces, SplitText::Context::none), file());
    const bool is_usable = excerpt && is_same_kind_of_file(**excerpt, file());
    PiecesEdit edit{.library = library,
                    .excerpt = is_usable ? flatten_excerpt(*library, *excerpt, pieces) : nullptr,
                    .moved = touched.moved,
                    .deleted = deleted,
                    .superseded = superseded,
                    .has_other_old_addresses = touched.has_old_addresses,
                    .has_other_children = has_other_children,
                    .next_sibling = next_sibling};
    if (heap.saw_failure()) return out_of_memory();
    if (!edit.excerpt) return takes_rebuild;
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
