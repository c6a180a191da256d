// Works out which item of a list became which, where nothing names them.
#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <unordered_map>

#include "compare/align.h"
#include "compare/identity.h"
#include "compare/likeness.h"
#include "compare/sequence_diff.h"

namespace rondo::detail::merging {
namespace {

using Indexes = std::vector<std::uint32_t>;

// How many of an item's first fields are tried as its identity, if none has a name that says so.
constexpr std::size_t tried_fields = 4;
// Up to this many pairs of changed items between two unchanged ones, every pair is weighed.
constexpr std::size_t most_weighed_pairs = 1024;
// Up to this many numbers are taken for a size, a position or a colour.
constexpr std::uint32_t longest_vector = 4;

// The versions of one list.
struct Lists {
    const Items& items;
    const BySide<Fingerprints>& prints;
    BySide<Symbols> symbols{};
    BySide<Indexes> counts{};  // of each symbol
    // For each item the fingerprint of its identifying field, or 0. Empty if the list has none.
    BySide<std::vector<std::uint64_t>> identities{};
    std::string_view identity_name{};  // if it is one of `identity_names`

    [[nodiscard]] std::uint64_t identity(Side side, std::uint32_t index) const {
        return identities[side].empty() ? 0 : identities[side][index];
    }
    [[nodiscard]] bool is_unique(std::uint32_t symbol, Side a, Side b) const {
        return counts[a][symbol] == 1 && counts[b][symbol] == 1;
    }

    [[nodiscard]] bool has_repeats(Side side) const {
        return std::any_of(counts[side].begin(), counts[side].end(),
                           [](std::uint32_t count) { return count > 1; });
    }

    // Takes `print_of(side, item)` for the identity, unless two items of a version share one.
    template <class PrintOf>
    bool try_identity(const PrintOf& print_of) {
        BySide<std::vector<std::uint64_t>> found;
        bool has_any = false;
        for (const Side side : all_sides) {
            SymbolTable<std::uint64_t> seen;
            for (std::uint32_t i = 0; i < items[side].size(); ++i) {
                found[side].push_back(print_of(side, items[side][i].value));
                const std::size_t count = seen.size();
                if (found[side].back() != 0 && seen[found[side].back()] != count) return false;
            }
            has_any |= seen.size() != 0;
        }
        if (has_any) identities = std::move(found);
        return has_any;
    }

    bool try_field(std::string_view name) {
        return try_identity([&](Side side, const Value& item) -> std::uint64_t {
            const Value field = identity_of(item, name);
            return field ? prints[side].of(field) : 0;
        });
    }

    // As in a list of components.
    bool try_variant_names() {
        return try_identity([](Side, const Value& item) -> std::uint64_t {
            const bool is_variant = !item.empty() && !item.name().empty();
            return is_variant ? std::hash<std::string_view>()(item.name()) : 0;
        });
    }

    void find_identity() {
        for (const std::string_view name : identity_names) {
            if (!try_field(name)) continue;
            identity_name = name;
            return;
        }
        if (items[base].size() == 0 || (items[base].size() > 1 && try_variant_names())) return;
        const Value example = innermost(items[base][0].value);
        std::size_t tried = 0;
        for (const Value field : example) {
            if (++tried > (example.kind() == Kind::structure ? tried_fields : 1)) return;
            const bool is_word = field.kind() == Kind::string || field.kind() == Kind::name;
            if (is_word && try_field(field.field_name())) return;
        }
    }
};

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
        if (has_fixed_places()) {
            std::iota(origins_.begin(), origins_.end(), 0U);
            return std::move(origins_);
        }
        link_unmoved();
        link_moved();
        link_by([&](Side side, std::uint32_t i) { return lists_.identity(side, i); });
        link_by_rare_parts();
        link_by_position();
        return std::move(origins_);
    }

private:
    void link(std::uint32_t old_index, std::uint32_t new_index) {
        origins_[new_index] = old_index;
        is_taken_[old_index] = true;
    }

    // Whether it is a vector or a grid of numbers, of one length in all three versions. A number
    // that is found at another place of it has not moved there.
    [[nodiscard]] bool has_fixed_places() const {
        for (const ItemList& list : lists_.items) {
            if (list.size() != origins_.size()) return false;
            for (std::uint32_t i = 0; i < list.size(); ++i) {
                if (!is_number(list[i].value)) return false;
            }
        }
        const bool is_reordered = lists_.counts[base] == lists_.counts[side_];
        return lists_.has_repeats(base) || (origins_.size() <= longest_vector && !is_reordered);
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
            // If the other side changed the length, the same items in another order have moved.
            const bool has_moves = lists_.counts[base] == lists_.counts[side_] &&
                                   lists_.symbols[ours].size() != lists_.symbols[theirs].size();
            is_in_place_ =
                !has_moves && in_place.size() <= (lists_.has_repeats(base) ? 2 : 1) * edits;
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
        const bool is_grid = is_in_place_ && lists_.has_repeats(base);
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

    // Finds the rows of a table that were edited and also sorted or shifted. Not so for the rows of
    // a grid, where a rare cell that turns up in another row has moved alone.
    void link_by_rare_parts() {
        const auto is_row = [&](Side side, std::uint32_t i) {
            const Value item = innermost(lists_.items[side][i].value);
            return !item.empty() && item.kind() != Kind::list;
        };
        Indexes gone;
        Indexes come;
        for (std::uint32_t i = 0; i < is_taken_.size(); ++i) {
            if (!is_taken_[i] && is_row(base, i)) gone.push_back(i);
        }
        for (std::uint32_t i = 0; i < origins_.size(); ++i) {
            if (origins_[i] == absent && is_row(side_, i)) come.push_back(i);
        }
        // With one on each side, every part is rare.
        if (gone.empty() || come.empty() || gone.size() + come.size() == 2) return;
        for (const auto& [x, y] : alike_by_rare_parts(sketch(base, gone), sketch(side_, come))) {
            link(gone[x], come[y]);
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

    [[nodiscard]] Sketches sketch(Side side, const Indexes& indexes) const {
        Sketches sketches;
        sketches.reserve(indexes.size());
        for (const std::uint32_t index : indexes) {
            const Value item = innermost(lists_.items[side][index].value);
            sketches.push_back({{},
                                item.text(),
                                lists_.identity(side, index),
                                lists_.identity_name == "id",
                                item.kind() == Kind::structure || item.kind() == Kind::map});
            lists_.prints[side].add_items(item, sketches.back().parts);
            std::sort(sketches.back().parts.begin(), sketches.back().parts.end());
        }
        return sketches;
    }

    void link_gap(const Indexes& gone, const Indexes& come) {
        const Sketches before = sketch(base, gone);
        const Sketches after = sketch(side_, come);
        const bool are_cells = gone.size() == come.size() && before[0].parts.empty();
        if (!are_cells && std::uint64_t{gone.size()} * come.size() <= most_weighed_pairs) {
            for (const auto& [x, y] : most_alike_in_order(before, after)) link(gone[x], come[y]);
            return;
        }
        // Nothing says where the extra rows are, and an edit must not land in the wrong one.
        if (gone.size() != come.size() && !before[0].parts.empty()) return;
        for (std::size_t i = 0; i < std::min(gone.size(), come.size()); ++i) {
            if (worth_of_pair(before[i], after[i]) != 0) link(gone[i], come[i]);
        }
    }

    const Lists& lists_;
    Side side_;
    Indexes origins_;
    std::vector<bool> is_taken_;
    bool is_in_place_ = false;
};

// If one side renamed an item to what the other side calls another item, the result would have that
// name twice. Taken for new items, the two are in conflict.
void unlink_rival_names(const Lists& lists, BySide<Indexes>& origins) {
    if (lists.identity_name.empty()) return;
    const auto has_new_name = [&](Side side, std::uint32_t i) {
        const std::uint32_t origin = origins[side][i];
        return lists.identity(side, i) != 0 &&
               (origin == absent || lists.identity(base, origin) != lists.identity(side, i));
    };
    std::unordered_map<std::uint64_t, std::uint32_t> our_names;
    for (std::uint32_t i = 0; i < origins[ours].size(); ++i) {
        if (has_new_name(ours, i)) our_names.emplace(lists.identity(ours, i), i);
    }
    for (std::uint32_t i = 0; i < origins[theirs].size(); ++i) {
        const auto rival = our_names.find(lists.identity(theirs, i));
        if (rival == our_names.end() || origins[ours][rival->second] == origins[theirs][i])
            continue;
        if (has_new_name(theirs, i)) origins[ours][rival->second] = origins[theirs][i] = absent;
    }
}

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
                !lists.identity_name.empty() && lists.identity(side, i) != 0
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
    for (const Side side : both_sides) origins[side] = Origins(lists, side).find();
    unlink_rival_names(lists, origins);
    for (const Side side : both_sides) {
        for (std::uint32_t i = 0; i < origins[side].size(); ++i) {
            if (origins[side][i] != absent) result.matches[origins[side][i]].index[side] = i;
        }
    }
    match_new_items(lists, origins, result.matches);
    result.index_matches({items[base].size(), items[ours].size(), items[theirs].size()});
    return result;
}

}  // namespace rondo::detail::merging
