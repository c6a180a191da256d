// Works out which item of a list became which, where nothing names them.
#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>

#include "compare/align.h"
#include "compare/identity.h"
#include "compare/sequence_diff.h"

namespace rondo::detail::merging {
namespace {

using Indexes = std::vector<std::uint32_t>;

// How many of an item's first fields are tried as its identity, if none has a name that says so.
constexpr std::size_t tried_fields = 4;
// Up to this many pairs of changed items between two unchanged ones, every pair is weighed.
constexpr std::size_t most_weighed_pairs = 1024;
// The likeness of equal items.
constexpr std::size_t fully_alike = 1000;

// The versions of one list.
struct Lists {
    const Items& items;
    const BySide<Fingerprints>& prints;
    BySide<Symbols> symbols{};
    BySide<Indexes> counts{};  // of each symbol
    // For each item the fingerprint of its identifying field, or 0. Empty if the list has none.
    BySide<std::vector<std::uint64_t>> identities{};
    bool is_identity_sure = false;

    [[nodiscard]] std::uint64_t identity(Side side, std::uint32_t index) const {
        return identities[side].empty() ? 0 : identities[side][index];
    }
    [[nodiscard]] bool is_unique(std::uint32_t symbol, Side a, Side b) const {
        return counts[a][symbol] == 1 && counts[b][symbol] == 1;
    }

    // Takes the field for the identity, unless two items of a version share a value in it.
    bool try_identity(std::string_view name) {
        BySide<std::vector<std::uint64_t>> found;
        bool has_any = false;
        for (const Side side : all_sides) {
            SymbolTable<std::uint64_t> seen;
            for (std::uint32_t i = 0; i < items[side].size(); ++i) {
                const Value field = identity_of(items[side][i].value, name);
                found[side].push_back(field ? prints[side].of(field) : 0);
                const std::size_t count = seen.size();
                if (field && seen[found[side].back()] != count) return false;
            }
            has_any |= seen.size() != 0;
        }
        if (has_any) identities = std::move(found);
        return has_any;
    }

    void find_identity() {
        is_identity_sure = std::any_of(std::begin(identity_names), std::end(identity_names),
                                       [&](std::string_view name) { return try_identity(name); });
        if (is_identity_sure || items[base].size() == 0) return;
        const Value example = innermost(items[base][0].value);
        std::size_t tried = 0;
        for (const Value field : example) {
            if (++tried > (example.kind() == Kind::structure ? tried_fields : 1)) return;
            const bool is_word = field.kind() == Kind::string || field.kind() == Kind::name;
            if (is_word && try_identity(field.field_name())) return;
        }
    }
};

// What of an item is compared to say how alike two are.
struct Sketch {
    std::vector<std::uint64_t> parts;  // sorted
    std::string_view text;             // of an item without parts
    std::uint64_t identity;
};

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

// What it is worth to take the two for one item. 0 if one has been replaced by the other.
std::size_t worth_of_pair(const Sketch& a, const Sketch& b) {
    const std::size_t alike = likeness(a, b);
    return a.identity != b.identity && a.identity != 0 && b.identity != 0 && 2 * alike < fully_alike
               ? 0
               : alike + 1;
}

// Finds each item's origin in the base.
class Origins {
public:
    Origins(const Lists& lists, Side side)
        : lists_(lists),
          side_(side),
          origins_(lists.symbols[side].size(), absent),
          is_taken_(lists.symbols[base].size()) {}

    Indexes find() && {
        if (origins_.empty()) return {};
        link_unmoved();
        link_moved();
        link_by([&](Side side, std::uint32_t i) { return lists_.identity(side, i); });
        link_by_position();
        return std::move(origins_);
    }

private:
    void link(std::uint32_t old_index, std::uint32_t new_index) {
        origins_[new_index] = old_index;
        is_taken_[old_index] = true;
    }

    // A list that kept its length was most likely edited in place. Among the equal cells of a tile
    // map, a shorter series of insertions and deletions is chance, and would shift other edits.
    void link_unmoved() {
        const Symbols& before = lists_.symbols[base];
        const Symbols& after = lists_.symbols[side_];
        const auto old_size = static_cast<std::uint32_t>(before.size());
        const auto new_size = static_cast<std::uint32_t>(after.size());
        std::vector<Hunk> hunks = find_hunks(before, after, lists_.counts[base].size());
        std::size_t edits = 0;
        for (const Hunk& hunk : hunks) {
            edits += std::max(hunk.old_end - hunk.old_begin, hunk.new_end - hunk.new_begin);
        }
        if (old_size == new_size) {
            std::vector<Hunk> in_place;
            for (std::uint32_t i = 0; i < old_size; ++i) {
                if (before[i] != after[i]) in_place.push_back({i, i + 1, i, i + 1});
            }
            is_in_place_ = in_place.size() <= 2 * edits;
            if (is_in_place_) hunks = std::move(in_place);
        }
        hunks.push_back({old_size, old_size, new_size, new_size});
        Hunk last{};
        for (const Hunk& hunk : hunks) {
            while (last.old_end < hunk.old_begin) link(last.old_end++, last.new_end++);
            last = hunk;
        }
    }

    // A cell of such a map that gets the value which another had has not moved there.
    void link_moved() {
        const auto repeats = [](std::uint32_t count) { return count > 1; };
        const bool is_grid =
            is_in_place_ &&
            (std::any_of(lists_.counts[base].begin(), lists_.counts[base].end(), repeats) ||
             std::any_of(lists_.counts[side_].begin(), lists_.counts[side_].end(), repeats));
        link_by([&](Side side, std::uint32_t i) -> std::uint64_t {
            const std::uint32_t symbol = lists_.symbols[side][i];
            const bool is_cell = is_grid && (lists_.items[side][i].value.empty() ||
                                             !lists_.is_unique(symbol, base, side_));
            return is_cell ? 0 : std::uint64_t{symbol} + 1;
        });
    }

    // Links the items that are left and have the same key, unless that is 0.
    template <class KeyOf>
    void link_by(const KeyOf& key_of) {
        std::unordered_map<std::uint64_t, Indexes> waiting;
        for (auto i = static_cast<std::uint32_t>(is_taken_.size()); i-- != 0;) {
            if (!is_taken_[i] && key_of(base, i) != 0) waiting[key_of(base, i)].push_back(i);
        }
        for (std::uint32_t i = 0; i < origins_.size(); ++i) {
            const auto found =
                origins_[i] == absent ? waiting.find(key_of(side_, i)) : waiting.end();
            if (found == waiting.end() || found->second.empty()) continue;
            link(found->second.back(), i);
            found->second.pop_back();
        }
    }

    // What is left was edited, if it lies between the same two items as before.
    void link_by_position() {
        const std::vector<bool> moved = find_moved(origins_);
        Indexes gone;
        Indexes come;
        std::uint32_t old_index = 0;
        for (std::uint32_t i = 0; i <= origins_.size(); ++i) {
            const bool is_end = i == origins_.size();
            if (!is_end && origins_[i] == absent) come.push_back(i);
            if (!is_end && (origins_[i] == absent || moved[i])) continue;
            for (; old_index < (is_end ? is_taken_.size() : origins_[i]); ++old_index) {
                if (!is_taken_[old_index]) gone.push_back(old_index);
            }
            if (!gone.empty() && !come.empty()) link_gap(gone, come);
            gone.clear();
            come.clear();
        }
    }

    [[nodiscard]] std::vector<Sketch> sketch(Side side, const Indexes& indexes) const {
        std::vector<Sketch> sketches;
        sketches.reserve(indexes.size());
        for (const std::uint32_t index : indexes) {
            const Value item = innermost(lists_.items[side][index].value);
            sketches.push_back({{}, item.text(), lists_.identity(side, index)});
            lists_.prints[side].add_items(item, sketches.back().parts);
            std::sort(sketches.back().parts.begin(), sketches.back().parts.end());
        }
        return sketches;
    }

    void link_gap(const Indexes& gone, const Indexes& come) {
        const std::vector<Sketch> before = sketch(base, gone);
        const std::vector<Sketch> after = sketch(side_, come);
        const bool are_cells = gone.size() == come.size() && before[0].parts.empty();
        if (!are_cells && std::uint64_t{gone.size()} * come.size() <= most_weighed_pairs) {
            return link_most_alike(gone, come, before, after);
        }
        for (std::size_t i = 0; i < std::min(gone.size(), come.size()); ++i) {
            const bool is_doubtful = gone.size() != come.size() && !before[i].parts.empty();
            if (worth_of_pair(before[i], after[i]) > (is_doubtful ? fully_alike / 2 : 0)) {
                link(gone[i], come[i]);
            }
        }
    }

    // The pairs that keep their order and are worth the most together.
    void link_most_alike(const Indexes& gone, const Indexes& come,
                         const std::vector<Sketch>& before, const std::vector<Sketch>& after) {
        const std::size_t width = come.size() + 1;
        std::vector<std::size_t> best((gone.size() + 1) * width);  // from each pair on
        const auto with_pair = [&](std::size_t x, std::size_t y) {
            const std::size_t worth = worth_of_pair(before[x], after[y]);
            return worth == 0 ? 0 : worth + best[(x + 1) * width + y + 1];
        };
        for (std::size_t x = gone.size(); x-- != 0;) {
            for (std::size_t y = come.size(); y-- != 0;) {
                const std::size_t at = x * width + y;
                best[at] = std::max({with_pair(x, y), best[at + width], best[at + 1]});
            }
        }
        for (std::size_t x = 0, y = 0; best[x * width + y] != 0;) {
            const std::size_t at = x * width + y;
            if (best[at] == with_pair(x, y)) {
                link(gone[x++], come[y++]);
            } else {
                ++(best[at] == best[at + width] ? x : y);
            }
        }
    }

    const Lists& lists_;
    Side side_;
    Indexes origins_;
    std::vector<bool> is_taken_;
    bool is_in_place_ = false;
};

// Gives each new item a match. Both sides' items share one if they have one sure identity, or are
// equal and either have no like in their lists or follow the same item.
void match_new_items(const Lists& lists, const BySide<Indexes>& origins,
                     std::vector<Match>& matches) {
    using Key = std::pair<std::uint64_t, std::uint64_t>;
    constexpr std::uint64_t by_identity = UINT64_MAX;
    constexpr std::uint64_t anywhere = UINT64_MAX - 1;
    std::multimap<Key, std::uint32_t> our_matches;
    for (const Side side : both_sides) {
        std::uint32_t follows = absent;
        for (std::uint32_t i = 0; i < origins[side].size(); ++i) {
            if (const std::uint32_t origin = origins[side][i]; origin != absent) {
                if (!is_deleted(matches[origin])) follows = origin;
                continue;
            }
            const std::uint32_t symbol = lists.symbols[side][i];
            const Key key =
                lists.is_identity_sure && lists.identity(side, i) != 0
                    ? Key{by_identity, lists.identity(side, i)}
                    : Key{lists.is_unique(symbol, ours, theirs) ? anywhere : follows, symbol};
            const auto twin = side == theirs ? our_matches.lower_bound(key) : our_matches.end();
            if (twin != our_matches.end() && twin->first == key) {
                matches[twin->second].index[theirs] = i;
                our_matches.erase(twin);
                continue;
            }
            if (side == ours && !origins[theirs].empty()) {
                our_matches.emplace(key, static_cast<std::uint32_t>(matches.size()));
            }
            matches.emplace_back().index[side] = i;
        }
    }
}

}  // namespace

Alignment align_list(const Items& items, BySide<Fingerprints>& prints) {
    Lists lists{items, prints};
    SymbolTable<std::uint64_t> table;
    for (const Side side : all_sides) {
        prints[side].cover(items[side].container());
        for (std::uint32_t i = 0; i < items[side].size(); ++i) {
            lists.symbols[side].push_back(table[prints[side].of(items[side][i].value)]);
        }
    }
    for (const Side side : all_sides) {
        lists.counts[side] = count_symbols(lists.symbols[side], table.size());
    }
    lists.find_identity();

    Alignment result;
    result.matches.resize(items[base].size());
    for (std::uint32_t i = 0; i < items[base].size(); ++i) result.matches[i].index[base] = i;
    BySide<Indexes> origins;
    for (const Side side : both_sides) {
        origins[side] = Origins(lists, side).find();
        for (std::uint32_t i = 0; i < origins[side].size(); ++i) {
            if (origins[side][i] != absent) result.matches[origins[side][i]].index[side] = i;
        }
    }
    match_new_items(lists, origins, result.matches);
    result.index_matches({items[base].size(), items[ours].size(), items[theirs].size()});
    return result;
}

}  // namespace rondo::detail::merging
