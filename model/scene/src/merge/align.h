// Pairs up the entries of a container's versions, and merges their orders.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "merge/roles.h"
#include "rondo/detail/matching.h"

namespace rondo::detail::merging {

inline constexpr std::uint32_t absent = Match::absent;

struct Alignment {
    std::vector<Match> matches;
    BySide<std::vector<std::uint32_t>> match_at;  // for each entry of a version
};

// Duplicates pair up from the last, which is the one that counts. So a match that `repeats` another
// is shadowed by it.
Alignment align(const BySide<std::vector<std::string>>& keys);

inline bool is_deleted(const Match& match) {
    return match.is_in(base) && !(match.is_in(ours) && match.is_in(theirs));
}

// Marks the fewest of `positions` that leave the others rising. Those that are `absent` are not.
std::vector<bool> find_moved(std::span<const std::uint32_t> positions);

// Every match that either side has: in our order, with what only they added or moved in its place.
// Duplicates keep their order among themselves, so the one that counted still does.
std::vector<std::uint32_t> merged_order(const Alignment& alignment);

}  // namespace rondo::detail::merging
