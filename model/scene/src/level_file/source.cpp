#include "level_file/source.h"

#include "hash_tables.h"
#include "level_file/refs.h"
#include "level_file/shape.h"
#include "rondo/detail/lone_cr.h"

namespace rondo::detail::inline scenes {
namespace {

class OutlineReader {
public:
    OutlineReader(Source& source, std::size_t limit)
        : source_(source), report_(FieldReader::lenient(source.document, limit)) {}

    void read() {
        for (const Span comment : source_.document.comments()) {
            const Span cr = find_lone_cr(source_.document.text(), comment);
            if (!cr.empty()) report_.warn("lone-cr", cr, lone_cr_message);
        }
        source_.is_usable = read_top() && find_root();
        source_.diagnostics = report_.finish();
    }

private:
    bool read_top() {
        const Value root = source_.document.root();
        if (!accept_level(report_, root)) return false;
        source_.has_patches = root[field::version].get_or(1) >= 2;
        report_.check_fields(root, source_.is_mold ? KnownNames(field::of_mold) : field::of_level);
        source_.is_mold ? read_mold_id(optional_field(root[field::id]))
                        : read_old_addresses(root[field::was]);
        const Value pieces = read_piece_list(report_, root);
        if (!pieces) return false;
        for (const Value piece : pieces) {
            if (!source_.pieces.make_room(1)) {
                report_.add(out_of_memory());
                return false;
            }
            read_piece(piece);
        }
        return true;
    }

    void read_old_addresses(const Value& field) {
        if (!field) return;
        const Value map = source_.has_patches ? report_.optional(field, Kind::map)
                                              : ignore_before_version_2(report_, field);
        source_.old_addresses = map.id();
        for (const auto [from, to] : map.entries()) {
            for (const Value& address : {from, to}) {
                if (!fold_address(address.get_or("")).id)
                    report_.reject(address, "expected an address, such as \"a3/b1\"");
            }
        }
    }

    void read_mold_id(const Value& value) {
        const std::optional<AssetId> id = parse_asset_id(value.get_or(""));
        source_.id = id.value_or(AssetId{});
        if (id || !value || value.get_or("?").empty()) return;
        report_.warn("bad-asset-id", value.span(),
                     "a mold's `id` is a string of 32 hex digits, not all zero");
    }

    void read_piece(const Value& piece) {
        if (!is_struct(piece)) return report_missing_id(report_, piece);
        PieceText text{.whole = piece.id()};
        for (const auto [name, value] : piece.fields()) {
            if (is_same_name(name, field::id)) {
                text.id = parse_piece_id(value.get_or("")).value_or(PieceId{});
            } else if (is_same_name(name, field::parent)) {
                const Value parent = optional_field(value);
                text.parent = parent.id();
                text.parent_id = fold_address(parent.get_or("")).id;
            } else if (is_same_name(name, field::type)) {
                text.type = report_.optional(value, Kind::string).id();
            } else if (is_same_name(name, field::name)) {
                text.name = report_.optional(value, Kind::string).id();
            } else if (is_same_name(name, field::props)) {
                text.props = report_.optional(value, Kind::structure).id();
            } else if (is_same_name(name, field::patch)) {
                text.patch = read_patch_field(report_, value, source_.has_patches).id();
            } else if (is_same_name(name, field::mold)) {
                text.mold = optional_field(value).id();
            } else if (is_same_name(name, field::overrides)) {
                text.overrides = report_.optional(value, Kind::map).id();
            } else {
                report_.unknown_field(value, field::of_piece);
            }
        }
        if (!text.id) report_missing_id(report_, piece);
        if (accept_type_or_mold(piece, text) && text.id) {
            static_cast<void>(source_.pieces.push_back(text));
        }
    }

    bool accept_type_or_mold(const Value& piece, PieceText& text) {
        const bool is_copy = text.mold != no_index;
        if (is_copy == (text.type != no_index)) {
            report_.fail("bad-piece", piece.span(), [&] {
                return is_copy ? "a piece has `type` or `mold`, never both"
                               : "a piece needs a `type`, which is a string, or a `mold`";
            });
            return false;
        }
        if (is_copy) return read_use(text);
        if (const Value overrides = source_.value(text.overrides); !overrides.empty()) {
            report_.warn("unknown-field", overrides.span(),
                         "`overrides` is ignored: only a copy of a mold has them");
        }
        return true;
    }

    bool read_use(PieceText& text) {
        const Value mold = source_.value(text.mold);
        if (const auto known = uses_.find(mold.text()); known != uses_.end()) {
            text.use = known->second;
            return true;
        }
        Result<AssetReference> reference = read_asset_reference(mold, &report_.locator());
        if (!reference) {
            report_.add(reference.error());
            return false;
        }
        text.use = static_cast<std::uint32_t>(source_.uses.size());
        source_.uses.push_back({*std::move(reference), text.mold});
        uses_.emplace(mold.text(), text.use);
        return true;
    }

    bool find_root() {
        if (!source_.is_mold) return true;
        const auto span_of = [&](std::uint32_t index) {
            return source_.value(source_.pieces[index].whole).span();
        };
        for (std::uint32_t i = 0; i < source_.pieces.size(); ++i) {
            if (source_.pieces[i].parent != no_index) continue;
            if (source_.root_piece == no_index) {
                source_.root_piece = i;
                source_.root = source_.pieces[i].id;
                continue;
            }
            Diagnostic* error =
                report_.fail("several-roots", span_of(i),
                             "a mold has exactly one root: give this piece a `parent`");
            report_.note(error, "the first root is here", span_of(source_.root_piece));
        }
        if (source_.root_piece == no_index && report_.ok()) {
            report_.fail("no-root", source_.document.root()[field::pieces].span(),
                         "a mold needs a root: one piece that has no `parent`");
        }
        return source_.root_piece != no_index;
    }

    Source& source_;
    FieldReader report_;
    HashMap<std::string_view, std::uint32_t> uses_;  // by the reference's text
};

}  // namespace

SharedSource make_source(Result<Document> document, SourceInfo info, const Allocator& allocator,
                         std::size_t max_diagnostics) {
    auto source = std::make_shared<Source>();
    static_cast<SourceInfo&>(*source) = std::move(info);
    source->pieces = Array<PieceText>(allocator);
    if (document) {
        source->document = *std::move(document);
        OutlineReader(*source, max_diagnostics).read();
    } else {
        source->diagnostics.push_back(document.error());
    }
    return source;
}

}  // namespace rondo::detail::inline scenes
