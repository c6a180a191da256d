#include "editor/reach.h"

namespace rondo::detail::inline scenes {
namespace {

void append_children(const SplitText& text, PieceId parent, std::vector<PieceId>& pieces) {
    for (const SplitText::Segment* child = text.next_child(parent, 0); child != nullptr;
         child = text.next_child(parent, child->order))
        pieces.push_back(child->id);
}

// By ID: the pieces of a variant's base that others replace, and so take the children of.
HashMap<std::uint64_t, Layer> displaced_pieces(const World& world) {
    HashMap<std::uint64_t, Layer> displaced;
    const auto [table, root] = FileTree(world).find(world.content->level->source->root);
    if (table == nullptr) return displaced;
    for (const TableEntry& entry : table->brought_by(table->text_of(root))) {
        const auto index = static_cast<std::uint32_t>(&entry - table->entries.begin());
        if (entry.is_displaced) displaced.emplace(entry.id.value, {table, index});
    }
    return displaced;
}

}  // namespace

void append_root(const World& world, const SplitText& text, std::vector<PieceId>& pieces) {
    const Source& file = *world.content->level->source;
    if (!file.is_mold) return;
    pieces.push_back(file.root);
    for (const auto& [id, piece] : displaced_pieces(world)) {
        if (text.find({id}) != nullptr) pieces.push_back({id});
    }
}

void append_below(const World& world, const SplitText& text, std::vector<PieceId>& ids,
                  std::vector<PieceId>& pieces) {
    const FileTree tree(world);
    const HashMap<std::uint64_t, Layer> displaced = displaced_pieces(world);
    HashSet<std::uint64_t> seen;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!seen.insert(ids[i].value).second) continue;
        std::size_t child = pieces.size();
        append_children(text, ids[i], pieces);
        for (; child < pieces.size(); ++child) append_with_inherited(tree.find(pieces[child]), ids);
        if (const auto old = displaced.find(ids[i].value); old != displaced.end())
            append_with_inherited(old->second, ids);
    }
}

void append_affected(const World& world, const SplitText& text, const FileTree& after,
                     std::span<const PieceId> ids, std::vector<PieceId>& pieces) {
    std::vector<PieceId> switched;
    for (const PieceId id : ids) {
        const Layer was = FileTree(world).find(id);
        const Layer is = after.find(id);
        // An own piece may have the ID of one that a copy now brings.
        if (is.table != nullptr && !is.table->is_own(is.entry) && text.find(id) != nullptr)
            pieces.push_back(id);
        if (is_absent(was) != is_absent(is)) {
            switched.push_back(id);
        } else if (was.table == nullptr || is.table == nullptr || was.depth() != is.depth()) {
            append_children(text, id, pieces);
        }
    }
    if (!switched.empty()) append_below(world, text, switched, pieces);
}

}  // namespace rondo::detail::inline scenes
