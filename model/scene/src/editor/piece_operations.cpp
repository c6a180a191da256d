// Adding, removing, renaming, moving and duplicating pieces.
#include <algorithm>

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
    const Result<std::uint32_t> above = operation.parent_entry(parent);
    if (!above) return above.error();
    const Result<std::string> written_name = ron_string(name);
    if (!written_name) return written_name.error();
    const PieceId id = operation.new_id();
    std::string text = "(\n    id: \"" + to_string(id) + "\",\n";
    if (*above != no_index) {
        text += "    parent: \"" + operation.table.written_address(*above) + "\",\n";
    }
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
    std::vector<Value> addresses{piece[field::id]};
    if (const Value parent = operation.source.value(text.parent)) addresses.push_back(parent);
    for_each_ref(piece, [&](const Value& written) { addresses.push_back(written); });
    std::sort(addresses.begin(), addresses.end(),
              [](const Value& a, const Value& b) { return a.id() < b.id(); });
    const auto renumbered = [&](const Address& written, const Value&) {
        Address address = full_address(operation.table, written);
        const auto found = new_ids.find(address.front().value);
        if (found == new_ids.end()) return Address();
        address.front() = found->second;
        return address;
    };
    AddressSplices splices;
    for (const Value& written : addresses) splices.add(written, renumbered);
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
    for (const std::uint32_t entry : entries) {
        insert_duplicate(operation, entry, entries.back() - table.first_own + 1, new_ids);
    }
    const PieceId id = new_ids[table.entries[top].id.value];
    if (const Result<> done = operation.commit(); !done) return done.error();
    return id;
}

}  // namespace
}  // namespace detail

Result<PieceId> SceneEditor::add(PieceId parent, std::string_view type, std::string_view name) {
    return detail::Operation::run(*this, [&](detail::Operation& operation) -> Result<PieceId> {
        const Result<std::string> written = detail::ron_string(type);
        if (!written) return written.error();
        return detail::add_piece(operation, parent, "type: " + *written, name);
    });
}

Result<PieceId> SceneEditor::place(PieceId parent, std::string_view mold_path,
                                   std::string_view name) {
    return detail::Operation::run(*this, [&](detail::Operation& operation) -> Result<PieceId> {
        const auto mold = mold_reference(operation.project, mold_path, &operation.source);
        if (!mold) return mold.error();
        return detail::add_piece(operation, parent, "mold: " + *mold, name);
    });
}

Result<PieceId> SceneEditor::duplicate(PieceId piece) {
    return detail::Operation::run(*this, piece, &detail::duplicate_subtree);
}

Result<> SceneEditor::remove(PieceId piece) {
    return detail::Operation::run(
        *this, piece, [](detail::Operation& operation, std::uint32_t entry) {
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
        *this, piece, [](detail::Operation& operation, std::uint32_t entry) {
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
        *this, piece, [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            const Result<std::string> written = detail::ron_string(name);
            if (!written) return written.error();
            detail::write_field(operation.editor, {&operation.table, entry}, detail::field::name,
                                *written);
            return operation.commit();
        });
}

Result<> SceneEditor::reparent(PieceId piece, PieceId parent) {
    return detail::Operation::run(
        *this, piece, [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            Result<> allowed = detail::require_own_branch(operation, entry, "moved");
            if (!allowed) return allowed;
            const Result<std::uint32_t> above = operation.parent_entry(parent);
            if (!above) return above.error();
            const Value fields = operation.source.value(operation.table.text_of(entry).whole);
            if (*above == detail::no_index) {
                detail::erase_all_named(operation.editor, fields, detail::field::parent);
            } else if (const std::string address = operation.table.written_address(*above);
                       fields[detail::field::parent]) {
                operation.editor.set(fields, detail::field::parent, address);
            } else {
                operation.editor.insert(fields, 1, detail::field::parent, address);
            }
            return operation.commit();
        });
}

}  // namespace rondo
