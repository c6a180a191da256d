// Turns a subtree of a level into a mold, and leaves a copy in its place. The copy has the root's
// ID, so the piece `c` becomes `root/c`, and the level's `was` says so for players' saves.
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <map>
#include <set>

#include "editor/items_writer.h"
#include "editor/part_text.h"
#include "editor/piece_writer.h"
#include "level_file/refs.h"

namespace rondo {
namespace detail {
namespace {

// A property with a Ref that points out of the mold.
struct Outward {
    Key key;
    bool is_whole;  // else only its patches stay in the level
};

class MoldMaker {
public:
    MoldMaker(Operation& operation, std::uint32_t root)
        : operation_(operation),
          table_(operation.table),
          source_(operation.source),
          root_(root),
          root_id_(table_.entries[root].id),
          entries_(table_.subtree(root)),
          is_inside_(table_.size()) {
        for (const std::uint32_t entry : entries_) is_inside_[entry] = true;
    }

    Result<> run(std::string_view mold_path) {
        if (source_.is_mold)
            return operation_.refusal(root_, "not-a-level", "only a level's pieces become a mold");
        if (Result<> own = operation_.require_own(root_, "made a mold"); !own) return own;
        const Result<std::string> path = path_for_new_file(operation_.project, mold_path, true);
        if (!path) return path.error();
        if (operation_.state.drafts.contains(*path))
            return file_error(FileError::exists, operation_.project.full_path(*path));
        for (const std::uint32_t entry : entries_) {
            find_outward_properties(entry);
            if (!table_.is_own(entry) ||
                table_.find(combine(root_id_, table_.entries[entry].id)) == no_index)
                continue;
            return operation_.refusal(
                entry, "duplicate-id",
                "the mold that the root is a copy of has a piece with this ID too");
        }
        const Result<SharedSource> mold = write_mold(*path);
        if (!mold) return mold.error();
        const Result<> done = rewrite_level(**mold);
        return done ? operation_.commit(mold->get()) : done;
    }

private:
    [[nodiscard]] bool is_inside(const Address& address) const {
        const std::uint32_t entry = address.empty() ? no_index : table_.find(resolved_id(address));
        return entry != no_index && is_inside_[entry];
    }

    [[nodiscard]] Address in_mold(const Address& written) const {
        Address address = operation_.full_address(written);
        if (address.size() > 1 && address.front() == root_id_) address.erase(address.begin());
        return address;
    }

    [[nodiscard]] Address in_level(const Address& written) const {
        Address address = operation_.full_address(written);
        if (address.empty() || address.front() == root_id_ || !is_inside({address.front()}))
            return written;
        address.insert(address.begin(), root_id_);
        return address;
    }

    // A mold cannot point out of itself, so such a property becomes an override of the copy.
    void find_outward_properties(std::uint32_t entry) {
        const Layer layer{&table_, entry};
        const auto note = [&](const KeyInfo& property, const Value& value, bool is_whole) {
            for_each_ref(value, [&](const Value& address) {
                const std::optional<Address> target = parse_address(address.get_or(""));
                if (target && !is_inside(*target))
                    outward_[entry].emplace(property, Outward{property.key(), is_whole});
            });
        };
        for (const auto [name, value] : layer.props().fields())
            note(info_of(operation_.project.key(layer.current_name(name))), value, true);
        for (const KeyedPatchEntry& each : layer.patch_entries(operation_.project))
            note(*each.key->property(), each.value, false);
    }

    Result<SharedSource> write_mold(const std::string& path) {
        Editor pieces(source_.document);
        for (std::uint32_t entry = table_.first_own; entry < table_.size(); ++entry) {
            for (const Value& written : is_inside_[entry]
                                            ? addresses_in(source_, table_.text_of(entry))
                                            : std::vector<Value>()) {
                const Address address = parse_address(written.get_or("")).value_or(Address());
                if (is_inside(address) && in_mold(address) != address)
                    pieces.set(written, to_string(in_mold(address)));
            }
        }
        for (const auto& [entry, properties] : outward_) {
            std::vector<Key> whole;
            std::vector<Key> patched;
            for (const auto& [name, property] : properties)
                (property.is_whole ? whole : patched).push_back(property.key);
            erase_properties(pieces, operation_.project, {&table_, entry}, whole, patched);
        }
        erase_all_named(pieces, source_.value(table_.text_of(root_).whole), field::parent);
        Result<Buffer> edited = pieces.save();
        const Result<Document> level = edited ? parse(*std::move(edited)) : edited.error();
        if (!level) return level.error();

        const std::string line_end =
            source_.document.text().find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
        const Result<Document> empty = parse(absl::StrReplaceAll(
            enable_headers(source_) + "(\n    version: " + (source_.has_patches ? "2" : "1") +
                ",\n    id: \"" + to_string(new_mold_id(operation_.state.ids, path)) +
                "\",\n    pieces: [\n    ],\n)\n",
            {{"\n", line_end}}));
        if (!empty) return empty.error();
        Editor mold(*empty);
        auto edited_piece = level->root()[field::pieces].begin();
        for (const Value piece : operation_.piece_list()) {
            if (is_inside({fold_address(piece[field::id].get_or("")).id}))
                mold.insert_copy(empty->root()[field::pieces], Editor::at_end, *edited_piece);
            ++edited_piece;
        }
        const Result<Buffer> text = mold.save();
        if (!text) return text.error();
        Source unwritten;
        static_cast<SourceInfo&>(unwritten) = {path, true};
        return operation_.state.source_from(text->view(), unwritten);
    }

    Result<> rewrite_level(const Source& mold) {
        Editor& editor = operation_.editor;
        rewrite_addresses(
            editor, source_, [&](const PieceText& piece) { return !is_inside({piece.id}); },
            [&](const Address& address) { return in_level(address); });
        std::vector<std::pair<std::string, std::string>> moved;
        for (const std::uint32_t entry : entries_) {
            if (entry == root_ || !table_.is_own(entry)) continue;
            const Value piece = source_.value(table_.text_of(entry).whole);
            editor.remove(piece);
            moved.emplace_back(to_string(table_.entries[entry].id),
                               to_string(in_level({table_.entries[entry].id})));
        }
        TextWriter copy;
        write_copy(copy, mold);
        if (copy.failed()) return out_of_memory();
        editor.set(source_.value(table_.text_of(root_).whole), ron(copy.view()));
        if (moved.empty()) return {};

        if (const Value known = source_.was()) {
            for (const auto& [from, to] : moved) editor.set(known, from, to);
            return {};
        }
        Writer out;
        out.begin_map();
        for (const auto& [from, to] : moved) out.value(from).value(to);
        Result<std::string> map = finished_text(out.end());
        if (!map) return map.error();
        map->pop_back();
        editor.set(source_.document.root(), field::was, ron(*map));
        allow_patches(editor, source_);
        return {};
    }

    void write_copy(TextWriter& out, const Source& mold) {
        ItemsWriter fields(out, "()", false);
        const PieceText& text = table_.text_of(root_);
        fields.add(field::id).put(source_.value(text.whole)[field::id].text());
        if (const Value parent = source_.value(text.parent))
            fields.add(field::parent).put(parent.text());
        fields.add(field::mold).put(reference_to(mold));
        if (outward_.contains(root_)) write_outward(fields, root_);
        std::optional<ItemsWriter> overrides;
        for (const auto& [entry, properties] : outward_) {
            if (entry == root_) continue;
            if (!overrides) overrides.emplace(fields.add(field::overrides), "{}", false);
            ItemsWriter one(overrides->add(ron_address(in_mold(table_.address_of(entry)))), "()",
                            true);
            write_outward(one, entry);
            one.close();
        }
        if (overrides) overrides->close();
        fields.close();
    }

    void write_outward(ItemsWriter& holder, std::uint32_t entry) {
        const Layer layer{&table_, entry};
        const std::map<std::string_view, Outward>& outward = outward_[entry];
        PieceWriter writer(operation_, [&](const Address& address) { return in_level(address); });
        std::optional<ItemsWriter> props;
        for (const auto& [name, property] : outward) {
            const Cell cell = property.is_whole ? cell_at(layer, info_of(property.key)) : Cell();
            if (cell.form == Cell::Form::missing) continue;
            if (!props) props.emplace(holder.add(field::props), "()", true);
            writer.write_value(props->add(*spelt_field(name)), entry, {cell});
        }
        if (props) props->close();
        Combined patches;
        for (const KeyedPatchEntry& each : layer.patch_entries(operation_.project)) {
            const auto found = outward.find(*each.key->property());
            if (found == outward.end() || found->second.is_whole) continue;
            patches.patch.push_back({{make_cell(source_, each.value, layer.depth())}, each});
        }
        if (!patches.patch.empty())
            writer.write_patch(holder.add(field::patch), entry, patches, true);
    }

    Operation& operation_;
    const Table& table_;
    const Source& source_;
    std::uint32_t root_;
    PieceId root_id_;
    std::vector<std::uint32_t> entries_;
    std::vector<bool> is_inside_;
    std::map<std::uint32_t, std::map<std::string_view, Outward>> outward_;  // by entry, and by name
};

}  // namespace
}  // namespace detail

Result<> SceneEditor::make_mold(const Piece& root, std::string_view mold_path) {
    const Result<PieceId> id = id_of(root);
    if (!id) return id.error();
    return detail::Operation::run(*this, "make mold", detail::Reach::ways_in, *id,
                                  [&](detail::Operation& operation, std::uint32_t entry) {
                                      return detail::MoldMaker(operation, entry).run(mold_path);
                                  });
}

Result<PieceId> SceneEditor::make_mold(std::span<const Piece> pieces, std::string_view root_type,
                                       std::string_view mold_path) RONDO_TRY {
    const Result<std::vector<PieceId>> ids = ids_of(pieces);
    if (!ids) return ids.error();
    if (pieces.empty()) return Diagnostic{"missing-piece", "a mold needs at least one piece"};
    // A piece below another of them comes along with that one.
    const std::set<PieceId> chosen(ids->begin(), ids->end());
    std::vector<Piece> tops;
    for (const Piece& piece : pieces) {
        Piece above = piece.parent();
        while (above && !chosen.contains(above.id())) above = above.parent();
        if (!above) tops.push_back(piece);
    }
    Result<PieceId> root = PieceId();
    const Result<> done = group("make mold", [&]() -> Result<> {
        root = add(tops.front().parent().id(), root_type);
        if (!root) return root.error();
        Result<> step = reorder(scene_.find(*root), tops.front());
        for (const Piece& piece : tops) {
            if (step) step = reparent(piece.id(), *root);
        }
        return step ? make_mold(scene_.find(*root), mold_path) : step;
    });
    return done ? root : done.error();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
