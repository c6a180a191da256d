// Pairs up the entries of a container's versions, and merges their orders.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "merge/schema.h"

namespace rondo::detail::merging {

inline constexpr std::uint32_t absent = UINT32_MAX;

// One entry, as its index in each version.
struct Match {
    BySide<std::uint32_t> index{absent, absent, absent};
    std::uint32_t shadowed_by = absent;  // the match of its last duplicate, if that is another

    [[nodiscard]] bool is_in(Side side) const { return index[side] != absent; }
    [[nodiscard]] bool is_deleted() const { return is_in(base) && !(is_in(ours) && is_in(theirs)); }
};

struct Alignment {
    std::vector<Match> matches;
    BySide<std::vector<std::uint32_t>> match_at;  // for each entry of a version
};

// Duplicates pair up from the last, which is the one that counts.
Alignment align(const BySide<std::vector<std::string>>& keys);

// Marks the fewest of `positions` that leave the others rising. Those that are `absent` are not.
std::vector<bool> find_moved(std::span<const std::uint32_t> positions);

// Every match that either side has: in our order, with what only they added or moved in its place.
// Duplicates keep their order among themselves, so the one that counted still does.
std::vector<std::uint32_t> merged_order(const Alignment& alignment);

}  // namespace rondo::detail::merging
