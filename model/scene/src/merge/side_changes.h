// What one side of a merge did to the pieces, as far as the other side's changes can depend on it.
#pragma once

#include <vector>

#include "merge/piece_table.h"

namespace rondo::detail::merging {

// The piece `user` depends on the piece at `target`.
struct Use {
    std::uint32_t user;
    Address target;
};

// An inherited piece that was given `removed: true`.
struct Removal {
    std::uint32_t copy;
    Value key;  // of the override
};

struct SideChanges {
    // The pieces that were added, or changed in more than spelling and `path` hints, in file order.
    std::vector<std::uint32_t> edited_pieces;
    // Each `parent` and Ref that the side wrote.
    std::vector<Use> uses;
    // The inherited pieces whose overrides were changed. The user is their copy.
    std::vector<Use> edited_overrides;
    std::vector<Removal> removals;
};

SideChanges changes_of(const PieceTable& table, Side side);

// The address, from the top of the file, of the piece that `copy` overrides with `key`.
// Empty if the key is no address.
Address address_of_override(PieceId copy, const Value& key);

}  // namespace rondo::detail::merging
