// The steps of merge() that follow the search for clashes.
#pragma once

#include <string>

#include "merge/contents_writer.h"

namespace rondo::detail::merging {

// Writes the merge of the versions' roots.
void merge_roots(const VersionTexts& versions, const PieceTable& table, const Clashes& clashes,
                 MergedText& out);

// For each version, the text of all its `#![...]` headers.
BySide<std::string> header_texts(const VersionTexts& versions);

// Fails with `merge-needs-extension` if only one side changed the `#![enable(...)]` headers, and a
// value that the other side wrote could change its meaning under them.
Result<> require_same_meanings(const VersionTexts& versions, const PieceTable& table,
                               const Clashes& clashes);

// Fails in the same way if the merged text is no RON. One extension changes the syntax, even of a
// field that a later one of its name hides, which require_same_meanings() does not look at.
Result<> require_syntax(const VersionTexts& versions, const MergedText& merged);

}  // namespace rondo::detail::merging
