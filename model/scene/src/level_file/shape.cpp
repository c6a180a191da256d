#include "level_file/shape.h"

namespace rondo::detail::inline scenes {

Value read_piece_list(FieldReader& in, const Value& root) {
    const Value pieces = root[field::pieces];
    if (pieces.kind() == Kind::list) return pieces;
    in.fail(pieces ? "wrong-kind" : "missing-field", (pieces ? pieces : root).span(),
            "a level or mold needs a list named `pieces`");
    return {};
}

void report_missing_id(FieldReader& in, const Value& piece) {
    if (!is_struct(piece)) {
        in.fail("bad-piece", piece.span(), [&] {
            return "expected a piece such as `(id: \"a1\", type: \"group\")`, found " +
                   std::string(describe(piece.kind()));
        });
    } else if (const Value id = piece[field::id]) {
        in.fail("bad-piece-id", id.span(),
                "a piece's `id` is a string of 1 to 16 hex digits, not all zero");
    } else {
        in.fail("missing-field", piece.span(), "this piece has no `id`");
    }
}

Result<Value> require_piece_list(const Document& document) {
    FieldReader in = FieldReader::lenient(document);
    const Value root = document.root();
    if (const Value pieces = accept_level(in, root) ? read_piece_list(in, root) : Value())
        return pieces;
    const Diagnostic& error = in.error();
    return Diagnostic{error.code.ends_with("-version") ? error.code : "not-a-level", error.message,
                      error.place};
}

Result<PieceId> require_piece_id(const Document& document, const Value& piece) {
    if (const PieceId id = written_id(piece)) return id;
    FieldReader in = FieldReader::lenient(document);
    report_missing_id(in, piece);
    return Diagnostic{"bad-piece-id", in.error().message, in.error().place};
}

Value ignore_before_version_2(FieldReader& in, const Value& field) {
    in.warn("unknown-field", field.field_span(),
            in_backticks(field.field_name()) + " is ignored: it needs `version: 2`");
    return {};
}

Value read_patch_field(FieldReader& in, const Value& patch, bool has_patches) {
    return has_patches ? in.optional(patch, Kind::structure) : ignore_before_version_2(in, patch);
}

OverrideText read_override(FieldReader& in, const Value& fields, bool has_patches) {
    OverrideText text;
    for (const auto [name, value] : fields.fields()) {
        if (name == field::name) {
            text.name = in.optional(value, Kind::string);
        } else if (name == field::removed) {
            text.removed = in.optional(value, Kind::boolean);
        } else if (name == field::props) {
            text.props = in.optional(value, Kind::structure);
        } else if (name == field::patch) {
            text.patch = read_patch_field(in, value, has_patches);
        } else if (name == field::type || name == field::parent || name == field::mold) {
            in.warn("unknown-field", value.field_span(),
                    "an inherited piece's " + in_backticks(name) + " cannot be overridden");
        } else {
            in.unknown_field(value, field::of_override);
        }
    }
    return text;
}

}  // namespace rondo::detail::inline scenes
