// Where the game's changes depend on the file's pieces in a way that an edit in place cannot
// follow. Such an edit takes a rebuild, which carries them over.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// Whether the pieces with the excerpt's IDs can take its values without anything else changing.
bool can_replace_values(const World& world, const Table& excerpt);
// Whether the game has done no more to this piece than to spawn it and to change its values.
bool can_remove(const World& world, std::uint32_t number);
// Whether another `was` in the level may mean something to the game's changes, when these pieces
// go.
bool may_use_old_addresses(const World& world, std::span<const std::uint32_t> sorted_deleted);

// The game's changes to `before`, as they go into `after`, whose files an editor has changed. Those
// to a piece that is gone are dropped, with all that was spawned under it, and what was moved under
// it becomes a root. `old_addresses` is the level's `was` before the edit.
SceneChanges carried_over(SceneChanges changes, const World& before, const World& after,
                          const Value& old_addresses);

}  // namespace rondo::detail::inline scenes
