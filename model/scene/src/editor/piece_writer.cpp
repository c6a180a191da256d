#include "editor/piece_writer.h"

#include <algorithm>

namespace rondo::detail::inline scenes {

Combined PieceWriter::combine_layers(std::uint32_t entry, std::uint32_t least_depth) {
    const Layer top{&table_, entry};
    std::vector<Layer> layers = layers_of(table_, entry);
    std::erase_if(layers, [&](const Layer& layer) { return layer.depth() < least_depth; });
    std::reverse(layers.begin(), layers.end());
    Result<Combined> combined = combine_in_one(operation_.project, top, layers, least_depth > 1);
    if (status && !combined) status = combined.error();
    const auto require_portable = [&](const LayeredValue& from, Key key) {
        if (status) status = operation_.require_portable(entry, key, value_of(from.cell), top);
    };
    for (const LayeredValue& from : combined->props.all()) {
        require_portable(
            from, operation_.project.key(top.current_name(value_of(from.cell).field_name())));
    }
    for (const LayeredPatch& from : combined->patch) require_portable(from, from.entry.key->key());
    needs_patches = needs_patches || !combined->patch.empty();
    return *std::move(combined);
}

void PieceWriter::write_piece(TextWriter& out, std::uint32_t entry,
                              std::span<const std::uint32_t> inside) {
    const TableEntry& piece = table_.entries[entry];
    const Combined combined = combine_layers(entry, 1);
    if (!combined.definition) return;  // it has failed
    ItemsWriter fields(out, "()", false);
    fields.add(field::id).put(ron_address({&piece.id, 1}));
    fields.add(field::parent).put(ron_address(move_(table_.address_of(piece.parent))));
    const Layer& layer = *combined.definition;
    const PieceText& text = layer.table->text_of(layer.entry);
    const bool is_copy = text.mold != no_index;
    fields.add(is_copy ? field::mold : field::type)
        .put_moved(layer.source().value(is_copy ? text.mold : text.type));
    write_combined(fields, entry, combined);

    std::optional<ItemsWriter> overrides;
    for (const std::uint32_t inner : inside) {
        const Combined said = combine_layers(inner, table_.entries[inner].depth - piece.depth + 1U);
        if (said.fields.all().empty() && said.props.all().empty() && said.patch.empty()) continue;
        if (!overrides) overrides.emplace(fields.add(field::overrides), "{}", false);
        const Address address = table_.address_of(inner);
        ItemsWriter one(overrides->add(ron_address(std::span(address).subspan(piece.depth))), "()",
                        true);
        write_combined(one, inner, said);
        one.close();
    }
    if (overrides) overrides->close();
    fields.close();
}

void PieceWriter::write_value(TextWriter& out, std::uint32_t entry,
                              const LayeredValue& from) const {
    put_moved(out, value_of(from.cell), [&](const Address& written, const Value& string) {
        return move_(absolute_address(table_, entry, author_of(from.cell, string), written));
    });
}

void PieceWriter::write_props(TextWriter& out, std::uint32_t entry, const Combined& combined,
                              bool on_one_line) {
    ItemsWriter props(out, "()", on_one_line);
    write_fields(props, entry, combined.props);
    props.close();
}

void PieceWriter::write_patch(TextWriter& out, std::uint32_t entry, const Combined& combined,
                              bool on_one_line) {
    ItemsWriter patch(out, "()", on_one_line);
    for (const PatchAction action : {PatchAction::set, PatchAction::remove, PatchAction::add}) {
        std::optional<ItemsWriter> entries;
        for (const LayeredPatch& from : combined.patch) {
            if (from.entry.action != action) continue;
            if (!entries) entries.emplace(patch.add(field_of(action)), "{}", true);
            write_value(entries->add(from.entry.path.text()), entry, from);
        }
        if (entries) entries->close();
    }
    patch.close();
}

void PieceWriter::write_fields(ItemsWriter& out, std::uint32_t entry, const LayeredFields& fields) {
    for (const LayeredValue& from : fields.all()) {
        write_value(out.add(*spelt_field(value_of(from.cell).field_name())), entry, from);
    }
}

void PieceWriter::write_combined(ItemsWriter& out, std::uint32_t entry, const Combined& combined) {
    write_fields(out, entry, combined.fields);
    if (!combined.props.all().empty())
        write_props(out.add(field::props), entry, combined, out.is_on_one_line());
    if (!combined.patch.empty())
        write_patch(out.add(field::patch), entry, combined, out.is_on_one_line());
}

}  // namespace rondo::detail::inline scenes
