// Setting, reverting and applying values, whole or in part.
#include "editor/value_operations.h"

#include <algorithm>

#include "editor/part_text.h"
#include "level_file/refs.h"
#include "project/sources.h"
#include "rondo/detail/new_value.h"
#include "storage/patched_value.h"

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
Result<Key> current_key(const Operation& operation, std::uint32_t entry, Key key) {
    if (!operation.project.keys.has(key))
        return Diagnostic{"bad-key", "this key does not come from the editor's project"};
    return operation.project.current_path(*operation.table.entries[entry].prototype->declared, key);
}

// A name such as `t.y` is a path, unless the piece has a property that is called so.
Result<Key> current_key(const Operation& operation, std::uint32_t entry, std::string_view name) {
    const Layer layer{&operation.table, entry};
    const Key key = operation.project.key(layer.current_name(name));
    const bool is_path = name.find_first_of(".[") != std::string_view::npos &&
                         cell_at(layer, info_of(key)).form == Cell::Form::missing;
    if (!is_path) return key;
    const Result<Key> path = operation.project.keys.path(name);
    return path ? current_key(operation, entry, *path) : path;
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
Result<std::string> text_with_addresses(const Operation& operation, const Value& value,
                                        bool is_ron) {
    const auto rewrite = [&](const Address& written, const Value&) {
        const Address full = operation.full_address(written);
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

// A text as if the file of `layer` had it.
Result<Origin> as_written_in(const Layer& layer, const Result<std::string>& text) {
    if (!text) return text.error();
    const Document& file = layer.source().document;
    Result<Document> document =
        parse(*text, {.allocator = file.allocator(), .extensions = file.extensions()});
    if (!document) return document.error();
    return Origin{*std::move(document), layer.source().root};
}

Cell root_cell(const Origin& origin, const Layer& layer) {
    return make_cell(origin, origin.document.root(), layer.depth());
}

// Whether the action can be done with this value at the key, in the piece as `layer` has it.
Result<> check_change(const Layer& layer, const KeyInfo& key, PatchAction action,
                      const Cell& value) {
    const DeclaredProperty* declared = layer.declaration(key.property()->key());
    if (!key.is_path() && action == PatchAction::set) {
        if (declared == nullptr || declared->takes(value_of(value))) return {};
        return Diagnostic{"wrong-kind", declared->mismatch(kind_of(value))};
    }
    Value part = value_of(cell_at(layer, *key.property()));
    if (!part) {
        return Diagnostic{
            "missing-property",
            "the piece has no property " + in_backticks(*key.property()) +
                layer.table->entries[layer.entry].prototype->declared->hint_for(*key.property())};
    }
    PartType type(declared);
    for (const KeyInfo* each : key.steps()) {
        const Value container = through_some(part);
        type.enter(each->step(), container.name());
        part = step_into(container, each->step());
        if (part || (each == &key && action == PatchAction::set &&
                     may_add_to(container, each->step(), type)))
            continue;
        return Diagnostic{"missing-property", absence_in(*each->parent(), container, each->step())};
    }
    if (action == PatchAction::set) return type.check(value, key);
    const Kind kind = through_some(part).kind();
    if (kind != Kind::list && (kind != Kind::map || action == PatchAction::add)) {
        return Diagnostic{"wrong-kind", in_backticks(key) + " is " + std::string(describe(kind)) +
                                            ", not a list"};
    }
    type.enter_item();
    return action == PatchAction::add ? type.check(value, key + "[]") : Result<>();
}

Result<> write_value_at(Editor& editor, ProjectState& project, const Layer& layer,
                        const KeyInfo& key, const Cell& value) {
    if (key.is_path()) return PartEditor(editor, project, layer, key).set(value);
    return write_property(editor, project, layer, key.key(), value_of(value),
                          value_of(value).text());
}

Result<> revert_value(Operation& operation, std::uint32_t entry, const Result<Key>& key) {
    if (!key) return key.error();
    const Layer layer{&operation.table, entry};
    if (!is_path(*key)) {
        erase_property(operation.editor, operation.project, layer, *key);
    } else if (Result<> done =
                   PartEditor(operation.editor, operation.project, layer, info_of(*key)).revert();
               !done) {
        return done;
    }
    operation.supersede(entry, *key);
    return operation.commit();
}

// The value of a cell of the piece, as the file of `to` would write it.
Result<std::string> text_for_layer(const Operation& operation, std::uint32_t entry,
                                   const Cell& cell, const Layer& to) {
    const Address copy =
        absolute_address(operation.table, entry, {&to.source(), 0, to.depth()}, {to.source().root});
    Result<> status;
    Result<std::string> text =
        moved_text(value_of(cell), [&](const Address& written, const Value& string) {
            Address address = operation.full_address(
                absolute_address(operation.table, entry, author_of(cell, string), written));
            if (!to.source().is_mold) return address;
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

bool has_written(const Layer& layer, const Cell& cell) {
    if (cell.value == no_index) return false;
    const Origin& origin = *cell.second.origin;
    if (origin.excerpts.empty()) return &origin == &layer.source();
    const std::span<const Excerpt> parts =
        origin.excerpts_of(cell.value, count_values(value_of(cell)));
    return std::any_of(parts.begin(), parts.end(),
                       [&](const Excerpt& part) { return part.author.origin == &layer.source(); });
}

Result<> apply_to_mold(Operation& operation, std::uint32_t entry, const Result<Key>& key,
                       std::string_view mold_path) {
    const Result<std::string> path = path_in_project(mold_path);
    if (!path || !key) return path ? key.error() : path.error();
    const std::vector<Layer> layers = layers_of(operation.table, entry);
    const auto target = std::find_if(layers.begin() + 1, layers.end(), [&](const Layer& layer) {
        return layer.source().path == *path;
    });
    if (target == layers.end()) {
        return operation.refusal(entry, "missing-mold",
                                 "the piece does not come from " + in_backticks(*path));
    }
    const KeyInfo& info = info_of(*key);
    const Cell cell = cell_at(layers.front(), info);
    if (std::none_of(layers.begin(), target,
                     [&](const Layer& layer) { return has_written(layer, cell); })) {
        return operation.refusal(
            entry, "no-override",
            "nothing above " + in_backticks(*path) + " sets " + in_backticks(info));
    }
    // Positions differ from layer to layer.
    for (const KeyInfo* each : info.steps()) {
        if (through_some(value_of(cell_at(layers.front(), *each->parent()))).kind() != Kind::list)
            continue;
        return operation.refusal(
            entry, "wrong-kind",
            "a list is applied as a whole: use the path " + in_backticks(*each->parent()));
    }

    std::vector<FileEdit> edits;
    for (auto layer = layers.begin(); layer <= target; ++layer) {
        Editor editor(layer->source().document);
        PartEditor part(editor, operation.project, *layer, info);
        Result<> done;
        if (layer != target && !info.is_path()) {
            erase_property(editor, operation.project, *layer, *key);
        } else if (layer != target && !part.lies_in_own_value()) {
            done = part.revert();
        } else {
            done = operation.require_portable(entry, *key, value_of(cell), *layer);
            const Result<Origin> written =
                as_written_in(*layer, text_for_layer(operation, entry, cell, *layer));
            if (done && !written) done = written.error();
            if (done && info.is_path())
                done = check_change(*layer, info, PatchAction::set, root_cell(*written, *layer));
            if (done)
                done = write_value_at(editor, operation.project, *layer, info,
                                      root_cell(*written, *layer));
        }
        if (!done) return done;
        edits.push_back({layer->table, editor.save()});
    }
    return operation.commit(edits);
}

template <class Name>
Result<> run_change(SceneEditor& editor, std::string_view name, const Result<PieceId>& piece,
                    Name property, PatchAction action, const NewValue& value) {
    if (!piece) return piece.error();
    return Operation::run(
        editor, name, Reach::pieces, *piece, [&](Operation& operation, std::uint32_t entry) {
            const Result<Key> key = current_key(operation, entry, property);
            const Result<> done =
                key ? write_change(operation, entry, *key, action, value) : key.error();
            return done ? operation.commit() : done;
        });
}

template <class Name>
Result<> run_revert(SceneEditor& editor, const Result<PieceId>& piece, Name property) {
    if (!piece) return piece.error();
    return Operation::run(
        editor, "revert", Reach::pieces, *piece, [&](Operation& operation, std::uint32_t entry) {
            return revert_value(operation, entry, current_key(operation, entry, property));
        });
}

template <class Name>
Result<> run_apply(SceneEditor& editor, const Result<PieceId>& piece, Name property,
                   std::string_view mold) {
    if (!piece) return piece.error();
    return Operation::run(editor, "apply override", Reach::pieces, *piece,
                          [&](Operation& operation, std::uint32_t entry) {
                              return apply_to_mold(operation, entry,
                                                   current_key(operation, entry, property), mold);
                          });
}

}  // namespace

Result<> scenes::write_change(Operation& operation, std::uint32_t entry, Key key,
                              PatchAction action, const NewValue& given) {
    const Layer layer{&operation.table, entry};
    Parser parser({.allocator = operation.project.allocator,
                   .extensions = operation.source.document.extensions()});
    const Result<Value> value = given_value(parser, given);
    if (!value) return value.error();
    const Result<Origin> written =
        as_written_in(layer, text_with_addresses(operation, *value, NewValueAccess::is_ron(given)));
    Result<> done = operation.require_portable(entry, key, *value, layer);
    if (!written) return done ? written.error() : done;
    const Cell cell = root_cell(*written, layer);
    if (const Result<> fits = check_change(layer, info_of(key), action, cell); !fits) {
        return operation.refusal(entry, fits.error().code, fits.error().message);
    }
    for_each_ref(*value, [&](const Value& ref) {
        const std::string_view address = ref.get_or("");
        if (action != PatchAction::remove && operation.source.is_mold &&
            !operation.has_piece(fold_address(address).id)) {
            done = outward_ref(operation, entry, address, operation.table);
        }
    });
    if (!done) return done;
    if (action == PatchAction::set) {
        done = write_value_at(operation.editor, operation.project, layer, info_of(key), cell);
    } else {
        PartEditor list(operation.editor, operation.project, layer, info_of(key));
        done = action == PatchAction::add ? list.add(cell) : list.remove(cell);
    }
    operation.supersede(entry, key);
    return done;
}

}  // namespace detail

Result<> SceneEditor::set(PieceId piece, std::string_view property, const NewValue& value) {
    return detail::run_change(*this, "set", piece, property, PatchAction::set, value);
}

Result<> SceneEditor::set(const Piece& piece, Key key, const NewValue& value) {
    return detail::run_change(*this, "set", id_of(piece), key, PatchAction::set, value);
}

Result<> SceneEditor::add_item(const Piece& piece, Key list, const NewValue& item) {
    return detail::run_change(*this, "add item", id_of(piece), list, PatchAction::add, item);
}

Result<> SceneEditor::remove_item(const Piece& piece, Key list_or_map,
                                  const NewValue& item_or_key) {
    return detail::run_change(*this, "remove item", id_of(piece), list_or_map, PatchAction::remove,
                              item_or_key);
}

Result<> SceneEditor::revert(PieceId piece, std::string_view property) {
    return detail::run_revert(*this, piece, property);
}

Result<> SceneEditor::revert(const Piece& piece, Key key) {
    return detail::run_revert(*this, id_of(piece), key);
}

Result<> SceneEditor::apply_override(PieceId piece, std::string_view property,
                                     std::string_view mold_path) {
    return detail::run_apply(*this, piece, property, mold_path);
}

Result<> SceneEditor::apply_override(const Piece& piece, Key key, std::string_view mold_path) {
    return detail::run_apply(*this, id_of(piece), key, mold_path);
}

}  // namespace rondo
