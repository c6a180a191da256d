#include "compare/order.h"

#include <algorithm>
#include <unordered_map>

namespace rondo::detail::merging {
namespace {

// For each match, whether `side` moved it. If a comment and an item trade places, the comment
// moved.
std::vector<bool> moved_by(const Alignment& alignment, std::size_t item_count, Side side) {
    const std::vector<std::uint32_t>& order = alignment.match_at[side];
    const auto old_position = [&](std::size_t i) {
        return alignment.matches[order[i]].index[base];
    };
    std::vector<std::uint32_t> positions(order.size(), absent);
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (order[i] < item_count) positions[i] = old_position(i);
    }
    const std::vector<bool> moved = find_moved(positions);
    const auto stayed = [&](std::size_t i) { return positions[i] != absent && !moved[i]; };
    std::vector<bool> by_match(alignment.matches.size());
    std::uint32_t lowest = 0;
    for (std::size_t i = 0, next_stayed = 0; i < order.size(); ++i) {
        while (next_stayed < order.size() && (next_stayed < i || !stayed(next_stayed)))
            ++next_stayed;
        const std::uint32_t position = old_position(i);
        if (position == absent) continue;
        const std::uint32_t highest = next_stayed < order.size() ? positions[next_stayed] : absent;
        const bool is_moved = moved[i] || position < lowest || position > highest;
        by_match[order[i]] = is_moved;
        if (!is_moved) lowest = position;
    }
    return by_match;
}

// How many pairs of `positions` fall. Each is below `limit`.
std::uint64_t count_inversions(const std::vector<std::uint32_t>& positions, std::size_t limit) {
    if (std::is_sorted(positions.begin(), positions.end())) return 0;
    std::vector<std::uint32_t> seen(limit + 1);  // a Fenwick tree, from the highest position down
    std::uint64_t count = 0;
    for (const std::uint32_t position : positions) {
        for (std::size_t at = limit - position - 1; at != 0; at &= at - 1) count += seen[at];
        for (std::size_t at = limit - position; at <= limit; at += at & (0 - at)) ++seen[at];
    }
    return count;
}

// Duplicates trade places until each is after those that it shadows, whose matches were made later.
void sort_duplicates(const std::vector<Match>& matches, std::vector<std::uint32_t>& order) {
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> groups;
    for (const std::uint32_t match : order) {
        if (matches[match].repeats != absent) groups[matches[match].repeats];
    }
    if (groups.empty()) return;
    const auto group_of = [&](std::uint32_t match) {
        return groups.find(std::min(match, matches[match].repeats));
    };
    for (const std::uint32_t match : order) {
        if (const auto group = group_of(match); group != groups.end())
            group->second.push_back(match);
    }
    for (auto& [last, members] : groups) std::sort(members.begin(), members.end());
    for (std::uint32_t& match : order) {
        const auto group = group_of(match);
        if (group == groups.end()) continue;
        match = group->second.back();
        group->second.pop_back();
    }
}

}  // namespace

// What stays is a longest rising subsequence, found by patience sorting.
std::vector<bool> find_moved(std::span<const std::uint32_t> positions) {
    std::vector<bool> moved(positions.size());
    std::vector<std::uint32_t> pile_tops;
    std::vector<std::uint32_t> previous(positions.size(), absent);
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
        if (positions[i] == absent) continue;
        moved[i] = true;
        const auto is_lower = [&](std::uint32_t top) { return positions[top] < positions[i]; };
        const auto pile = pile_tops.empty() || is_lower(pile_tops.back())
                              ? pile_tops.end()
                              : std::partition_point(pile_tops.begin(), pile_tops.end(), is_lower);
        if (pile != pile_tops.begin()) previous[i] = pile[-1];
        if (pile == pile_tops.end()) {
            pile_tops.push_back(i);
        } else {
            *pile = i;
        }
    }
    for (auto i = pile_tops.empty() ? absent : pile_tops.back(); i != absent; i = previous[i]) {
        moved[i] = false;
    }
    return moved;
}

std::vector<std::uint32_t> merged_order(const Alignment& alignment, std::size_t item_count) {
    const std::vector<Match>& matches = alignment.matches;
    const std::vector<std::uint32_t>& their_matches = alignment.match_at[theirs];
    const std::vector<bool> we_moved = moved_by(alignment, item_count, ours);
    const std::vector<bool> they_moved = moved_by(alignment, item_count, theirs);
    const auto they_place = [&](std::uint32_t match) {
        return !matches[match].is_in(ours) || (they_moved[match] && !we_moved[match]);
    };
    const auto is_anchor = [&](std::uint32_t match) {
        return matches[match].is_in(theirs) && !they_place(match) && !we_moved[match];
    };

    // What they placed after an anchor comes before the next anchor, and so after what we placed.
    std::vector<std::uint32_t> order;
    order.reserve(matches.size());
    std::size_t waiting = 0;
    const auto place_theirs = [&] {
        for (; waiting < their_matches.size() && !is_anchor(their_matches[waiting]); ++waiting) {
            if (they_place(their_matches[waiting])) order.push_back(their_matches[waiting]);
        }
    };
    for (const std::uint32_t match : alignment.match_at[ours]) {
        if (they_place(match)) continue;
        if (is_anchor(match)) {
            place_theirs();
            waiting = matches[match].index[theirs] + std::size_t{1};
        }
        order.push_back(match);
    }
    place_theirs();
    sort_duplicates(matches, order);
    return order;
}

bool has_all_moves(const Alignment& alignment, std::size_t item_count,
                   const std::vector<std::uint32_t>& order) {
    const auto shared_items = [&](std::vector<std::uint32_t> matches) {
        std::erase_if(matches, [&](std::uint32_t index) {
            const Match& match = alignment.matches[index];
            return index >= item_count || !match.is_in(base) || is_deleted(match);
        });
        return matches;
    };
    const auto swaps = [&](Side from, const std::vector<std::uint32_t>& to) {
        std::vector<std::uint32_t> positions = shared_items(to);
        for (std::uint32_t& each : positions) each = alignment.matches[each].index[from];
        return count_inversions(positions, alignment.match_at[from].size());
    };
    // The way from the base to `order` leads through a side's order if it takes no more swaps of
    // neighbours than the direct way.
    const std::uint64_t direct = swaps(base, order);
    for (const Side side : both_sides) {
        if (swaps(base, alignment.match_at[side]) + swaps(side, order) != direct) return false;
    }
    if (direct == 0) return true;

    // An item that both moved has to follow the same item, or the longer move hides the shorter.
    BySide<std::vector<std::uint32_t>> follows;
    for (const Side side : both_sides) {
        const std::vector<bool> moved = moved_by(alignment, item_count, side);
        follows[side].resize(item_count, absent);
        auto previous = static_cast<std::uint32_t>(item_count);
        for (const std::uint32_t item : shared_items(alignment.match_at[side])) {
            if (moved[item]) follows[side][item] = previous;
            previous = item;
        }
    }
    return std::equal(
        follows[ours].begin(), follows[ours].end(), follows[theirs].begin(),
        [](std::uint32_t a, std::uint32_t b) { return a == b || a == absent || b == absent; });
}

}  // namespace rondo::detail::merging
