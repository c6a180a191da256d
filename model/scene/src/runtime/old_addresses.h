// The `was` of a level, which lets a save find pieces that have since been put into a mold.
#pragma once

#include <optional>

#include "flatten/table.h"

namespace rondo::detail::inline scenes {

// The changes with each old ID replaced by the piece's present one. No value if the level has none.
std::optional<SceneChanges> with_present_ids(const Table& level, const SceneChanges& changes);

}  // namespace rondo::detail::inline scenes
