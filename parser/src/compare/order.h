// Merges the orders of a container's versions.
#pragma once

#include <cstdint>
#include <vector>

#include "compare/align.h"

namespace rondo::detail::merging {

// Every match that either side has: in our order, with what only they added or moved in its place.
// Duplicates keep their order among themselves, so the one that counted still does. The matches
// from `item_count` on are comments.
std::vector<std::uint32_t> merged_order(const Alignment& alignment, std::size_t item_count);

// Whether each two items that a side has made trade places have done so in `order` too, and no
// item was moved to two places.
bool has_all_moves(const Alignment& alignment, std::size_t item_count,
                   const std::vector<std::uint32_t>& order);

}  // namespace rondo::detail::merging
