// The `#![enable(...)]` headers of a merged level, which decide how all of its values are read.
#pragma once

#include "merge/clashes.h"

namespace rondo::detail::merging {

// Fails with `merge-needs-extension` if only one side changed the headers, and a value that the
// other side wrote could change its meaning under them.
Result<> require_same_meanings(const BySide<const Document*>& documents, const PieceTable& table,
                               const Clashes& clashes);

}  // namespace rondo::detail::merging
