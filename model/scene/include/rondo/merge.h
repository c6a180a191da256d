// Merges two versions of a level or a mold that share an ancestor: by piece ID, and inside a piece
// as merge_ron() does. It goes by their content alone, and opens no project and no mold.
//
//     rondo::Result<rondo::Merged> merged = rondo::merge(base, ours, theirs);
//     if (merged && merged->conflicts.empty()) save(merged->text);
#pragma once

#include <initializer_list>

#include "rondo/compare.h"

namespace rondo {

// Whether these versions of one file are for merge() and diff(), and not for merge_ron() and
// diff_ron(). They are if all have a list of `pieces` with IDs, or if one that has a `version`
// starts such a list. Empty Documents do not count.
[[nodiscard]] RONDO_API bool are_levels(std::initializer_list<const Document*> versions) noexcept;

// `base` may be an empty Document, for a file that both sides added. It is an error if a document
// is not a struct with a list of `pieces`, has a newer `version`, or has a piece without an ID
// of its own.
RONDO_API Result<Merged> merge(const Document& base, const Document& ours, const Document& theirs);
// merge() with options.
RONDO_API Result<Merged> merge_levels(const Document& base, const Document& ours,
                                      const Document& theirs, const MergeOptions& options);

}  // namespace rondo
