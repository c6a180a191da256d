// The `#![...]` headers of a merged file, which decide how all of its values are read.
#pragma once

#include <string>

#include "merge/clashes.h"

namespace rondo::detail::merging {

// For each version, the text of all its headers.
BySide<std::string> header_texts(const BySide<const Document*>& documents);

// Fails with `merge-needs-extension` if only one side changed the `#![enable(...)]` headers, and a
// value that the other side wrote could change its meaning under them.
Result<> require_same_meanings(const BySide<const Document*>& documents, const PieceTable& table,
                               const Clashes& clashes);

}  // namespace rondo::detail::merging
