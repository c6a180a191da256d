// Merges by value: decides, entry by entry, whose version the merged file gets.
#pragma once

#include "compare/contents_writer.h"
#include "compare/line_merge.h"

namespace rondo::detail::merging {

// Writes the merge of the versions' roots. The entries in `disputed` are conflicts whatever they
// hold. Returns whether it had to guess which items of a list are the same.
bool merge_roots(const Policy& policy, Context root, const VersionTexts& versions,
                 const ValueIds& disputed, MergedText& out);

}  // namespace rondo::detail::merging
