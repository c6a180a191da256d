// Setting, reverting, applying and pruning values.
#include <algorithm>

#include "editor/editing.h"
#include "editor/piece_text.h"
#include "level_file/fields.h"
#include "level_file/refs.h"
#include "project/sources.h"
#include "rondo/detail/new_value.h"

namespace rondo {
namespace detail {
namespace {

Diagnostic outward_ref(const Operation& operation, std::uint32_t entry, std::string_view address,
                       const Table& mold) {
    return operation.refusal(entry, "outward-ref",
                             "a mold can refer only to its own pieces, and " +
                                 in_backticks(address) + " is not one of those in " +
                                 in_backticks(mold.source->path));
}

// An old name means the same here as it would in the file.
Key key_for(const Operation& operation, std::uint32_t entry, std::string_view property) {
    return operation.project.key(Layer{&operation.table, entry}.current_name(property));
}

// The caller's value. A Value serves as it is, and any other is read by `parser`.
Result<Value> given_value(Parser& parser, const NewValue& value) {
    if (NewValueAccess::is_copy(value)) {
        const Value& copy = NewValueAccess::copy(value);
        return copy ? Result<Value>(copy) : copy.error();
    }
    if (NewValueAccess::is_ron(value)) return parse_one_value(parser, NewValueAccess::text(value));
    Writer out({.style = Style::compact});
    NewValueAccess::write_scalar(value, out);
    const Result<std::string_view> text = out.text();
    return text ? parser.parse(*text) : text.error();
}

// With an address in each Ref. Only those follow their piece into other copies and duplicates.
Result<std::string> text_with_addresses(const Table& table, const Value& value, bool is_ron) {
    const auto rewrite = [&](const Address& written, const Value&) {
        const Address full = full_address(table, written);
        return full != written ? full : Address();
    };
    if (!is_ron) return moved_text(value, rewrite);
    // The Editor knows how a program's text is indented.
    AddressSplices splices;
    for_each_ref(value, [&](const Value& written) { splices.add(written, rewrite); });
    std::string text;
    std::uint32_t at = value.span().begin;
    for (const auto& [span, address] : splices.all()) {
        text.append(value.text().substr(at - value.span().begin, span.begin - at)).append(address);
        at = span.end;
    }
    return text.append(value.text().substr(at - value.span().begin));
}

Result<> check_new_value(const Operation& operation, std::uint32_t entry, Key key,
                         const Value& value) {
    const DeclaredProperty* declared = Layer{&operation.table, entry}.declaration(key);
    if (declared != nullptr && !declared->takes(value)) {
        return operation.refusal(entry, "wrong-kind", declared->mismatch(value.kind()));
    }
    Result<> status = operation.require_portable(entry, key, value, {&operation.table, entry});
    for_each_ref(value, [&](const Value& written) {
        const std::string_view address = written.get_or("");
        if (operation.source.is_mold &&
            operation.table.find(fold_address(address).id) == no_index) {
            status = outward_ref(operation, entry, address, operation.table);
        }
    });
    return status;
}

Result<> set_property(Operation& operation, std::uint32_t entry, Key key, const NewValue& given) {
    Parser parser({.allocator = operation.project.allocator,
                   .extensions = operation.source.document.extensions()});
    const Result<Value> value = given_value(parser, given);
    if (!value) return value.error();
    if (Result<> valid = check_new_value(operation, entry, key, *value); !valid) return valid;
    const Result<std::string> text =
        text_with_addresses(operation.table, *value, NewValueAccess::is_ron(given));
    if (!text) return text.error();
    const Result<> done = write_property(operation.editor, operation.project,
                                         {&operation.table, entry}, key, *value, *text);
    operation.supersede(entry, key);
    return done ? operation.commit() : done;
}

// The value of a cell of the piece, as the mold of `to` would write it.
Result<std::string> text_for_mold(const Operation& operation, std::uint32_t entry, const Cell& cell,
                                  const Layer& to) {
    const Address copy =
        absolute_address(operation.table, entry, {&to.source(), 0, to.depth()}, {to.source().root});
    Result<> status;
    Result<std::string> text =
        moved_text(value_of(cell), [&](const Address& written, const Value& string) {
            Address address = full_address(
                operation.table,
                absolute_address(operation.table, entry, author_of(cell, string), written));
            if (address == copy) return Address{to.source().root};
            const auto [outside, inside] =
                std::mismatch(copy.begin(), copy.end(), address.begin(), address.end());
            address.erase(address.begin(), inside);
            const std::uint32_t target = to.table->find(to_string(address));
            if (outside != copy.end() || target == no_index || target == to.table->root) {
                status = outward_ref(operation, entry, to_string(written), *to.table);
            }
            return address;
        });
    return status ? text : status.error();
}

Result<> apply_to_mold(Operation& operation, std::uint32_t entry, Key key, std::string_view path) {
    const std::vector<Layer> layers = layers_of(operation.table, entry);
    const auto target = std::find_if(layers.begin() + 1, layers.end(), [&](const Layer& layer) {
        return layer.source().path == path;
    });
    if (target == layers.end()) {
        return operation.refusal(entry, "missing-mold",
                                 "the piece does not come from " + in_backticks(path));
    }
    const TableEntry& piece = operation.table.entries[entry];
    const Cell& cell = effective_cell(*piece.prototype, piece.delta, key);
    const auto from = std::find_if(layers.begin(), target, [&](const Layer& layer) {
        if (cell.value == no_index) return false;
        const Origin& origin = *cell.second.origin;
        if (origin.excerpts.empty()) return &origin == &layer.source();
        const std::span<const Excerpt> parts =
            origin.excerpts_of(cell.value, count_values(value_of(cell)));
        return std::any_of(parts.begin(), parts.end(), [&](const Excerpt& part) {
            return part.author.origin == &layer.source();
        });
    });
    if (from == target) {
        return operation.refusal(
            entry, "no-override",
            "nothing above " + in_backticks(path) + " sets " + in_backticks(key.name()));
    }
    if (Result<> safe = operation.require_portable(entry, key, value_of(cell), *target); !safe) {
        return safe;
    }
    const Result<std::string> text = text_for_mold(operation, entry, cell, *target);
    if (!text) return text.error();

    std::vector<FileEdit> edits;
    for (auto layer = layers.begin(); layer <= target; ++layer) {
        Editor editor(layer->source().document);
        if (layer != target) {
            erase_property(editor, operation.project, *layer, key);
        } else if (Result<> written = write_property(editor, operation.project, *layer, key,
                                                     value_of(cell), *text);
                   !written) {
            return written;
        }
        edits.push_back({layer->table, editor.save()});
    }
    return operation.commit(edits);
}

}  // namespace
}  // namespace detail

Result<> SceneEditor::set(PieceId piece, std::string_view property, const NewValue& value) {
    return detail::Operation::run(
        *this, piece, [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            return detail::set_property(operation, entry,
                                        detail::key_for(operation, entry, property), value);
        });
}

Result<> SceneEditor::revert(PieceId piece, std::string_view property) {
    return detail::Operation::run(*this, piece,
                                  [&](detail::Operation& operation, std::uint32_t entry) {
                                      const Key key = detail::key_for(operation, entry, property);
                                      detail::erase_property(operation.editor, operation.project,
                                                             {&operation.table, entry}, key);
                                      operation.supersede(entry, key);
                                      return operation.commit();
                                  });
}

Result<> SceneEditor::replace_mold(PieceId copy, std::string_view mold_path) {
    return detail::Operation::run(
        *this, copy, [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            if (Result<> own = operation.require_own(entry, "given another"); !own) return own;
            const Value written = operation.source.value(operation.table.text_of(entry).mold);
            if (!written) return operation.refusal(entry, "not-a-copy", "this piece has no mold");
            const auto mold = mold_reference(operation.project, mold_path, &operation.source);
            if (!mold) return mold.error();
            operation.editor.set(written, ron(*mold));
            return operation.commit();
        });
}

Result<> SceneEditor::apply_override(PieceId piece, std::string_view property,
                                     std::string_view mold_path) {
    return detail::Operation::run(
        *this, piece, [&](detail::Operation& operation, std::uint32_t entry) -> Result<> {
            const Result<std::string> path = detail::path_in_project(mold_path);
            if (!path) return path.error();
            return detail::apply_to_mold(operation, entry,
                                         detail::key_for(operation, entry, property), *path);
        });
}

Result<std::size_t> SceneEditor::prune() {
    return detail::Operation::run(*this, [](detail::Operation& operation) -> Result<std::size_t> {
        const detail::Source& source = operation.source;
        std::map<std::uint32_t, std::vector<Value>> by_copy;
        for (const auto [copy, text] : operation.table.dangling) {
            by_copy[copy].push_back(source.value(text));
        }
        for (const auto& [copy, items] : by_copy) {
            detail::erase_overrides(operation.editor, source, source.pieces[copy], items);
        }
        const std::size_t count = operation.table.dangling.size();
        if (const Result<> done = operation.commit(); !done) return done.error();
        return count;
    });
}

}  // namespace rondo
