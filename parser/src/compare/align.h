// Says which items of a container's versions are the same item.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/fingerprints.h"
#include "compare/shape.h"

namespace rondo::detail::merging {

struct Alignment {
    std::vector<Match> matches;
    BySide<std::vector<std::uint32_t>> match_at;  // for each item of a version

    // Fills `match_at` from `matches`.
    void index_matches(const BySide<std::size_t>& sizes);
};

inline bool is_deleted(const Match& match) {
    return match.is_in(base) && !(match.is_in(ours) && match.is_in(theirs));
}

// Duplicates pair up from the last, which is the one that counts. So a match that `repeats` another
// is shadowed by it.
Alignment align(const BySide<std::vector<std::string>>& keys);

// By what leaves no doubt: the policy's keys, names, a map's keys, the positions in a tuple, or an
// `id`, `key` or `name` that tells all items of a list apart. Nothing for any other list.
std::optional<Alignment> align_by_keys(const Policy& policy, Context context, Shape shape,
                                       const Items& items);

// Items match by being equal, then by an identifying field or a rare value, then by position.
Alignment align_list(const Items& items, BySide<Fingerprints>& prints);

// Whether align_items() has to guess.
inline bool is_plain_list(const Policy& policy, Context context, Shape shape) {
    return shape == Shape::list && !policy.has_keys(context);
}

// For any shape but Shape::whole.
Alignment align_items(const Policy& policy, Context context, Shape shape, const Items& items,
                      BySide<Fingerprints>& prints);

}  // namespace rondo::detail::merging
