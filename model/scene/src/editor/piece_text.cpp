#include "editor/piece_text.h"

#include <algorithm>

#include "level_file/refs.h"
#include "rondo/detail/field_reader.h"
#include "rondo/writer.h"
#include "runtime/values.h"
#include "storage/piece_type.h"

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

const PieceText& copy_text(const Layer& layer) {
    return layer.source().pieces[layer.table->entries[layer.entry].copy];
}

void add_override(Editor& editor, const Layer& layer, const std::string& fields) {
    const Table& table = *layer.table;
    const Address address = table.address_of(layer.entry);
    const std::uint32_t copy = table.first_own + table.entries[layer.entry].copy;
    const std::string key = to_string(std::span(address).subspan(table.entries[copy].depth));
    if (const Value overrides = layer.source().value(copy_text(layer).overrides)) {
        return editor.set(overrides, key, ron(fields));
    }
    const Value piece = layer.source().value(copy_text(layer).whole);
    editor.set(piece, "overrides",
               ron(enclosed("{}", ron_string(key), fields, spans_lines(piece))));
}

std::vector<Value> fields_named(const Value& fields, std::string_view name) {
    std::vector<Value> found;
    for (const Field field : fields.fields()) {
        if (field.name == name) found.push_back(field.value);
    }
    return found;
}

bool has_comment_in(const Document& document, Span span) {
    const std::span<const Span> comments = document.comments();
    const auto next = std::partition_point(
        comments.begin(), comments.end(), [&](Span comment) { return comment.begin < span.begin; });
    return next != comments.end() && next->begin < span.end;
}

}  // namespace

Result<Document> standalone(const NewValue& value) {
    const Result<Document> blank = parse("()");
    if (!blank) return blank.error();
    Editor editor(*blank);
    editor.set(blank->root(), value);
    Result<Buffer> text = editor.save();
    if (!text) return text.error();
    return parse(*std::move(text));
}

Result<std::string> moved_text(const Value& value, const std::function<Address(Address)>& rewrite) {
    const Result<Document> alone = standalone(value);
    if (!alone) return alone.error();
    return rewrite_refs(alone->root(), [&](std::string_view written) {
        std::optional<Address> address = parse_address(written);
        return address ? to_string(rewrite(std::move(*address))) : std::string();
    });
}

Result<std::string> spelt_field(std::string_view name) {
    Writer out({.style = Style::compact});
    const Result<std::string_view> text = out.begin_struct().field(name, 0).end().text();
    if (!text) return text.error();
    return std::string(text->substr(1, text->rfind(':') - 1));
}

std::string ron_string(std::string_view text) {
    Writer out({.style = Style::compact});
    return text_of(out.value(text));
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

void write_field(Editor& editor, const Layer& layer, std::string_view field,
                 std::string_view text) {
    const Value holder = layer.holder();
    if (is_struct(holder)) return editor.set(holder, field, ron(text));
    const std::string fields = enclosed("()", field, text, false);
    holder ? editor.set(holder, ron(fields)) : add_override(editor, layer, fields);
}

Result<> write_property(Editor& editor, const Layer& layer, Key key, std::string_view text) {
    const Result<std::string> field = spelt_field(key.name());
    if (!field) return field.error();
    const Table& table = *layer.table;
    const Prototype& prototype = *table.entries[layer.entry].prototype;
    const DeclaredProperty* declared = declaration_of(prototype, slot_of(prototype, key));
    const bool is_own = table.is_own(layer.entry);
    if (is_own && table.text_of(layer.entry).use == no_index && declared != nullptr &&
        equal(value_of(declared->cell()), parse(text)->root())) {
        erase_property(editor, layer, key.name());
    } else if (const Value props = layer.props(); is_struct(props)) {
        editor.set(props, key.name(), ron(text));
    } else {
        write_field(editor, layer, "props",
                    enclosed("()", *field, text, is_own && spans_lines(layer.holder())));
    }
    return {};
}

bool erase_items(Editor& editor, const Document& document, const Value& container,
                 std::span<const Value> items) {
    for (const Value& item : items) editor.remove(item);
    return !items.empty() && items.size() == container.size() &&
           !has_comment_in(document, container.span());
}

void erase_all_named(Editor& editor, const Value& fields, std::string_view name) {
    for (const Value& field : fields_named(fields, name)) editor.remove(field);
}

void erase_field(Editor& editor, const Layer& layer, std::string_view field) {
    const Document& document = layer.source().document;
    const Value holder = layer.holder();
    // A piece always has its `id` left, so only an override gets past this.
    if (!erase_items(editor, document, holder, fields_named(holder, field))) return;
    const Value overrides = layer.source().value(copy_text(layer).overrides);
    if (!erase_items(editor, document, overrides, {&holder, 1})) return;
    erase_all_named(editor, layer.source().value(copy_text(layer).whole), "overrides");
}

void erase_property(Editor& editor, const Layer& layer, std::string_view name) {
    const Value props = layer.props();
    if (erase_items(editor, layer.source().document, props, fields_named(props, name))) {
        erase_field(editor, layer, "props");
    }
}

}  // namespace rondo::detail::inline scenes
