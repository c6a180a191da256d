// Unpacking a copy. The piece `a/b` becomes the level's own, under the ID that it already had, so
// every address `a/b/...` is rewritten to start with that ID.

#include <algorithm>

#include "editor/combined_layers.h"
#include "editor/editing.h"
#include "editor/items_writer.h"
#include "editor/piece_text.h"
#include "hash_tables.h"
#include "level_file/fields.h"
#include "level_file/refs.h"

namespace rondo {
namespace detail {
namespace {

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
        if (status_ && needs_patches_)
            status_ = allow_patches(operation_.editor, operation_.source);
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
        Result<Combined> combined =
            combine_in_one(operation_.project, {&table_, entry}, layers, piece.depth > 2);
        if (status_ && !combined) status_ = combined.error();
        const auto require_portable = [&](const LayeredValue& from, Key key) {
            if (status_)
                status_ =
                    operation_.require_portable(entry, key, value_of(from.cell), {&table_, entry});
        };
        for (const LayeredValue& from : combined->props.all()) {
            require_portable(from, operation_.project.key(Layer{&table_, entry}.current_name(
                                       value_of(from.cell).field_name())));
        }
        for (const LayeredPatch& from : combined->patch)
            require_portable(from, from.entry.key->property()->key());
        needs_patches_ = needs_patches_ || !combined->patch.empty();
        return *std::move(combined);
    }

    NewValue text_in(const TextWriter& out) {
        if (out.failed()) status_ = out_of_memory();
        return ron(out.view());
    }

    void write_value(TextWriter& out, std::uint32_t entry, const LayeredValue& from) const {
        put_moved(out, value_of(from.cell), [&](const Address& written, const Value& string) {
            return unpacked(absolute_address(table_, entry, author_of(from.cell, string), written));
        });
    }

    void write_fields(ItemsWriter& out, std::uint32_t entry, const LayeredFields& fields) {
        for (const LayeredValue& from : fields.all()) {
            write_value(out.add(*spelt_field(value_of(from.cell).field_name())), entry, from);
        }
    }

    void write_patch(TextWriter& out, std::uint32_t entry, const Combined& combined,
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

    void write_props(TextWriter& out, std::uint32_t entry, const Combined& combined,
                     bool on_one_line) {
        ItemsWriter props(out, "()", on_one_line);
        write_fields(props, entry, combined.props);
        props.close();
    }

    void write_combined(ItemsWriter& out, std::uint32_t entry, const Combined& combined) {
        write_fields(out, entry, combined.fields);
        if (!combined.props.all().empty()) {
            write_props(out.add(field::props), entry, combined, out.is_on_one_line());
        }
        if (!combined.patch.empty())
            write_patch(out.add(field::patch), entry, combined, out.is_on_one_line());
    }

    void write_piece(TextWriter& out, std::uint32_t entry) {
        const TableEntry& piece = table_.entries[entry];
        const Combined combined = combine_layers(entry);
        if (!combined.definition) return;  // the operation has failed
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
            if (combined.fields.all().empty() && combined.props.all().empty() &&
                combined.patch.empty())
                continue;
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
            for (const LayeredValue& from : fields.all()) {
                if (is_the_levels(from)) continue;
                TextWriter out;
                write_value(out, copy_, from);
                editor.set(container, value_of(from.cell).field_name(), text_in(out));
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
        const bool is_patch_unchanged =
            combined.patch.size() == level.patch_entries(operation_.project).size() &&
            std::all_of(combined.patch.begin(), combined.patch.end(),
                        [&](const LayeredPatch& from) { return is_the_levels(from); });
        if (!is_patch_unchanged && combined.patch.empty()) {
            erase_all_named(editor, piece, field::patch);
        } else if (!is_patch_unchanged) {
            TextWriter out;
            write_patch(out, copy_, combined, false);
            editor.set(piece, field::patch, text_in(out));
        }
        erase_all_named(editor, piece, field::overrides);
    }

    [[nodiscard]] bool is_the_levels(const LayeredValue& from) const {
        return from.cell.second.origin == &operation_.source;
    }

    Operation& operation_;
    const Table& table_;
    std::uint32_t copy_;
    std::vector<std::uint32_t> freed_;                            // in tree order
    std::map<std::uint32_t, std::vector<std::uint32_t>> inside_;  // by inner copy
    std::vector<bool> is_dropped_;
    std::uint32_t position_ = 0;  // in the list of pieces
    bool needs_patches_ = false;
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
