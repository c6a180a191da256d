#include "runtime/file_tree.h"

#include <algorithm>

namespace rondo::detail::inline scenes {

Layer FileTree::find(PieceId id) const noexcept {
    const std::uint32_t entry = excerpt_ != nullptr ? excerpt_->find(id) : no_index;
    if (entry != no_index) return {excerpt_, entry};
    const std::uint32_t number = world_.number_of(id);
    if (number == no_index || world_.is_spawned(world_.records[number])) return {};
    const Layer piece = world_.made_from(world_.records[number]);
    const PieceId written = piece.table->written_piece(piece.entry).id;
    return std::binary_search(replaced_.begin(), replaced_.end(), written) ? Layer{} : piece;
}

PieceId FileTree::parent_of(const Layer& piece) const noexcept {
    const Table& table = *piece.table;
    if (const std::uint32_t parent = table.entries[piece.entry].parent; !table.is_own(piece.entry))
        return table.entries[parent].id;
    if (piece.entry == table.root) return {};
    const PieceText& text = table.text_of(piece.entry);
    const Table* above = find(text.parent_id).table;
    if (!table.source->is_mold) return above != nullptr ? text.parent_id : PieceId();
    // In a mold a parent is found only by its whole address.
    const std::string_view address = table.source->value(text.parent).get_or("");
    return above != nullptr && above->find(address) != no_index ? text.parent_id
                                                                : table.source->root;
}

void mark_absent(Table& excerpt, const FileTree& tree) {
    bool has_marked = false;
    for (std::uint32_t i = excerpt.first_own; i < excerpt.size(); ++i) {
        TableEntry& piece = excerpt.entries[i];
        if (piece.parent == no_index && is_absent(tree.find(tree.parent_of({&excerpt, i}))))
            piece.is_absent = has_marked = true;
    }
    if (!has_marked) return;
    for (const std::uint32_t i : excerpt.subtree(no_index)) {
        TableEntry& piece = excerpt.entries[i];
        if (piece.parent != no_index && excerpt.entries[piece.parent].is_absent)
            piece.is_absent = true;
    }
}

void append_with_inherited(const Layer& top, std::vector<PieceId>& ids) {
    if (top.table == nullptr) return;
    const Table& table = *top.table;
    const PieceText& copy = table.written_piece(top.entry);
    ids.push_back(table.entries[top.entry].id);
    const Table* mold = table.mold_of(copy);
    if (mold == nullptr) return;
    std::vector<bool> is_below(mold->size(), table.is_own(top.entry));
    if (!table.is_own(top.entry)) {
        for (const std::uint32_t each : mold->subtree(table.entries[top.entry].from))
            is_below[each] = true;
    }
    for (const TableEntry& entry : table.brought_by(copy)) {
        if (is_below[entry.from]) ids.push_back(entry.id);
    }
}

}  // namespace rondo::detail::inline scenes
