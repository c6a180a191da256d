// Adding, removing, renaming, moving and duplicating pieces, and what concerns a copy as a whole.
#include <algorithm>
#include <array>
#include <map>

#include "editor/editing.h"
#include "editor/piece_text.h"
#include "level_file/fields.h"
#include "level_file/refs.h"
#include "rondo/detail/new_value.h"

namespace rondo {
namespace detail {
namespace {

// `what` is the `type` or `mold` field.
Result<PieceId> add_piece(Operation& operation, PieceId parent, const std::string& what,
                          std::string_view name) {
    const Result<std::string> above = operation.parent_address(parent);
    if (!above) return above.error();
    const Result<std::string> written_name = ron_string(name);
    if (!written_name) return written_name.error();
    const PieceId id = operation.new_id();
    std::string text = "(\n    id: \"" + to_string(id) + "\",\n";
    if (!above->empty()) text += "    parent: \"" + *above + "\",\n";
    text += "    " + what + ",\n";
    if (!name.empty()) text += "    name: " + *written_name + ",\n";
    operation.editor.append(operation.piece_list(), ron(text + ")"));
    if (const Result<> done = operation.commit(); !done) return done.error();
    return id;
}

// The file's own pieces in that subtree, in file order.
std::vector<std::uint32_t> own_subtree(const Table& table, std::uint32_t entry) {
    std::vector<std::uint32_t> entries = table.subtree(entry);
    std::erase_if(entries, [&](std::uint32_t each) { return !table.is_own(each); });
    std::sort(entries.begin(), entries.end());
    return entries;
}

Result<> require_own_branch(const Operation& operation, std::uint32_t entry,
                            std::string_view action) {
    if (entry != operation.table.root) return operation.require_own(entry, action);
    return operation.refusal(entry, "mold-root",
                             "a mold has exactly one root, which cannot be " + std::string(action));
}

using NewIds = HashMap<std::uint64_t, PieceId>;  // by the ID of the original

// Inserts a copy of the piece `entry`, with its comments, in which addresses start with the new
// IDs.
void insert_duplicate(Operation& operation, std::uint32_t entry, std::size_t position,
                      const NewIds& new_ids) {
    const PieceText& text = operation.table.text_of(entry);
    const Value piece = operation.source.value(text.whole);
    const auto renumbered = [&](const Address& written, const Value&) {
        Address address = operation.full_address(written);
        const auto found = new_ids.find(address.front().value);
        if (found == new_ids.end()) return Address();
        address.front() = found->second;
        return address;
    };
    AddressSplices splices;
    for (const Value& written : addresses_in(operation.source, text))
        splices.add(written, renumbered);
    EditorAccess::insert_copy(operation.editor, operation.piece_list(), position, piece,
                              splices.all());
}

Result<PieceId> duplicate_subtree(Operation& operation, std::uint32_t top) {
    const Result<> allowed = require_own_branch(operation, top, "duplicated");
    if (!allowed) return allowed.error();
    const Table& table = operation.table;
    const std::vector<std::uint32_t> entries = own_subtree(table, top);
    NewIds new_ids;
    for (const std::uint32_t entry : entries) {
        new_ids[table.entries[entry].id.value] = operation.new_id();
    }
    const std::size_t position = operation.position_of(entries.back()) + 1;
    for (const std::uint32_t entry : entries) insert_duplicate(operation, entry, position, new_ids);
    const PieceId id = new_ids[table.entries[top].id.value];
    if (const Result<> done = operation.commit(); !done) return done.error();
    return id;
}

}  // namespace
}  // namespace detail

Result<PieceId> SceneEditor::add(PieceId parent, std::string_view type, std::string_view name) {
    return detail::Operation::run(*this, "add", detail::Reach::end, std::span<const PieceId>(),
                                  [&](detail::Operation& operation) -> Result<PieceId> {
                                      const Result<std::string> written = detail::ron_string(type);
                                      if (!written) return written.error();
                                      return detail::add_piece(operation, parent,
                                                               "type: " + *written, name);
                                  });
}

Result<PieceId> SceneEditor::place(PieceId parent, std::string_view mold_path,
                                   std::string_view name) {
    return detail::Operation::run(
        *this, "place", detail::Reach::end, std::span<const PieceId>(),
        [&](detail::Operation& operation) -> Result<PieceId> {
            const auto mold = mold_reference(operation.project, mold_path, &operation.state);
            if (!mold) return mold.error();
            return detail::add_piece(operation, parent, "mold: " + *mold, name);
        });
}

Result<PieceId> SceneEditor::duplicate(PieceId piece) {
    return detail::Operation::run(*this, "duplicate", detail::Reach::subtrees, piece,
                                  &detail::duplicate_subtree);
}

Result<> SceneEditor::remove(PieceId piece) {
    return detail::Operation::run(
        *this, "remove", detail::Reach::subtrees, piece,
        [](detail::Operation& operation, std::uint32_t entry) {
            const detail::Table& table = operation.table;
            if (!table.is_own(entry)) {
                detail::write_field(operation.editor, {&table, entry}, detail::field::removed,
                                    "true");
                return operation.commit();
            }
            Result<> allowed = detail::require_own_branch(operation, entry, "removed");
            if (!allowed) return allowed;
            for (const std::uint32_t each : detail::own_subtree(table, entry)) {
                operation.editor.remove(operation.source.value(table.text_of(each).whole));
            }
            return operation.commit();
        });
}

Result<> SceneEditor::restore(PieceId piece) {
    return detail::Operation::run(
        *this, "restore", detail::Reach::pieces, piece,
        [](detail::Operation& operation, std::uint32_t entry) {
            if (operation.table.entries[entry].is_removed) {
                const std::vector<detail::Layer> layers = layers_of(operation.table, entry);
                if (layers[1].table->entries[layers[1].entry].is_removed) {
                    write_field(operation.editor, layers[0], detail::field::removed, "false");
                } else {
                    erase_field(operation.editor, layers[0], detail::field::removed);
                }
            }
            return operation.commit();
        });
}

Result<> SceneEditor::rename(PieceId piece, std::string_view name) {
    return detail::Operation::run(
        *this, "rename", detail::Reach::pieces, piece,
        [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            const Result<std::string> written = detail::ron_string(name);
            if (!written) return written.error();
            detail::write_field(operation.editor, {&operation.table, entry}, detail::field::name,
                                *written);
            return operation.commit();
        });
}

Result<> SceneEditor::reparent(PieceId piece, PieceId parent) {
    return detail::Operation::run(
        *this, "reparent", detail::Reach::pieces, piece,
        [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            Result<> allowed = detail::require_own_branch(operation, entry, "moved");
            if (!allowed) return allowed;
            const Result<std::string> above = operation.parent_address(parent);
            if (!above) return above.error();
            detail::write_parent(operation.editor,
                                 operation.source.value(operation.table.text_of(entry).whole),
                                 *above);
            return operation.commit();
        });
}

Result<> SceneEditor::reorder(const Piece& piece, const Piece& before) {
    return put_beside(piece, before, false);
}

Result<> SceneEditor::reorder(const Piece& piece) {
    const detail::World* world = detail::PieceAccess::world(scene_).get();
    if (world == nullptr || !world->owns(piece)) return put_beside(piece, piece, true);
    const std::uint32_t last =
        world->last_child_from_files(detail::PieceAccess::record(piece).parent);
    return put_beside(piece, last != detail::no_index ? world->piece(last) : piece, true);
}

Result<> SceneEditor::put_beside(const Piece& piece, const Piece& neighbour,
                                 bool is_after) RONDO_TRY {
    const Result<std::vector<PieceId>> ids = ids_of(std::array{piece, neighbour});
    if (!ids) return ids.error();
    return detail::Operation::run(
        *this, "reorder", detail::Reach::pieces, *ids,
        [&](detail::Operation& operation) -> Result<> {
            const std::uint32_t entry = operation.table.find(piece.id());
            const std::uint32_t other = operation.table.find(neighbour.id());
            Result<> allowed = detail::require_own_branch(operation, entry, "reordered");
            if (allowed && piece.parent() != neighbour.parent()) {
                allowed = operation.refusal(entry, "not-a-sibling",
                                            "the two pieces have different parents");
            }
            if (allowed && !operation.table.is_own(other)) {
                allowed = operation.refusal(entry, "inherited-piece",
                                            "inherited pieces stand before their other siblings");
            }
            if (!allowed) return allowed;
            const std::size_t from = operation.position_of(entry);
            const std::size_t to = operation.position_of(other) + (is_after ? 1 : 0);
            if (to != from && to != from + 1) {
                const Value moved = operation.source.value(operation.table.text_of(entry).whole);
                operation.editor.insert_copy(operation.piece_list(), to, moved);
                operation.editor.remove(moved);
            }
            return operation.commit();
        });
}
RONDO_OR_OUT_OF_MEMORY

Result<> SceneEditor::replace_mold(PieceId copy, std::string_view mold_path) {
    return detail::Operation::run(
        *this, "replace mold", detail::Reach::pieces, copy,
        [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            if (Result<> own = operation.require_own(entry, "given another"); !own) return own;
            const Value written = operation.source.value(operation.table.text_of(entry).mold);
            if (!written) return operation.refusal(entry, "not-a-copy", "this piece has no mold");
            const auto mold = mold_reference(operation.project, mold_path, &operation.state);
            if (!mold) return mold.error();
            operation.editor.set(written, ron(*mold));
            return operation.commit();
        });
}

Result<std::size_t> SceneEditor::prune() {
    return detail::Operation::run(*this, "prune", detail::Reach::file, std::span<const PieceId>(),
                                  [](detail::Operation& operation) -> Result<std::size_t> {
                                      const detail::Source& source = operation.source;
                                      std::map<std::uint32_t, std::vector<Value>> by_copy;
                                      for (const auto [copy, text] : operation.table.dangling) {
                                          by_copy[copy].push_back(source.value(text));
                                      }
                                      for (const auto& [copy, items] : by_copy) {
                                          detail::erase_overrides(operation.editor, source,
                                                                  source.pieces[copy], items);
                                      }
                                      const std::size_t count = operation.table.dangling.size();
                                      if (const Result<> done = operation.commit(); !done)
                                          return done.error();
                                      return count;
                                  });
}

}  // namespace rondo
