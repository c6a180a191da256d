// Unpacking a copy. The piece `a/b` becomes the level's own, under the ID that it already had, so
// every address `a/b/...` is rewritten to start with that ID.

#include <algorithm>
#include <map>

#include "editor/piece_writer.h"

namespace rondo {
namespace detail {
namespace {

class Unpacker {
public:
    Unpacker(Operation& operation, std::uint32_t copy)
        : operation_(operation),
          table_(operation.table),
          copy_(copy),
          writer_(operation, [this](Address address) { return unpacked(std::move(address)); }) {}

    Result<> run() {
        if (Result<> allowed = check(); !allowed) return allowed;
        sort_pieces();
        rewrite_level_addresses();
        rewrite_copy();
        const Value list = operation_.piece_list();
        for (const std::uint32_t entry : freed_) {
            TextWriter out;
            writer_.write_piece(out, entry, inside_[entry]);
            operation_.editor.insert(list, position_, text_in(out));
        }
        if (writer_.needs_patches) allow_patches(operation_.editor, operation_.source);
        return writer_.status ? operation_.commit() : writer_.status;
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
        std::uint32_t first = copy_;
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
                first = std::min(first, entry);
            }
        }
        position_ = operation_.position_of(first) + (first == copy_ ? 1 : 0);
    }

    [[nodiscard]] Address unpacked(Address address) const {
        if (address.size() < 2 || address[0] != table_.entries[copy_].id) return address;
        address[1] = combine(address[0], address[1]);
        address.erase(address.begin());
        return address;
    }

    void rewrite_level_addresses() {
        const Source& source = operation_.source;
        const auto stays = [&](const PieceText& piece) {
            return !is_dropped_[table_.find(piece.id)];
        };
        rewrite_addresses(operation_.editor, source, stays,
                          [&](const Address& address) { return unpacked(address); });
        for (const PieceText& piece : source.pieces) {
            if (!stays(piece)) operation_.editor.remove(source.value(piece.whole));
        }
    }

    NewValue text_in(const TextWriter& out) {
        if (out.failed()) writer_.status = out_of_memory();
        return ron(out.view());
    }

    // In place, so that its comments stay.
    void rewrite_copy() {
        Editor& editor = operation_.editor;
        const Layer level{&table_, copy_};
        const Value piece = level.holder();
        const Combined combined = writer_.combine_layers(copy_, 0);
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
                writer_.write_value(out, copy_, from);
                editor.set(container, value_of(from.cell).field_name(), text_in(out));
            }
        };
        take_over(piece, combined.fields);
        if (is_struct(level.props())) {
            take_over(level.props(), combined.props);
        } else if (!combined.props.all().empty()) {
            TextWriter out;
            writer_.write_props(out, copy_, combined, false);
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
            writer_.write_patch(out, copy_, combined, false);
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
    std::size_t position_ = 0;  // in the list of pieces
    PieceWriter writer_;
};

}  // namespace
}  // namespace detail

Result<> SceneEditor::unpack(PieceId copy) {
    return detail::Operation::run(*this, "unpack", detail::Reach::ways_in, copy,
                                  [](detail::Operation& operation, std::uint32_t entry) {
                                      return detail::Unpacker(operation, entry).run();
                                  });
}

}  // namespace rondo
