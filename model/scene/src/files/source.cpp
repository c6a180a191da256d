#include "files/source.h"

#include <absl/container/flat_hash_map.h>

#include "files/refs.h"
#include "project/project_state.h"
#include "rondo/detail/field_reader.h"
#include "rondo/writer.h"

namespace rondo::detail::inline scenes {
namespace {

class OutlineReader {
public:
    OutlineReader(Source& source, std::size_t limit)
        : source_(source), report_(FieldReader::lenient(source.document, limit)) {}

    void read() {
        source_.is_usable =
            report_.accept_version(source_.document.root()) && read_top() && find_root();
        source_.diagnostics = report_.finish();
    }

private:
    bool read_top() {
        const Value root = source_.document.root();
        Value pieces;
        for (const auto [name, value] : root.fields()) {
            if (name == "pieces") {
                pieces = value;
            } else if (name == "id" && source_.is_mold) {
                read_mold_id(optional_field(value));
            } else if (name != "version") {
                report_.unknown_field(value, {"version", "pieces"});
            }
        }
        if (pieces.kind() != Kind::list) {
            report_.fail(pieces ? "wrong-kind" : "missing-field", (pieces ? pieces : root).span(),
                         [] { return "a level or mold needs a list named `pieces`"; });
            return false;
        }
        for (const Value piece : pieces) {
            if (!source_.pieces.make_room(1)) {
                report_.add(out_of_memory());
                return false;
            }
            read_piece(piece);
        }
        return true;
    }

    void read_mold_id(const Value& value) {
        const std::optional<AssetId> id = parse_asset_id(value.get_or(""));
        source_.id = id.value_or(AssetId{});
        if (id || !value || value.get_or("?").empty()) return;
        report_.warn("bad-asset-id", value.span(),
                     [] { return "a mold's `id` is a string of 32 hex digits, not all zero"; });
    }

    // No value if the field is `None` or of another kind.
    std::uint32_t usable(const Value& field, Kind kind, std::string_view name) {
        if (field.kind() == kind) return field.id();
        const Value value = optional_field(field);
        return report_.expect(value, kind, name) ? value.id() : no_index;
    }

    void read_piece(const Value& piece) {
        if (!is_struct(piece)) {
            report_.fail("bad-piece", piece.span(), [&] {
                return "expected a piece such as `(id: \"a1\", type: \"group\")`, found " +
                       std::string(describe(piece.kind()));
            });
            return;
        }
        PieceText text{.whole = piece.id()};
        for (const auto [name, value] : piece.fields()) {
            if (name == "id") {
                text.id = parse_piece_id(value.get_or("")).value_or(PieceId{});
            } else if (name == "parent") {
                const Value parent = optional_field(value);
                text.parent = parent.id();
                text.parent_id = fold_address(parent.get_or("")).id;
            } else if (name == "type") {
                text.type = usable(value, Kind::string, name);
            } else if (name == "name") {
                text.name = usable(value, Kind::string, name);
            } else if (name == "props") {
                text.props = usable(value, Kind::structure, name);
            } else if (name == "mold") {
                text.mold = optional_field(value).id();
            } else if (name == "overrides") {
                text.overrides = usable(value, Kind::map, name);
            } else {
                report_.unknown_field(
                    value, {"id", "parent", "type", "name", "props", "mold", "overrides"});
            }
        }
        const bool has_id = accept_id(piece, text);
        if (accept_type_or_mold(piece, text) && has_id) {
            static_cast<void>(source_.pieces.push_back(text));
        }
    }

    bool accept_id(const Value& piece, const PieceText& text) {
        if (text.id) return true;
        if (const Value id = piece["id"]) {
            report_.fail("bad-piece-id", id.span(), [] {
                return "a piece's `id` is a string of 1 to 16 hex digits, not all zero";
            });
        } else {
            report_.fail("missing-field", piece.span(), [] { return "this piece has no `id`"; });
        }
        return false;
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
                         [] { return "`overrides` is ignored: only a copy of a mold has them"; });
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
            Diagnostic* error = report_.fail("several-roots", span_of(i), [] {
                return "a mold has exactly one root: give this piece a `parent`";
            });
            report_.note(error, "the first root is here", span_of(source_.root_piece));
        }
        if (source_.root_piece == no_index && report_.ok()) {
            report_.fail("no-root", source_.document.root()["pieces"].span(),
                         [] { return "a mold needs a root: one piece that has no `parent`"; });
        }
        return source_.root_piece != no_index;
    }

    Source& source_;
    FieldReader report_;
    absl::flat_hash_map<std::string_view, std::uint32_t> uses_;  // by the reference's text
};

}  // namespace

SharedSource make_source(const ProjectState& project, Result<Document> document, SourceInfo info) {
    auto source = std::make_shared<Source>();
    static_cast<SourceInfo&>(*source) = std::move(info);
    source->pieces = Array<PieceText>(project.allocator);
    if (document) {
        source->document = *std::move(document);
        OutlineReader(*source, project.max_diagnostics).read();
    } else {
        source->diagnostics.push_back(document.error());
    }
    return source;
}

SharedSource read_source(const ProjectState& project, std::string path, bool is_mold) {
    Encoding encoding = Encoding::utf8;
    Result<Document> document = load_document(*project.files, project.full_path(path),
                                              {.allocator = project.allocator}, &encoding);
    return make_source(project, std::move(document), {std::move(path), is_mold, encoding});
}

bool is_absent(const Source& source) noexcept {
    if (source.diagnostics.empty()) return false;
    const Diagnostic& error = source.diagnostics.front();
    return is_error(error, FileError::not_found) || is_error(error, FileError::not_a_file) ||
           is_error(error, FileError::not_a_folder) || is_error(error, FileError::bad_path);
}

Result<std::string> path_in_project(std::string_view path) {
    Writer out({.style = Style::compact});
    const Result<Document> written =
        parse(*out.begin_struct().field("id", "").field("path", path).end().text());
    const Result<AssetReference> reference = read_asset_reference(written->root());
    if (reference) return reference->path;
    return Diagnostic{
        "bad-asset-path",
        in_backticks(path) + " is not inside the project; paths start at the project's root"};
}

}  // namespace rondo::detail::inline scenes
