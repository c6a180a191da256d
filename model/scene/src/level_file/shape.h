// The parts of levels and molds. Loading, merging and comparing all check them here.
#pragma once

#include "level_file/fields.h"
#include "rondo/detail/project_version.h"

namespace rondo::detail::inline scenes {

// Whether `root` is a struct of a version that this release reads. If not, that is an error.
inline bool accept_level(FieldReader& in, const Value& root) {
    return in.accept_version(root, project_format_version);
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
    Value patch;
};

// Warns of each field that is ignored. `has_patches` is for a file of version 2.
OverrideText read_override(FieldReader& in, const Value& fields, bool has_patches);
// Warns of a field that a file of version 1 cannot have, and gives a missing value.
Value ignore_before_version_2(FieldReader& in, const Value& field);
// The struct in a `patch` field. Missing, after a warning, if it is none or the file has version 1.
Value read_patch_field(FieldReader& in, const Value& patch, bool has_patches);

}  // namespace rondo::detail::inline scenes
