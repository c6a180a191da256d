// Copying subtrees to a text, and pasting them. The text is a level that has only those pieces.
#include <algorithm>
#include <map>

#include "editor/piece_writer.h"
#include "level_file/extensions.h"
#include "level_file/refs.h"
#include "project/sources.h"
#include "rondo/detail/new_value.h"

namespace rondo {
namespace detail {
namespace {

class Copier {
public:
    explicit Copier(Operation& operation)
        : operation_(operation),
          table_(operation.table),
          tops_(table_.size(), no_index),
          writer_(operation, [this](Address address) { return in_clipboard(std::move(address)); }) {
    }

    Result<std::string> run(std::span<const PieceId> pieces) {
        choose(pieces);
        const Result<Document> empty = parse(enable_headers(operation_.source) +
                                             "(\n    version: 1,\n    pieces: [\n    ],\n)\n");
        if (!empty) return empty.error();
        Editor editor(*empty);
        for (const std::uint32_t entry : order_) {
            if (!append(editor, empty->root()[field::pieces], entry)) return out_of_memory();
        }
        if (!writer_.status) return writer_.status.error();
        // A `patch` that its file ignores must stay ignored, unless an inherited piece brings a
        // real one.
        if (operation_.source.has_patches || writer_.needs_patches)
            editor.set(empty->root(), field::version, 2);
        const Result<Buffer> text = editor.save();
        return text ? with_clipboard_parents(text->view()) : text.error();
    }

private:
    // The copy that brings an inherited piece.
    [[nodiscard]] std::uint32_t owner_of(std::uint32_t entry) const {
        const std::uint32_t owner = table_.entries[entry].owner;
        return owner != no_index || table_.is_own(entry) ? owner : table_.root;
    }

    // A piece stays inside the outermost copy that is chosen too, and is else written by itself.
    void choose(std::span<const PieceId> pieces) {
        std::vector<bool> is_chosen(table_.size());
        for (const PieceId id : pieces) is_chosen[table_.find(id)] = true;
        for (const std::uint32_t entry : table_.subtree(no_index)) {
            const TableEntry& piece = table_.entries[entry];
            if (!is_chosen[entry] && (piece.parent == no_index || tops_[piece.parent] == no_index))
                continue;
            const std::uint32_t owner = owner_of(entry);
            if (owner != no_index && tops_[owner] != no_index) {
                inside_[tops_[entry] = tops_[owner]].push_back(entry);
            } else if (!piece.is_removed) {
                order_.push_back(tops_[entry] = entry);
            }
        }
    }

    [[nodiscard]] Address in_clipboard(Address address) const {
        const std::uint32_t entry =
            address.empty() ? table_.root : table_.find(resolved_id(address));
        if (entry == no_index || tops_[entry] == no_index) {
            return address.empty() ? Address{operation_.source.root}
                                   : operation_.full_address(std::move(address));
        }
        address = table_.address_of(entry);
        address.erase(address.begin(), address.begin() + table_.entries[tops_[entry]].depth);
        address.insert(address.begin(), table_.entries[tops_[entry]].id);
        return address;
    }

    // False for a lack of memory.
    bool append(Editor& editor, const Value& list, std::uint32_t entry) {
        if (!table_.is_own(entry)) {
            TextWriter out;
            writer_.write_piece(out, entry, inside_[entry]);
            editor.append(list, ron(out.view()));
            return !out.failed();
        }
        const Value piece = operation_.source.value(table_.text_of(entry).whole);
        AddressSplices splices;
        for (const Value& address : addresses_in(operation_.source, table_.text_of(entry))) {
            splices.add(address, [&](const Address& written, const Value&) {
                const Address moved = in_clipboard(written);
                return moved != written ? moved : Address();
            });
        }
        EditorAccess::insert_copy(editor, list, Editor::at_end, piece, splices.all());
        return true;
    }

    [[nodiscard]] Result<std::string> with_clipboard_parents(std::string_view text) const {
        const Result<Document> document = parse(text);
        if (!document) return document.error();
        Editor editor(*document);
        auto entry = order_.begin();
        for (const Value piece : document->root()[field::pieces]) {
            const std::uint32_t parent = table_.entries[*entry++].parent;
            const bool has_parent = parent != no_index && tops_[parent] != no_index;
            // In a mold, a piece whose parent is missing lies under the root.
            const Address above = has_parent ? in_clipboard(table_.address_of(parent)) : Address();
            if (above != parse_address(written_text(piece, field::parent)).value_or(Address()))
                write_parent(editor, piece, has_parent ? to_string(above) : "");
        }
        const Result<Buffer> edited = editor.save();
        if (!edited) return edited.error();
        return std::string(edited->view());
    }

    Operation& operation_;
    const Table& table_;
    // For each chosen piece, the one that is written for it: itself, or a copy that it lies in.
    std::vector<std::uint32_t> tops_;
    std::vector<std::uint32_t> order_;
    std::map<std::uint32_t, std::vector<std::uint32_t>> inside_;
    PieceWriter writer_;
};

// Fails if a value of the clipboard would mean something else under the file's header.
Result<> require_pastable(const Operation& operation, const SharedSource& clipboard) {
    if (clipboard->document.extensions() == operation.source.document.extensions()) return {};
    const std::unique_ptr<Table> table =
        operation.state.world.content->library->flatten_excerpt(clipboard);
    Result<> status;
    for (std::uint32_t entry = 0; table && entry < table->size(); ++entry) {
        const Layer layer{table.get(), entry};
        const auto check = [&](Key key, const Value& value) {
            if (status)
                status = require_same_meaning(value, operation.source.document.extensions(),
                                              default_at(layer, key));
        };
        for (const auto [name, value] : layer.props().fields())
            check(operation.project.key(layer.current_name(name)), value);
        for (const KeyedPatchEntry& each : layer.patch_entries(operation.project))
            check(each.key->key(), each.value);
    }
    return status;
}

Result<PastedPieces> paste_text(Operation& operation, PieceId parent, std::string_view text) {
    const Result<std::string> above = operation.parent_address(parent);
    if (!above) return above.error();
    const ParseOptions options{.file = "<clipboard>", .allocator = operation.project.allocator};
    const SharedSource clipboard = make_source(operation.project, parse(text, options), {});
    if (const Diagnostic* error = first_error(clipboard->diagnostics)) return *error;
    if (const Result<> sound = require_distinct_ids(clipboard.get()); !sound) return sound.error();
    if (const Result<> fits = require_pastable(operation, clipboard); !fits) return fits.error();

    HashMap<std::uint64_t, PieceId> new_ids;
    for (const PieceText& piece : clipboard->pieces)
        new_ids.emplace(piece.id.value, operation.new_id());
    PastedPieces pasted;
    Collector report(clipboard->document.text(), options.file, operation.project.max_diagnostics);
    Editor renumbering(clipboard->document);
    bool has_patch = false;
    for (const PieceText& piece : clipboard->pieces) {
        const Value fields = clipboard->value(piece.whole);
        bool has_parent = false;
        for (const Value& written : addresses_in(*clipboard, piece)) {
            Address address = parse_address(written.get_or("")).value_or(Address(1));
            if (const auto found = new_ids.find(address.front().value); found != new_ids.end()) {
                address.front() = found->second;
                renumbering.set(written, to_string(address));
                has_parent = has_parent || written.id() == piece.parent;
            } else if (written.id() != piece.parent) {
                report.warn("outward-ref", written.span(), [&] {
                    return "this Ref points out of what was pasted, and " +
                           in_backticks(written.get_or("")) +
                           (operation.state.world.find(resolved_id(address)) ? " is a piece here"
                                                                             : " is no piece here");
                });
            }
        }
        has_patch = has_patch || patch_in(*clipboard, piece);
        if (has_parent) continue;
        pasted.pieces.push_back(new_ids.at(piece.id.value));
        write_parent(renumbering, fields, *above);
    }
    if (has_patch && clipboard->has_patches) allow_patches(operation.editor, operation.source);
    Result<Buffer> renumbered = renumbering.save();
    const Result<Document> ready =
        renumbered ? parse(*std::move(renumbered), options) : renumbered.error();
    if (!ready) return ready.error();
    const Value list = operation.piece_list();
    for (const Value piece : ready->root()[field::pieces])
        operation.editor.insert_copy(list, Editor::at_end, piece);
    pasted.warnings = report.finish();
    if (const Result<> done = operation.commit(); !done) return done.error();
    return pasted;
}

}  // namespace
}  // namespace detail

Result<std::string> SceneEditor::copy(std::span<const Piece> pieces) RONDO_TRY {
    const Result<std::vector<PieceId>> ids = ids_of(pieces);
    if (!ids) return ids.error();
    return detail::Operation::run(
        *this, {}, detail::Reach::subtrees, *ids,
        [&](detail::Operation& operation) { return detail::Copier(operation).run(*ids); });
}
RONDO_OR_OUT_OF_MEMORY

Result<PastedPieces> SceneEditor::paste(PieceId parent, std::string_view text) {
    return detail::Operation::run(
        *this, "paste", detail::Reach::end, std::span<const PieceId>(),
        [&](detail::Operation& operation) { return detail::paste_text(operation, parent, text); });
}

}  // namespace rondo
