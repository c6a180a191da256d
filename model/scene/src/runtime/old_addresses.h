// Changes may name pieces by the IDs that they had before they became a mold.
#pragma once

#include <optional>

#include "flatten/table.h"
#include "hash_tables.h"
#include "rondo/scene.h"

namespace rondo::detail::inline scenes {

using PresentIds = HashMap<std::uint64_t, PieceId>;  // by an ID that the level no longer has

// What the level's `was` says. `undone_addresses` is the `was` from before an edit, which leads the
// other way if that edit has undone the mold.
PresentIds present_ids_in(const Table& level, const Value& undone_addresses = {});
// No value if there is nothing to replace.
std::optional<SceneChanges> with_present_ids(const PresentIds& present,
                                             const SceneChanges& changes);

}  // namespace rondo::detail::inline scenes
