// Adding, removing, renaming, moving and duplicating pieces.
#include <algorithm>

#include "editor/editing.h"
#include "editor/piece_text.h"
#include "level_file/fields.h"
#include "level_file/refs.h"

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

// The whole file with new IDs for these pieces, from which they are copied with their comments.
Result<Document> renumbered(Operation& operation, std::span<const std::uint32_t> entries) {
    const Table& table = operation.table;
    absl::flat_hash_map<std::uint64_t, PieceId> new_ids;
    for (const std::uint32_t entry : entries) {
        new_ids[table.entries[entry].id.value] = operation.new_id();
    }
    Editor editor(operation.source.document);
    const auto renumber = [&](const Value& written) {
        const std::optional<Address> parsed = parse_address(written.get_or(""));
        if (!parsed) return;
        Address address = full_address(table, *parsed);
        const auto found = new_ids.find(address.front().value);
        if (found == new_ids.end()) return;
        address.front() = found->second;
        editor.set(written, to_string(address));
    };
    for (const std::uint32_t entry : entries) {
        const PieceText& text = table.text_of(entry);
        const Value piece = operation.source.value(text.whole);
        renumber(piece[field::id]);
        renumber(operation.source.value(text.parent));
        for_each_ref(piece, renumber);
    }
    Result<Buffer> text = editor.save();
    if (!text) return text.error();
    return parse(*std::move(text), {.allocator = operation.project.allocator});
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
    const auto work = [](detail::Operation& operation, std::uint32_t entry) -> Result<PieceId> {
        const Result<> allowed = detail::require_own_branch(operation, entry, "duplicated");
        if (!allowed) return allowed.error();
        const detail::Table& table = operation.table;
        const std::vector<std::uint32_t> entries = detail::own_subtree(table, entry);
        const Result<Document> model = detail::renumbered(operation, entries);
        if (!model) return model.error();
        const Value list = operation.piece_list();
        for (const std::uint32_t each : entries) {
            operation.editor.insert_copy(list, entries.back() - table.first_own + 1,
                                         model->value(table.text_of(each).whole));
        }
        const PieceId id = detail::written_id(model->value(table.text_of(entry).whole));
        if (const Result<> done = operation.commit(); !done) return done.error();
        return id;
    };
    return detail::Operation::run(*this, piece, work);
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
            Result<> allowed = detail::require_own_branch(operation, entry, detail::field::removed);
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
