// The game's changes across an edit that rebuilds the scene.
#pragma once

#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// The game's changes to `before`, as they go into `after`, whose files an editor has changed. Those
// to a piece that is gone are dropped, with all that was spawned under it, and what was moved under
// it becomes a root. `old_addresses` is the level's `was` before the edit.
SceneChanges carried_over(SceneChanges changes, const World& before, const World& after,
                          const Value& old_addresses);

}  // namespace rondo::detail::inline scenes
