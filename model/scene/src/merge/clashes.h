// The conflicts that no single entry shows: each side's edit is fine alone, but not with the other.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hash_tables.h"
#include "merge/side_changes.h"

namespace rondo::detail::merging {

inline constexpr std::string_view deleted_and_used = "conflict-deleted-and-used";

// Which parts of one piece are in conflict.
struct Clash {
    std::optional<Reason> whole;
    std::optional<Reason> parent;
    HashMap<std::string, Reason> overrides;  // by address_key()
};

// By the piece's number in the PieceTable.
using Clashes = HashMap<std::uint32_t, Clash>;

// `is_mold` says that no address in the file can be a resolved ID.
Clashes find_clashes(const PieceTable& table, bool is_mold);
// Adds the overrides that remove a piece which the other side needs or has edited.
void add_removals(const PieceTable& table, const BySide<SideChanges>& changes, Clashes& clashes);
// Adds the moves that would make pieces their own ancestors, whichever side wins the conflicts.
void add_cycles(const PieceTable& table, const BySide<SideChanges>& changes, Clashes& clashes);

}  // namespace rondo::detail::merging
