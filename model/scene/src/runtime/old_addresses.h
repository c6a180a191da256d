// Changes may name pieces by the IDs that they had before they became a mold.
#pragma once

#include <optional>

#include "flatten/table.h"
#include "hash_tables.h"
#include "rondo/scene.h"

namespace rondo::detail::inline scenes {

using PresentIds = HashMap<std::uint64_t, PieceId>;  // by an ID that the level no longer has

// What a `was` says of these pieces of a level. `undone_addresses` is the `was` from before an
// edit, which leads the other way if that edit has undone the mold.
PresentIds present_ids_in(const Table& level, const Value& addresses,
                          const Value& undone_addresses = {});
// Gives the Refs in the changes' values the present IDs. Whether there was one to replace.
bool update_refs(const PresentIds& present, SceneChanges& changes);
// No value if there is nothing to replace.
std::optional<SceneChanges> with_present_ids(const PresentIds& present,
                                             const SceneChanges& changes);

}  // namespace rondo::detail::inline scenes
