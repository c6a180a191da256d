#include "merge/align.h"

#include <algorithm>

#include "hash_tables.h"

namespace rondo::detail::merging {
namespace {

// For each match, whether `side` moved it.
std::vector<bool> moved_by(const Alignment& alignment, Side side) {
    std::vector<std::uint32_t> positions;
    positions.reserve(alignment.match_at[side].size());
    for (const std::uint32_t match : alignment.match_at[side]) {
        positions.push_back(alignment.matches[match].index[base]);
    }
    const std::vector<bool> moved = find_moved(positions);
    std::vector<bool> by_match(alignment.matches.size());
    for (std::size_t i = 0; i < moved.size(); ++i) by_match[alignment.match_at[side][i]] = moved[i];
    return by_match;
}

// Duplicates trade places until each is after those that it shadows, whose matches were made later.
void sort_duplicates(const std::vector<Match>& matches, std::vector<std::uint32_t>& order) {
    HashMap<std::uint32_t, std::vector<std::uint32_t>> groups;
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

Alignment align(const BySide<std::vector<std::string>>& keys) {
    std::vector<ItemKey> all;
    all.reserve(keys[base].size() + keys[ours].size() + keys[theirs].size());
    Alignment result;
    for (const Side side : all_sides) {
        for (std::uint32_t i = 0; i < keys[side].size(); ++i)
            all.push_back({keys[side][i], side, i});
        result.match_at[side].resize(keys[side].size());
    }
    result.matches.resize(all.size());
    result.matches.resize(match_by_key(all, Repeated::from_last, result.matches.data()));
    for (std::uint32_t i = 0; i < result.matches.size(); ++i) {
        for (const Side side : all_sides) {
            const Match& match = result.matches[i];
            if (match.is_in(side)) result.match_at[side][match.index[side]] = i;
        }
    }
    return result;
}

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

std::vector<std::uint32_t> merged_order(const Alignment& alignment) {
    const std::vector<Match>& matches = alignment.matches;
    const std::vector<std::uint32_t>& their_matches = alignment.match_at[theirs];
    const std::vector<bool> we_moved = moved_by(alignment, ours);
    const std::vector<bool> they_moved = moved_by(alignment, theirs);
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

}  // namespace rondo::detail::merging
