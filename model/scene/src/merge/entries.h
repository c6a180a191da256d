#pragma once

#include "merge/clashes.h"
#include "merge/row_writer.h"

namespace rondo::detail::merging {

// Writes the merge of the documents' roots.
void merge_roots(const BySide<const Document*>& documents, const PieceTable& table,
                 const Clashes& clashes, MergedText& out);

}  // namespace rondo::detail::merging
