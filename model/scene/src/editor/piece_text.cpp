#include "editor/piece_text.h"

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

// Removes the entries of the layer's patch at this key and inside it. Whether that empties the
// patch.
bool erase_patch_entries(Editor& editor, ProjectState& project, const Layer& layer, Key key) {
    const Document& document = layer.source().document;
    const std::vector<KeyedPatchEntry> entries = layer.patch_entries(project);
    std::vector<Value> emptied;
    for (const PatchAction action : {PatchAction::set, PatchAction::remove, PatchAction::add}) {
        std::vector<Value> unwanted;
        for (const KeyedPatchEntry& each : entries) {
            if (each.action == action && each.key->lies_in(info_of(key)))
                unwanted.push_back(each.value);
        }
        if (!erase_items(editor, document, optional_field(layer.patch()[field_of(action)]),
                         unwanted))
            continue;
        for (const Value& map : fields_named(layer.patch(), field_of(action)))
            emptied.push_back(map);
    }
    return erase_items(editor, document, layer.patch(), emptied);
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

Address full_address(const Table& table, Address written) {
    const std::uint32_t entry = written.empty() ? no_index : table.find(resolved_id(written));
    if (entry == no_index || entry == table.root) return written;
    return table.address_of(entry);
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
    if (erase_patch_entries(editor, project, layer, key)) {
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

void erase_property(Editor& editor, ProjectState& project, const Layer& layer, Key key) {
    std::vector<std::string_view> emptied;
    if (erase_items(editor, layer.source().document, layer.props(), layer.values_of(key.name()))) {
        emptied.push_back(field::props);
    }
    if (erase_patch_entries(editor, project, layer, key)) emptied.push_back(field::patch);
    erase_fields(editor, layer, emptied);
}

Result<> allow_patches(Editor& editor, const Source& source) {
    if (source.has_patches) return {};
    for (const PieceText& piece : source.pieces) {
        Value ignored = source.value(piece.whole)[field::patch];
        for (const Value fields : source.value(piece.overrides)) {
            if (!ignored && is_struct(fields)) ignored = fields[field::patch];
        }
        if (!ignored) continue;
        return Diagnostic{
            "unknown-field",
            "the file needs `version: 2` now, under which this `patch` would no longer be "
            "ignored; remove it, or raise the version yourself",
            ignored.place()};
    }
    editor.set(source.document.root(), field::version, 2);
    return {};
}

}  // namespace rondo::detail::inline scenes
