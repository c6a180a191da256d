#include "compare/likeness.h"

#include <algorithm>
#include <unordered_map>

namespace rondo::detail::merging {
namespace {

constexpr std::size_t nobody = SIZE_MAX;
// How many items one item is weighed against for its rare parts, so that the cost stays linear.
constexpr std::size_t most_candidates = 4;

std::size_t likeness(const Sketch& a, const Sketch& b) {
    std::uint64_t shared = 0;
    if (a.parts.empty() && b.parts.empty()) {
        const std::size_t shorter = std::min(a.text.size(), b.text.size());
        for (std::size_t i = 0; i < shorter; ++i) shared += a.text[i] == b.text[i] ? 1U : 0U;
        return static_cast<std::size_t>(2 * shared * fully_alike / (a.text.size() + b.text.size()));
    }
    auto y = b.parts.begin();
    for (const std::uint64_t part : a.parts) {
        while (y != b.parts.end() && *y < part) ++y;
        if (y == b.parts.end() || *y != part) continue;
        ++shared;
        ++y;
    }
    return static_cast<std::size_t>(2 * shared * fully_alike / (a.parts.size() + b.parts.size()));
}

// The item that has each part, or `nobody` if several have it.
std::unordered_map<std::uint64_t, std::size_t> owners_of_parts(const Sketches& sketches) {
    std::unordered_map<std::uint64_t, std::size_t> owners;
    for (std::size_t i = 0; i < sketches.size(); ++i) {
        for (const std::uint64_t part : sketches[i].parts) {
            if (std::size_t& owner = owners.try_emplace(part, i).first->second; owner != i) {
                owner = nobody;
            }
        }
    }
    return owners;
}

// The partner that is worth the most, or `nobody` if two are worth the same.
struct Favourite {
    std::size_t partner = nobody;
    std::size_t worth = 0;

    void offer(std::size_t other, std::size_t other_worth) {
        if (other_worth >= worth) partner = other_worth > worth ? other : nobody;
        worth = std::max(worth, other_worth);
    }
};

}  // namespace

std::size_t worth_of_pair(const Sketch& a, const Sketch& b) {
    const std::size_t alike = likeness(a, b);
    const bool is_renamed = a.identity != b.identity && a.identity != 0 && b.identity != 0;
    return is_renamed && (a.has_id || 2 * alike < fully_alike) ? 0 : alike + 1;
}

Pairs most_alike_in_order(const Sketches& before, const Sketches& after) {
    const std::size_t width = after.size() + 1;
    std::vector<std::size_t> best((before.size() + 1) * width);  // from each pair on
    const auto with_pair = [&](std::size_t x, std::size_t y) {
        const std::size_t worth = worth_of_pair(before[x], after[y]);
        return worth == 0 ? 0 : worth + best[(x + 1) * width + y + 1];
    };
    for (std::size_t x = before.size(); x-- != 0;) {
        for (std::size_t y = after.size(); y-- != 0;) {
            const std::size_t at = x * width + y;
            best[at] = std::max({with_pair(x, y), best[at + width], best[at + 1]});
        }
    }
    Pairs pairs;
    for (std::size_t x = 0, y = 0; best[x * width + y] != 0;) {
        const std::size_t at = x * width + y;
        if (best[at] == with_pair(x, y)) {
            pairs.emplace_back(x++, y++);
        } else {
            ++(best[at] == best[at + width] ? x : y);
        }
    }
    return pairs;
}

Pairs alike_by_rare_parts(const Sketches& before, const Sketches& after) {
    const auto old_owners = owners_of_parts(before);
    const auto new_owners = owners_of_parts(after);
    std::vector<Favourite> of_old(before.size());
    std::vector<Favourite> of_new(after.size());
    std::vector<std::size_t> candidates;
    for (std::size_t y = 0; y < after.size(); ++y) {
        candidates.clear();
        for (const std::uint64_t part : after[y].parts) {
            const auto found = old_owners.find(part);
            const std::size_t x = found == old_owners.end() ? nobody : found->second;
            if (x == nobody || new_owners.find(part)->second != y ||
                std::count(candidates.begin(), candidates.end(), x) != 0) {
                continue;
            }
            // Far more parts on one side cannot be half alike, and would be slow to compare.
            if (before[x].parts.size() > 3 * after[y].parts.size()) continue;
            candidates.push_back(x);
            const std::size_t worth = worth_of_pair(before[x], after[y]);
            of_old[x].offer(y, worth);
            of_new[y].offer(x, worth);
            if (candidates.size() == most_candidates) break;
        }
    }
    Pairs pairs;
    for (std::size_t y = 0; y < after.size(); ++y) {
        const auto [x, worth] = of_new[y];
        // A tuple's parts do not say where in it they stand, so one of two proves little.
        const std::size_t least = fully_alike / 2 + (after[y].has_fields ? 1 : 2);
        if (x != nobody && of_old[x].partner == y && worth >= least) pairs.emplace_back(x, y);
    }
    return pairs;
}

}  // namespace rondo::detail::merging
