#include "merge/align.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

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
    absl::flat_hash_map<std::uint32_t, std::vector<std::uint32_t>> groups;
    for (const std::uint32_t match : order) {
        if (matches[match].shadowed_by != absent) groups[matches[match].shadowed_by];
    }
    if (groups.empty()) return;
    const auto group_of = [&](std::uint32_t match) {
        return groups.find(std::min(match, matches[match].shadowed_by));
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
    struct Duplicates {
        std::uint32_t first = absent;
        BySide<std::uint32_t> latest{absent, absent, absent};
    };
    absl::flat_hash_map<absl::string_view, Duplicates> by_key(keys[ours].size());
    std::vector<std::uint32_t> next_duplicate;
    Alignment result;
    for (const Side side : all_sides) {
        result.match_at[side].resize(keys[side].size());
        for (auto i = static_cast<std::uint32_t>(keys[side].size()); i-- != 0;) {
            Duplicates& duplicates = by_key[keys[side][i]];
            const std::uint32_t latest = duplicates.latest[side];
            std::uint32_t& link = latest == absent ? duplicates.first : next_duplicate[latest];
            if (link == absent) link = static_cast<std::uint32_t>(result.matches.size());
            const std::uint32_t match = link;
            if (match == result.matches.size()) {
                result.matches.push_back(
                    {.shadowed_by = latest != absent ? duplicates.first : absent});
                next_duplicate.push_back(absent);
            }
            duplicates.latest[side] = result.match_at[side][i] = match;
            result.matches[match].index[side] = i;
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
    const std::vector<std::uint32_t>& their_row = alignment.match_at[theirs];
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
        for (; waiting < their_row.size() && !is_anchor(their_row[waiting]); ++waiting) {
            if (they_place(their_row[waiting])) order.push_back(their_row[waiting]);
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
