#include "compare/align.h"

#include <algorithm>
#include <numeric>

#include "compare/identity.h"
#include "compare/sequence_diff.h"
#include "document/compare.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::detail::merging {
namespace {

using Keys = BySide<std::vector<std::string>>;

template <class KeyOf>
Keys keys_from(const Items& items, const KeyOf& key_of) {
    Keys keys;
    for (const Side side : all_sides) {
        keys[side].reserve(items[side].size());
        for (std::uint32_t i = 0; i < items[side].size(); ++i) {
            keys[side].emplace_back(key_of(items[side][i]));
        }
    }
    return keys;
}

// For keys that are any values: each becomes its rank among all.
template <class KeyOf>
Keys ranked_keys(const Items& items, const KeyOf& key_of) {
    std::vector<Value> all;
    for (const Side side : all_sides) {
        for (std::uint32_t i = 0; i < items[side].size(); ++i)
            all.push_back(key_of(items[side][i]));
    }
    std::vector<std::uint32_t> order(all.size());
    std::iota(order.begin(), order.end(), 0U);
    KeyComparer comparer;
    const auto precedes = [&](std::uint32_t a, std::uint32_t b) {
        return comparer.compare(all[a], all[b]) < 0;
    };
    // Unlike std::sort, it stays within bounds when a comparison that lacks memory is wrong.
    std::make_heap(order.begin(), order.end(), precedes);
    std::sort_heap(order.begin(), order.end(), precedes);
    std::vector<std::uint32_t> ranks(all.size());
    for (std::size_t i = 1; i < order.size(); ++i) {
        ranks[order[i]] = ranks[order[i - 1]] + (precedes(order[i - 1], order[i]) ? 1 : 0);
    }
    if (comparer.failed()) RONDO_THROW_OUT_OF_MEMORY;
    std::size_t next = 0;
    return keys_from(items, [&](const Entry&) { return std::to_string(ranks[next++]); });
}

template <class KeyOf>
Alignment align_by_values(const Items& items, const KeyOf& key_of) {
    bool are_strings = true;
    const Keys strings = keys_from(items, [&](const Entry& item) {
        const Value key = key_of(item);
        are_strings &= key.kind() == Kind::string;
        return key.get_or("");
    });
    return are_strings ? align(strings) : align(ranked_keys(items, key_of));
}

// Quicker than sorting, for a large container without duplicates.
std::optional<Alignment> align_distinct(const Keys& keys) {
    constexpr std::size_t few = 32;
    if (keys[ours].size() < few) return {};
    SymbolTable<std::string_view> symbols;
    Alignment result;
    for (const Side side : all_sides) {
        for (std::uint32_t i = 0; i < keys[side].size(); ++i) {
            const std::uint32_t match = symbols[keys[side][i]];
            result.matches.resize(symbols.size());
            if (result.matches[match].is_in(side)) return {};
            result.matches[match].index[side] = i;
            result.match_at[side].push_back(match);
        }
    }
    return result;
}

Alignment align_by_position(const Items& items) {
    Alignment result;
    result.matches.resize(std::max({items[base].size(), items[ours].size(), items[theirs].size()}));
    for (const Side side : all_sides) {
        for (std::uint32_t i = 0; i < items[side].size(); ++i) result.matches[i].index[side] = i;
    }
    result.index_matches({items[base].size(), items[ours].size(), items[theirs].size()});
    return result;
}

std::optional<Alignment> align_by_identity(const Items& items) {
    for (const std::string_view name : identity_names) {
        const auto identity = [name](const Entry& item) { return identity_of(item.value, name); };
        const auto all_have_it = [&](const ItemList& list) {
            for (std::uint32_t i = 0; i < list.size(); ++i) {
                if (!identity(list[i])) return false;
            }
            return true;
        };
        if (!std::all_of(items.begin(), items.end(), all_have_it)) continue;
        Alignment result = align_by_values(items, identity);
        const auto repeats = [](const Match& match) { return match.repeats != absent; };
        if (std::none_of(result.matches.begin(), result.matches.end(), repeats)) return result;
    }
    return {};
}

}  // namespace

void Alignment::index_matches(const BySide<std::size_t>& sizes) {
    for (const Side side : all_sides) {
        match_at[side].resize(sizes[side]);
        for (std::uint32_t i = 0; i < matches.size(); ++i) {
            if (matches[i].is_in(side)) match_at[side][matches[i].index[side]] = i;
        }
    }
}

Alignment align(const Keys& keys) {
    if (std::optional<Alignment> result = align_distinct(keys)) return *std::move(result);
    std::vector<ItemKey> all;
    all.reserve(keys[base].size() + keys[ours].size() + keys[theirs].size());
    for (const Side side : all_sides) {
        for (std::uint32_t i = 0; i < keys[side].size(); ++i) {
            all.push_back({keys[side][i], side, i});
        }
    }
    Alignment result;
    result.matches.resize(all.size());
    result.matches.resize(match_by_key(all, Repeated::from_last, result.matches.data()));
    result.index_matches({keys[base].size(), keys[ours].size(), keys[theirs].size()});
    return result;
}

std::optional<Alignment> align_by_keys(const Policy& policy, Context context, Shape shape,
                                       const Items& items) {
    if (shape == Shape::fields) {
        return align(keys_from(items, [](const Entry& item) { return item.value.field_name(); }));
    }
    if (shape == Shape::tuple) return align_by_position(items);
    if (policy.has_keys(context)) {
        return align(
            keys_from(items, [&](const Entry& item) { return policy.key_of(context, item); }));
    }
    if (shape == Shape::list) return align_by_identity(items);
    return align_by_values(items, [](const Entry& item) { return item.key; });
}

Alignment align_items(const Policy& policy, Context context, Shape shape, const Items& items,
                      BySide<Fingerprints>& prints) {
    if (is_plain_list(policy, context, shape)) return align_list(items, prints);
    return align_by_keys(policy, context, shape, items).value_or(Alignment());
}

}  // namespace rondo::detail::merging
