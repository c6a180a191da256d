// Decides, entry by entry, whose version the merged file gets.
#pragma once

#include "merge/clashes.h"
#include "merge/contents_writer.h"

namespace rondo::detail::merging {

// Writes the merge of the versions' roots.
void merge_roots(const VersionTexts& versions, const PieceTable& table, const Clashes& clashes,
                 MergedText& out);

}  // namespace rondo::detail::merging
