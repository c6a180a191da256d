// Unpacking a copy. The piece `a/b` becomes the level's own, under the ID that it already had, so
// every address `a/b/...` is rewritten to start with that ID.

#include <algorithm>

#include "editor/editing.h"
#include "editor/items_writer.h"
#include "editor/piece_text.h"
#include "hash_tables.h"
#include "level_file/fields.h"
#include "level_file/refs.h"

namespace rondo {
namespace detail {
namespace {

struct LayeredField {
    Layer layer;
    Value value;
};

// Fields by name, in the order in which their names first came.
class LayeredFields {
public:
    [[nodiscard]] bool has(std::string_view name) const { return positions_.contains(name); }
    [[nodiscard]] const std::vector<LayeredField>& all() const { return fields_; }

    void set(std::string_view name, const Layer& layer, const Value& value) {
        const auto [found, is_new] = positions_.emplace(name, fields_.size());
        if (is_new) fields_.emplace_back();
        fields_[found->second] = {layer, value};
    }

private:
    std::vector<LayeredField> fields_;
    HashMap<std::string_view, std::size_t> positions_;
};

// What the layers that are being unpacked say about one piece, the strongest winning.
struct Combined {
    LayeredFields fields;  // `name`, `removed` and unknown ones
    LayeredFields props;
    std::optional<Layer> definition;  // the weakest of those layers that has the piece itself
};

// `keeps_removed` is for a piece that stays inherited, and so can still have an override.
bool is_carried_over(const Field& written, bool keeps_removed) {
    const Kind kind = optional_field(written.value).kind();
    if (written.name == field::name) return kind == Kind::string;
    if (written.name == field::removed) return keeps_removed && kind == Kind::boolean;
    return !is_among(written.name, field::of_piece);
}

class Unpacker {
public:
    Unpacker(Operation& operation, std::uint32_t copy)
        : operation_(operation), table_(operation.table), copy_(copy) {}

    Result<> run() {
        if (Result<> allowed = check(); !allowed) return allowed;
        sort_pieces();
        rewrite_level_addresses();
        rewrite_copy();
        const Value list = operation_.piece_list();
        for (const std::uint32_t entry : freed_) {
            TextWriter out;
            write_piece(out, entry);
            operation_.editor.insert(list, position_, text_in(out));
        }
        return status_ ? operation_.commit() : status_;
    }

private:
    [[nodiscard]] bool is_inside(std::uint32_t entry) const {
        return table_.entries[entry].copy == copy_ - table_.first_own;
    }

    Result<> check() const {
        const auto refuse = [&](std::string_view code, const char* message) {
            return operation_.refusal(copy_, code, message);
        };
        if (operation_.source.is_mold) return refuse("not-a-level", "only a level's copies unpack");
        if (Result<> own = operation_.require_own(copy_, "unpacked"); !own) return own;
        if (table_.text_of(copy_).use == no_index)
            return refuse("not-a-copy", "this piece has no mold");
        for (const DanglingOverride& dangling : table_.dangling) {
            if (dangling.copy != copy_ - table_.first_own) continue;
            return refuse("dangling-override", "this copy has overrides whose target is gone");
        }
        for (std::uint32_t entry = 0; entry < table_.size(); ++entry) {
            if ((entry == copy_ || is_inside(entry)) && table_.entries[entry].is_placeholder) {
                return refuse("missing-mold", "a mold that this copy needs is missing");
            }
        }
        return {};
    }

    // Which pieces become the level's, which stay inside inner copies, and which go for good.
    void sort_pieces() {
        position_ = copy_ - table_.first_own + 1;
        is_dropped_.resize(table_.size());
        for (const std::uint32_t entry : table_.subtree(copy_)) {
            if (entry == copy_) continue;
            const TableEntry& piece = table_.entries[entry];
            const bool is_freed = piece.owner == copy_;
            is_dropped_[entry] = is_dropped_[piece.parent] || (is_freed && piece.is_removed);
            if (is_dropped_[entry]) continue;
            if (is_freed) {
                freed_.push_back(entry);
            } else if (is_inside(entry)) {
                std::uint32_t inner = piece.owner;
                while (table_.entries[inner].owner != copy_) inner = table_.entries[inner].owner;
                inside_[inner].push_back(entry);
            } else if (table_.is_own(entry)) {
                // Inherited children came first, so in the file they now must too.
                position_ = std::min(position_, entry - table_.first_own);
            }
        }
    }

    [[nodiscard]] Address unpacked(Address address) const {
        if (address.size() < 2 || address[0] != table_.entries[copy_].id) return address;
        address[1] = combine(address[0], address[1]);
        address.erase(address.begin());
        return address;
    }

    void rewrite_level_addresses() {
        const auto rewrite = [&](const Value& written) {
            const Address address = parse_address(written.get_or("")).value_or(Address());
            const Address changed = unpacked(address);
            if (changed != address) operation_.editor.set(written, to_string(changed));
        };
        for (std::uint32_t entry = table_.first_own; entry < table_.size(); ++entry) {
            const Value piece = operation_.source.value(table_.text_of(entry).whole);
            if (is_dropped_[entry]) {
                operation_.editor.remove(piece);
            } else {
                rewrite(operation_.source.value(table_.text_of(entry).parent));
                for_each_ref(piece, rewrite);
            }
        }
    }

    // The level's layer, and those of the copy's mold and its bases. Deeper molds stay molds.
    // It fails the operation if a property would have another meaning in the level.
    [[nodiscard]] Combined combine_layers(std::uint32_t entry) {
        const TableEntry& piece = table_.entries[entry];
        std::vector<Layer> layers = layers_of(table_, entry);
        std::erase_if(layers, [&](const Layer& layer) { return layer.depth() + 1 < piece.depth; });
        std::reverse(layers.begin(), layers.end());
        Combined combined;
        for (const Layer& layer : layers) {
            const bool is_own = layer.table->is_own(layer.entry);
            if (is_own && !combined.definition) combined.definition = layer;
            for (const Field written : layer.holder().fields()) {
                if (is_carried_over(written, !is_own && piece.depth > 2))
                    combined.fields.set(written.name, layer, written.value);
            }
            for (const auto [written, value] : layer.props().fields()) {
                const std::string_view name = layer.current_name(written);
                const DeclaredProperty* declared =
                    Layer{&table_, entry}.declaration(operation_.project.key(name));
                if (!combined.props.has(name) || declared == nullptr || declared->keeps(value)) {
                    combined.props.set(name, layer, value);
                }
            }
        }
        for (const auto& [layer, value] : combined.props.all()) {
            if (!status_) break;
            const Key key = operation_.project.key(layer.current_name(value.field_name()));
            status_ = operation_.require_portable(entry, key, value, {&table_, entry});
        }
        return combined;
    }

    NewValue text_in(const TextWriter& out) {
        if (out.failed()) status_ = out_of_memory();
        return ron(out.view());
    }

    void write_value(TextWriter& out, std::uint32_t entry, const LayeredField& from) const {
        put_moved(out, from.value, [&](const Address& written) {
            return unpacked(absolute_address(table_, entry, from.layer, written));
        });
    }

    void write_fields(ItemsWriter& out, std::uint32_t entry, const LayeredFields& fields) {
        for (const LayeredField& from : fields.all()) {
            const std::string_view name =
                from.layer.source().document.text(from.value.field_span());
            write_value(out.add(name), entry, from);
        }
    }

    void write_props(TextWriter& out, std::uint32_t entry, const Combined& combined,
                     bool on_one_line) {
        ItemsWriter props(out, "()", on_one_line);
        write_fields(props, entry, combined.props);
        props.close();
    }

    void write_combined(ItemsWriter& out, std::uint32_t entry, const Combined& combined) {
        write_fields(out, entry, combined.fields);
        if (combined.props.all().empty()) return;
        write_props(out.add(field::props), entry, combined, out.is_on_one_line());
    }

    void write_piece(TextWriter& out, std::uint32_t entry) {
        const TableEntry& piece = table_.entries[entry];
        const Combined combined = combine_layers(entry);
        ItemsWriter fields(out, "()", false);
        fields.add(field::id).put(ron_address({&piece.id, 1}));
        fields.add(field::parent).put(ron_address(unpacked(table_.address_of(piece.parent))));
        const Layer& layer = *combined.definition;
        const PieceText& text = layer.table->text_of(layer.entry);
        const bool is_copy = text.mold != no_index;
        fields.add(is_copy ? field::mold : field::type)
            .put_moved(layer.source().value(is_copy ? text.mold : text.type));
        write_combined(fields, entry, combined);
        write_overrides(fields, inside_[entry]);
        fields.close();
    }

    void write_overrides(ItemsWriter& piece, const std::vector<std::uint32_t>& entries) {
        std::optional<ItemsWriter> overrides;
        for (const std::uint32_t entry : entries) {
            const Combined combined = combine_layers(entry);
            if (combined.fields.all().empty() && combined.props.all().empty()) continue;
            if (!overrides) overrides.emplace(piece.add(field::overrides), "{}", false);
            const Address address = table_.address_of(entry);
            ItemsWriter fields(overrides->add(ron_address(std::span(address).subspan(2))), "()",
                               true);
            write_combined(fields, entry, combined);
            fields.close();
        }
        if (overrides) overrides->close();
    }

    // In place, so that its comments stay.
    void rewrite_copy() {
        Editor& editor = operation_.editor;
        const Layer level{&table_, copy_};
        const Value piece = level.holder();
        const Combined combined = combine_layers(copy_);
        if (piece[field::type]) {
            erase_all_named(editor, piece, field::mold);
            editor.set(piece, field::type, table_.entries[copy_].prototype->type);
        } else {
            for (const auto [name, value] : piece.fields()) {
                if (name == field::mold && value.id() != piece[field::mold].id())
                    editor.remove(value);
            }
            editor.rename(piece[field::mold], field::type);
            editor.set(piece[field::mold], table_.entries[copy_].prototype->type);
        }
        const auto take_over = [&](const Value& container, const LayeredFields& fields) {
            for (const LayeredField& from : fields.all()) {
                if (from.layer.table == &table_) continue;
                TextWriter out;
                write_value(out, copy_, from);
                editor.set(container, from.value.field_name(), text_in(out));
            }
        };
        take_over(piece, combined.fields);
        if (is_struct(level.props())) {
            take_over(level.props(), combined.props);
        } else if (!combined.props.all().empty()) {
            TextWriter out;
            write_props(out, copy_, combined, false);
            editor.set(piece, field::props, text_in(out));
        }
        erase_all_named(editor, piece, field::overrides);
    }

    Operation& operation_;
    const Table& table_;
    std::uint32_t copy_;
    std::vector<std::uint32_t> freed_;                            // in tree order
    std::map<std::uint32_t, std::vector<std::uint32_t>> inside_;  // by inner copy
    std::vector<bool> is_dropped_;
    std::uint32_t position_ = 0;  // in the list of pieces
    Result<> status_;
};

}  // namespace
}  // namespace detail

Result<> SceneEditor::unpack(PieceId copy) {
    return detail::Operation::run(*this, copy,
                                  [](detail::Operation& operation, std::uint32_t entry) {
                                      return detail::Unpacker(operation, entry).run();
                                  });
}

}  // namespace rondo
