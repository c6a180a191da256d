#include "merge/side_changes.h"

#include "level_file/fields.h"

namespace rondo::detail::merging {

Address address_of_override(PieceId copy, const Value& key) {
    std::optional<Address> address = parse_address(key.get_or(""));
    if (address) address->insert(address->begin(), copy);
    return std::move(address).value_or(Address());
}

SideChanges changes_of(const PieceTable& table, Side side) {
    const LevelPolicy policy(Hints::ignored);
    SideChanges changes;
    for (const std::uint32_t piece : table.in_file_order(side)) {
        const Value before = table.version(piece, base);
        const Value after = table.version(piece, side);
        if (before.text() == after.text()) continue;
        bool is_edited = false;
        const auto note_use = [&](std::optional<Address> target) {
            if (target) changes.uses.push_back({piece, *std::move(target)});
        };
        const auto note = [&](const Finding& change) {
            const Path path = change.path_after;
            const Value& value = change.after;
            is_edited = true;
            if (is_field(path, field::parent))
                note_use(parse_address(value.unwrapped().get_or("")));
            for (const Value inner : value.subtree()) note_use(ref_target(inner));
            if (path.size() < 2 || path[0].field != field::overrides) return;
            Address inherited = address_of_override(table.id(piece), path[1].key);
            if (inherited.empty()) return;
            if (path.size() == 3 && path[2].field == field::removed &&
                value.unwrapped().get_or(false)) {
                changes.removals.push_back({piece, path[1].key});
            } else {
                changes.edited_overrides.push_back({piece, std::move(inherited)});
            }
        };
        for_each_change(policy, Role::piece, before, after, note);
        if (is_edited) changes.edited_pieces.push_back(piece);
    }
    return changes;
}

}  // namespace rondo::detail::merging
