// The conflicts that no single entry shows: each side's edit is fine alone, but not with the other.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <string_view>

#include "merge/piece_table.h"

namespace rondo::detail::merging {

struct Reason {
    std::string_view code;
    std::string message;
};

// What of one piece is in conflict.
struct Clash {
    std::optional<Reason> whole;
    std::optional<Reason> parent;
    absl::flat_hash_map<std::string, Reason> overrides;  // by key_of()
};

// By piece.
using Clashes = absl::flat_hash_map<std::uint32_t, Clash>;

Clashes find_clashes(const PieceTable& table);
// Adds the moves that would make pieces their own ancestors, whichever side wins the conflicts.
void add_cycles(const PieceTable& table, Clashes& clashes);

constexpr std::string_view side_name(Side side) { return side == ours ? "ours" : "theirs"; }

}  // namespace rondo::detail::merging
