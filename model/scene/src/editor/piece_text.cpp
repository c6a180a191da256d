#include "editor/piece_text.h"

#include <algorithm>

#include "level_file/fields.h"
#include "level_file/refs.h"
#include "rondo/detail/item_layout.h"
#include "rondo/writer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

bool spans_lines(const Value& value) { return value.text().find('\n') != std::string_view::npos; }

// `(key: text)`, or with other brackets.
std::string enclosed(std::string_view brackets, std::string_view key, std::string_view text,
                     bool on_own_line) {
    const std::string item = std::string(key) + ": " + std::string(text);
    if (!on_own_line || item.find('\n') != std::string::npos)
        return brackets[0] + item + brackets[1];
    return brackets[0] + ("\n    " + item) + ",\n" + brackets[1];
}

void add_override(Editor& editor, const Layer& layer, const std::string& fields) {
    const Table& table = *layer.table;
    const Address address = table.address_of(layer.entry);
    const std::uint32_t copy = table.first_own + table.entries[layer.entry].copy;
    const std::string key = to_string(std::span(address).subspan(table.entries[copy].depth));
    const PieceText& text = table.written_piece(layer.entry);
    if (const Value overrides = layer.source().value(text.overrides)) {
        return editor.set(overrides, key, ron(fields));
    }
    const Value piece = layer.source().value(text.whole);
    editor.set(piece, field::overrides,
               ron(enclosed("{}", '"' + key + '"', fields, spans_lines(piece))));
}

std::vector<Value> fields_named(const Value& fields, std::string_view name) {
    std::vector<Value> found;
    for (const Field each : fields.fields()) {
        if (each.name == name) found.push_back(each.value);
    }
    return found;
}

// Removes these items of one container, and says whether that leaves nothing in it.
bool erase_items(Editor& editor, const Document& document, const Value& container,
                 std::span<const Value> items) {
    for (const Value& item : items) editor.remove(item);
    return !items.empty() && items.size() == container.size() &&
           comments_in(document, container.span()).empty();
}

// Removes these fields of the piece or its override, and an override that this leaves empty.
void erase_fields(Editor& editor, const Layer& layer, std::span<const std::string_view> names) {
    const Value holder = layer.holder();
    std::vector<Value> fields;
    for (const Field each : holder.fields()) {
        if (is_among(each.name, names)) fields.push_back(each.value);
    }
    // A piece always has its `id` left, so only an override gets past this.
    if (!erase_items(editor, layer.source().document, holder, fields)) return;
    erase_overrides(editor, layer.source(), layer.table->written_piece(layer.entry), {&holder, 1});
}

}  // namespace

void AddressSplices::add(const Value& written, AddressRewrite rewrite) {
    const std::optional<Address> old = parse_address(written.get_or(""));
    const Address address = old ? rewrite(*old, written) : Address();
    if (address.empty()) return;
    splices_.push_back({written.span(), texts_.emplace_back(ron_address(address))});
}

void put_moved(TextWriter& out, const Value& value, AddressRewrite rewrite) {
    AddressSplices splices;
    for_each_ref(value, [&](const Value& written) { splices.add(written, rewrite); });
    out.put_moved(value, splices.all());
}

Result<std::string> moved_text(const Value& value, AddressRewrite rewrite) {
    TextWriter out;
    put_moved(out, value, rewrite);
    if (out.failed()) return out_of_memory();
    return std::string(out.view());
}

std::vector<Value> addresses_in(const Source& source, const PieceText& piece) {
    const Value fields = source.value(piece.whole);
    std::vector<Value> addresses{fields[field::id]};
    if (const Value parent = source.value(piece.parent)) addresses.push_back(parent);
    for_each_ref(fields, [&](const Value& written) { addresses.push_back(written); });
    std::sort(addresses.begin(), addresses.end(),
              [](const Value& a, const Value& b) { return a.id() < b.id(); });
    return addresses;
}

void rewrite_addresses(Editor& editor, const Source& source,
                       absl::FunctionRef<bool(const PieceText&)> is_wanted,
                       absl::FunctionRef<Address(const Address&)> rewrite) {
    const auto rewrite_one = [&](const Value& written) {
        const Address address = parse_address(written.get_or("")).value_or(Address());
        const Address changed = rewrite(address);
        if (changed != address) editor.set(written, to_string(changed));
    };
    for (const PieceText& piece : source.pieces) {
        if (!is_wanted(piece)) continue;
        rewrite_one(source.value(piece.parent));
        for_each_ref(source.value(piece.whole), rewrite_one);
    }
    for (const Value address : source.was()) rewrite_one(address);
}

std::string enable_headers(const Source& source) {
    Writer out;
    const std::string text = text_of(out.enable(source.document.extensions()).unit());
    return text.substr(0, text.rfind("()"));
}

Value default_at(const Layer& layer, Key key) {
    const DeclaredProperty* declared = layer.declaration(info_of(key).property()->key());
    Value value = declared != nullptr ? value_of(declared->cell()) : Value();
    for (const KeyInfo* each : info_of(key).steps()) value = step_into(value, each->step());
    return value;
}

Value patch_in(const Source& source, const PieceText& piece) {
    Value patch = source.value(piece.whole)[field::patch];
    for (const Value fields : source.value(piece.overrides)) {
        if (!patch && is_struct(fields)) patch = fields[field::patch];
    }
    return patch;
}

void write_parent(Editor& editor, const Value& piece, std::string_view address) {
    if (address.empty()) {
        erase_all_named(editor, piece, field::parent);
    } else if (piece[field::parent]) {
        editor.set(piece, field::parent, address);
    } else {
        editor.insert(piece, 1, field::parent, address);
    }
}

bool erase_patch_entries(Editor& editor, const Layer& layer,
                         std::span<const KeyedPatchEntry> entries,
                         absl::FunctionRef<bool(const KeyedPatchEntry&)> is_unwanted,
                         std::optional<PatchAction> kept) {
    const Document& document = layer.source().document;
    std::vector<Value> emptied;
    for (const PatchAction action : {PatchAction::set, PatchAction::remove, PatchAction::add}) {
        std::vector<Value> unwanted;
        for (const KeyedPatchEntry& each : entries) {
            if (each.action == action && is_unwanted(each)) unwanted.push_back(each.value);
        }
        if (unwanted.empty()) continue;
        const Value map = optional_field(layer.patch()[field_of(action)]);
        if (!erase_items(editor, document, map, unwanted) || kept == action) continue;
        for (const Value& each : fields_named(layer.patch(), field_of(action)))
            emptied.push_back(each);
    }
    return erase_items(editor, document, layer.patch(), emptied) && !kept;
}

Address absolute_address(const Table& table, std::uint32_t entry, const Author& author,
                         const Address& written) {
    if (author.scope == Cell::type_default) return written;
    Address address = table.address_of(entry);
    address.resize(address.size() - author.scope);
    if (written != Address{author.origin->root}) {
        address.insert(address.end(), written.begin(), written.end());
    }
    return address;
}

void write_field(Editor& editor, const Layer& layer, std::string_view name, std::string_view text) {
    const Value holder = layer.holder();
    if (is_struct(holder)) return editor.set(holder, name, ron(text));
    const std::string fields = enclosed("()", name, text, false);
    holder ? editor.set(holder, ron(fields)) : add_override(editor, layer, fields);
}

Result<> write_property(Editor& editor, ProjectState& project, const Layer& layer, Key key,
                        const Value& value, std::string_view text) {
    const Result<std::string> spelt = spelt_field(key.name());
    if (!spelt) return spelt.error();
    const Table& table = *layer.table;
    const DeclaredProperty* declared = layer.declaration(key);
    const bool is_own = table.is_own(layer.entry);
    if (is_own && table.text_of(layer.entry).use == no_index && declared != nullptr &&
        !has_refs(value) && equal(value_of(declared->cell()), value)) {
        erase_property(editor, project, layer, key);
        return {};
    }
    const auto patches_it = [&](const KeyedPatchEntry& each) {
        return each.key->lies_in(info_of(key));
    };
    if (erase_patch_entries(editor, layer, layer.patch_entries(project), patches_it)) {
        erase_all_named(editor, layer.holder(), field::patch);
    }
    if (const Value props = layer.props(); is_struct(props)) {
        const std::vector<Value> written = layer.values_of(key.name());
        editor.set(props, written.empty() ? key.name() : written.back().field_name(), ron(text));
    } else {
        write_field(editor, layer, field::props,
                    enclosed("()", *spelt, text, is_own && spans_lines(layer.holder())));
    }
    return {};
}

void erase_all_named(Editor& editor, const Value& fields, std::string_view name) {
    for (const Value& field : fields_named(fields, name)) editor.remove(field);
}

void erase_overrides(Editor& editor, const Source& source, const PieceText& copy,
                     std::span<const Value> overrides) {
    if (erase_items(editor, source.document, source.value(copy.overrides), overrides)) {
        erase_all_named(editor, source.value(copy.whole), field::overrides);
    }
}

void erase_field(Editor& editor, const Layer& layer, std::string_view name) {
    erase_fields(editor, layer, {&name, 1});
}

void erase_properties(Editor& editor, ProjectState& project, const Layer& layer,
                      std::span<const Key> keys, std::span<const Key> only_patches_of) {
    std::vector<Value> values;
    for (const Key key : keys) {
        for (const Value& value : layer.values_of(key.name())) values.push_back(value);
    }
    const auto patches_one = [&](const KeyedPatchEntry& each) {
        const Key property = each.key->property()->key();
        return std::count(keys.begin(), keys.end(), property) +
                   std::count(only_patches_of.begin(), only_patches_of.end(), property) !=
               0;
    };
    std::vector<std::string_view> emptied;
    if (erase_items(editor, layer.source().document, layer.props(), values))
        emptied.push_back(field::props);
    if (erase_patch_entries(editor, layer, layer.patch_entries(project), patches_one))
        emptied.push_back(field::patch);
    erase_fields(editor, layer, emptied);
}

void allow_patches(Editor& editor, const Source& source) {
    if (!source.has_patches) editor.set(source.document.root(), field::version, 2);
}

}  // namespace rondo::detail::inline scenes
