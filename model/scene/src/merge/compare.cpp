#include "merge/compare.h"

#include <vector>

#include "merge/align.h"
#include "rondo/asset_id.h"

namespace rondo::detail::merging {
namespace {

bool name_same_asset(const Value& a, const Value& b) {
    if (!is_asset_reference(a) || !is_asset_reference(b)) return false;
    const std::optional<AssetId> a_id = parse_asset_id(a["id"].get_or(""));
    const std::optional<AssetId> b_id = parse_asset_id(b["id"].get_or(""));
    return a_id && b_id ? a_id == b_id : equal(a["path"], b["path"]);
}

bool mean_same_target(const Value& a, const Value& b, Hints hints) {
    if (const std::optional<Address> target = ref_target(a)) return target == ref_target(b);
    return hints == Hints::ignored && name_same_asset(a, b);
}

bool same_subtrees(const Value& a, const Value& b, Hints hints) {
    const auto nodes = a.subtree();
    auto x = nodes.begin();
    auto y = b.subtree().begin();
    for (bool is_top = true; x != nodes.end(); is_top = false) {
        const Value left = *x;
        const Value right = *y;
        if (!is_top && left.field_name() != right.field_name()) return false;
        if (left.kind() < Kind::unit || mean_same_target(left, right, hints)) {
            if (left.kind() < Kind::unit && !equal(left, right)) return false;
            x = left.subtree().end();
            y = right.subtree().end();
            continue;
        }
        if (left.kind() != right.kind() || left.name() != right.name()) return false;
        if (left.size() != right.size()) return false;
        ++x;
        ++y;
    }
    return true;
}

}  // namespace

bool same(Role role, const Value& a, const Value& b, Hints hints) {
    if (!a || !b) return !a && !b;
    if (a.text() == b.text()) return true;
    if (role == Role::address) {
        const std::optional<Address> address = parse_address(a.unwrapped().get_or(""));
        if (address) return address == parse_address(b.unwrapped().get_or(""));
    }
    return same_subtrees(a, b, hints);
}

// It recurses no deeper than the roles go.
void for_each_change(Role role, const Value& before, const Value& after, Hints hints,
                     OnChange report, const EntryPath& path) {
    if (role == Role::pieces || before.text() == after.text()) return;
    if (!has_entries(role, before) || !has_entries(role, after)) {
        if (!same(role, before, after, hints)) report(path, before, after);
        return;
    }
    BySide<std::vector<Entry>> items;
    BySide<std::vector<std::string>> keys;
    for (const Side side : {base, ours}) {
        const Value& container = side == base ? before : after;
        if (role == Role::overrides) {
            for (const Entry entry : container.entries()) items[side].push_back(entry);
        } else {
            for (const Value item : container) items[side].push_back({{}, item});
        }
        for (const Entry& item : items[side]) keys[side].push_back(key_of(role, item));
    }
    const Alignment alignment = align(keys);
    for (const Side side : {base, ours}) {
        for (const std::uint32_t at : alignment.match_at[side]) {
            const Match& match = alignment.matches[at];
            if (match.repeats != absent || (side == base && match.is_in(ours))) continue;
            const Entry& item = items[side][match.index[side]];
            for_each_change(role_of_item(role, item.value),
                            match.is_in(base) ? items[base][match.index[base]].value : Value(),
                            side == ours ? item.value : Value(), hints, report, path.below(item));
        }
    }
}

}  // namespace rondo::detail::merging
