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

}  // namespace

void AddressSplices::add(const Value& written, AddressRewrite rewrite) {
    const std::optional<Address> old = parse_address(written.get_or(""));
    const Address address = old ? rewrite(*old) : Address();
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

Result<std::string> ron_string(std::string_view text) {
    Writer out({.style = Style::compact});
    const Result<std::string_view> written = out.value(text).text();
    if (!written) return written.error();
    return std::string(*written);
}

Address full_address(const Table& table, Address written) {
    const std::uint32_t entry = written.empty() ? no_index : table.find(resolved_id(written));
    if (entry == no_index || entry == table.root) return written;
    return table.address_of(entry);
}

Address absolute_address(const Table& table, std::uint32_t entry, const Layer& layer,
                         const Address& written) {
    Address address = table.address_of(entry);
    address.resize(address.size() - layer.depth());
    if (written != Address{layer.source().root}) {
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

Result<> write_property(Editor& editor, const Layer& layer, Key key, const Value& value,
                        std::string_view text) {
    const Result<std::string> spelt = spelt_field(key.name());
    if (!spelt) return spelt.error();
    const Table& table = *layer.table;
    const DeclaredProperty* declared = layer.declaration(key);
    const bool is_own = table.is_own(layer.entry);
    if (is_own && table.text_of(layer.entry).use == no_index && declared != nullptr &&
        !has_refs(value) && equal(value_of(declared->cell()), value)) {
        erase_property(editor, layer, key.name());
    } else if (const Value props = layer.props(); is_struct(props)) {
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
    const Value holder = layer.holder();
    // A piece always has its `id` left, so only an override gets past this.
    if (!erase_items(editor, layer.source().document, holder, fields_named(holder, name))) return;
    erase_overrides(editor, layer.source(), layer.table->written_piece(layer.entry), {&holder, 1});
}

void erase_property(Editor& editor, const Layer& layer, std::string_view name) {
    if (erase_items(editor, layer.source().document, layer.props(), layer.values_of(name))) {
        erase_field(editor, layer, field::props);
    }
}

}  // namespace rondo::detail::inline scenes
