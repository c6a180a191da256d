// Which of a file's own pieces an excerpt must have, beside those that an edit names.
#pragma once

#include <span>
#include <vector>

#include "editor/split_text.h"
#include "runtime/file_tree.h"

namespace rondo::detail::inline scenes {

// No excerpt of a mold is sound without its root, and the pieces that replace those of its base.
void append_root(const World& world, const SplitText& text, std::vector<PieceId>& pieces);

// Appends the own pieces that lie below those with these IDs, and to `ids` all that lie below.
void append_below(const World& world, const SplitText& text, std::vector<PieceId>& ids,
                  std::vector<PieceId>& pieces);

// Appends the own pieces that change with those that have these IDs, when the tree becomes `after`:
// those whose parent comes or goes, and those that are removed or restored with it.
void append_affected(const World& world, const SplitText& text, const FileTree& after,
                     std::span<const PieceId> ids, std::vector<PieceId>& pieces);

}  // namespace rondo::detail::inline scenes
