// Unpacking a copy. The piece `a/b` becomes the level's own, under the ID that it already had, so
// every address `a/b/...` is rewritten to start with that ID.
#include <algorithm>

#include "editor/editing.h"
#include "editor/piece_text.h"
#include "level_file/refs.h"
#include "rondo/detail/field_reader.h"
#include "rondo/writer.h"

namespace rondo {
namespace detail {
namespace {

struct LayeredField {
    Layer layer;
    Value value;
};

// What the layers that are being unpacked say about one piece, the strongest winning.
struct Combined {
    std::vector<LayeredField> fields;  // `name`, `removed` and unknown ones
    std::vector<LayeredField> props;
    std::optional<Layer> definition;  // the weakest of those layers that has the piece itself
};

LayeredField* find_field(std::vector<LayeredField>& fields, std::string_view name) {
    const auto found = std::find_if(fields.begin(), fields.end(), [&](const LayeredField& field) {
        return field.value.field_name() == name;
    });
    return found != fields.end() ? &*found : nullptr;
}

bool is_carried_over(const Field& field, bool is_override) {
    const Kind kind = optional_field(field.value).kind();
    if (field.name == "name") return kind == Kind::string;
    if (field.name == "removed") return is_override && kind == Kind::boolean;
    constexpr std::string_view rewritten[] = {"id", "parent", "type", "mold", "props", "overrides"};
    return std::find(std::begin(rewritten), std::end(rewritten), field.name) == std::end(rewritten);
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
            Writer out;
            write_piece(out, entry);
            const Result<std::string_view> text = out.text();
            if (!text) return text.error();
            operation_.editor.insert(list, position_, ron(text->substr(0, text->size() - 1)));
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
    [[nodiscard]] Combined combine_layers(std::uint32_t entry) const {
        const TableEntry& piece = table_.entries[entry];
        std::vector<Layer> layers = layers_of(table_, entry);
        std::erase_if(layers, [&](const Layer& layer) { return layer.depth() + 1 < piece.depth; });
        std::reverse(layers.begin(), layers.end());
        Combined combined;
        for (const Layer& layer : layers) {
            const bool is_own = layer.table->is_own(layer.entry);
            if (is_own && !combined.definition) combined.definition = layer;
            for (const Field field : layer.holder().fields()) {
                if (!is_carried_over(field, !is_own)) continue;
                LayeredField* weaker = find_field(combined.fields, field.name);
                (weaker != nullptr ? *weaker : combined.fields.emplace_back()) = {layer,
                                                                                  field.value};
            }
            for (const auto [name, value] : layer.props().fields()) {
                const Slot& slot = slot_of(*piece.prototype, operation_.project.key(name));
                const DeclaredProperty* declared = declaration_of(*piece.prototype, slot);
                if (LayeredField* weaker = find_field(combined.props, name); weaker == nullptr) {
                    combined.props.push_back({layer, value});
                } else if (declared == nullptr || declared->takes(value)) {
                    *weaker = {layer, value};
                }
            }
        }
        return combined;
    }

    std::string level_text(std::uint32_t entry, const LayeredField& field) {
        Result<std::string> text = moved_text(field.value, [&](const Address& written) {
            return unpacked(absolute_address(table_, entry, field.layer, written));
        });
        if (!text) status_ = text.error();
        return *std::move(text);
    }

    void write_fields(Writer& out, std::uint32_t entry, const std::vector<LayeredField>& fields) {
        for (const LayeredField& field : fields) {
            out.field(field.value.field_name(), parse(level_text(entry, field))->root());
        }
    }

    void write_combined(Writer& out, std::uint32_t entry, const Combined& combined) {
        write_fields(out, entry, combined.fields);
        if (combined.props.empty()) return;
        write_fields(out.field("props").begin_struct(), entry, combined.props);
        out.end();
    }

    void write_piece(Writer& out, std::uint32_t entry) {
        const TableEntry& piece = table_.entries[entry];
        Combined combined = combine_layers(entry);
        std::erase_if(combined.fields, [](const LayeredField& field) {
            return field.value.field_name() == "removed";
        });
        out.begin_struct().field("id", to_string(piece.id));
        out.field("parent", to_string(unpacked(table_.address_of(piece.parent))));
        const Layer& layer = *combined.definition;
        if (const Value mold = layer.source().value(layer.table->text_of(layer.entry).mold)) {
            out.field("mold").value(mold, Layout::one_line);
        } else {
            out.field("type", piece.prototype->type);
        }
        write_combined(out, entry, combined);
        write_overrides(out, inside_[entry]);
        out.end();
    }

    void write_overrides(Writer& out, const std::vector<std::uint32_t>& entries) {
        bool has_begun = false;
        for (const std::uint32_t entry : entries) {
            const Combined combined = combine_layers(entry);
            if (combined.fields.empty() && combined.props.empty()) continue;
            if (!std::exchange(has_begun, true)) out.field("overrides").begin_map();
            const Address address = table_.address_of(entry);
            out.value(to_string(std::span(address).subspan(2))).begin_struct(Layout::one_line);
            write_combined(out, entry, combined);
            out.end();
        }
        if (has_begun) out.end();
    }

    // In place, so that its comments stay.
    void rewrite_copy() {
        Editor& editor = operation_.editor;
        const Layer level{&table_, copy_};
        const Value piece = level.holder();
        const Combined combined = combine_layers(copy_);
        if (piece["type"]) {
            erase_all_named(editor, piece, "mold");
            editor.set(piece, "type", table_.entries[copy_].prototype->type);
        } else {
            for (const auto [name, value] : piece.fields()) {
                if (name == "mold" && value.id() != piece["mold"].id()) editor.remove(value);
            }
            editor.rename(piece["mold"], "type");
            editor.set(piece["mold"], table_.entries[copy_].prototype->type);
        }
        const auto take_over = [&](const Value& container,
                                   const std::vector<LayeredField>& fields) {
            for (const LayeredField& field : fields) {
                if (field.layer.table == &table_) continue;
                editor.set(container, field.value.field_name(), ron(level_text(copy_, field)));
            }
        };
        take_over(piece, combined.fields);
        if (is_struct(level.props())) {
            take_over(level.props(), combined.props);
        } else if (!combined.props.empty()) {
            Writer out;
            write_fields(out.begin_struct(), copy_, combined.props);
            const std::string_view text = *out.end().text();
            editor.set(piece, "props", ron(text.substr(0, text.size() - 1)));
        }
        erase_all_named(editor, piece, "overrides");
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
