// The parts of levels and molds. Loading, merging and comparing all check them here.
#pragma once

#include "level_file/fields.h"

namespace rondo::detail::inline scenes {

// Whether `root` is a struct of a version that this release reads. If not, that is an error.
inline bool accept_level(FieldReader& in, const Value& root) {
    return in.accept_version(root, level_format_version);
}
// The list of pieces. Missing, after an error, if there is none.
Value read_piece_list(FieldReader& in, const Value& root);
// Reports why written_id() finds no ID in `piece`.
void report_missing_id(FieldReader& in, const Value& piece);

// accept_level() and read_piece_list() for merge() and diff(), which call every wrong shape
// `not-a-level`.
Result<Value> require_piece_list(const Document& document);
// written_id() for merge() and diff(), which call every piece without one `bad-piece-id`.
Result<PieceId> require_piece_id(const Document& document, const Value& piece);

// What one override says. A field that it lacks, or that is of the wrong kind, is missing.
struct OverrideText {
    Value name;
    Value removed;
    Value props;
};

// Warns of each field that is ignored.
OverrideText read_override(FieldReader& in, const Value& fields);

}  // namespace rondo::detail::inline scenes
