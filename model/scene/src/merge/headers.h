// The `#![...]` headers of a merged file, which decide how all of its values are read.
#pragma once

#include <string>

#include "merge/contents_writer.h"

namespace rondo::detail::merging {

// For each version, the text of all its headers.
BySide<std::string> header_texts(const VersionTexts& versions);

// Fails with `merge-needs-extension` if only one side changed the `#![enable(...)]` headers, and a
// value that the other side wrote could change its meaning under them.
Result<> require_same_meanings(const VersionTexts& versions, const PieceTable& table,
                               const Clashes& clashes);

// Fails in the same way if the merged text is no RON. One extension changes the syntax, even of a
// field that a later one of its name hides, which require_same_meanings() does not look at.
Result<> require_syntax(const VersionTexts& versions, const MergedText& merged);

}  // namespace rondo::detail::merging
