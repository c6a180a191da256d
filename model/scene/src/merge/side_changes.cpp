#include "merge/side_changes.h"

#include "level_file/fields.h"
#include "merge/compare.h"

namespace rondo::detail::merging {

Address address_of_override(PieceId copy, const Value& key) {
    std::optional<Address> address = parse_address(key.get_or(""));
    if (address) address->insert(address->begin(), copy);
    return std::move(address).value_or(Address());
}

SideChanges changes_of(const PieceTable& table, Side side) {
    SideChanges changes;
    for (const std::uint32_t piece : table.in_file_order(side)) {
        bool is_edited = false;
        const auto note_use = [&](std::optional<Address> target) {
            if (target) changes.uses.push_back({piece, *std::move(target)});
        };
        const auto note = [&](const EntryPath& path, const Value& /*before*/, const Value& value) {
            is_edited = true;
            if (path.is(field::parent)) note_use(parse_address(value.unwrapped().get_or("")));
            for (const Value inner : value.subtree()) note_use(ref_target(inner));
            Address inherited = address_of_override(table.id(piece), path.override_key);
            if (inherited.empty()) return;
            if (path.size == 2 && path.fields[1] == field::removed &&
                value.unwrapped().get_or(false)) {
                changes.removals.push_back({piece, path.override_key});
            } else {
                changes.edited_overrides.push_back({piece, std::move(inherited)});
            }
        };
        for_each_change(Role::piece, table.version(piece, base), table.version(piece, side),
                        Hints::ignored, note);
        if (is_edited) changes.edited_pieces.push_back(piece);
    }
    return changes;
}

}  // namespace rondo::detail::merging
