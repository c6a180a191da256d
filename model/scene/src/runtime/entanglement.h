// Where the game's changes depend on the file's pieces in a way that an edit in place cannot
// follow. Such an edit takes a rebuild, which replays them.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// Whether the pieces with the excerpt's IDs can take its values without anything else changing.
bool can_replace_values(const World& world, const Table& excerpt);
// Whether the game has changed no more than the values of this piece of the file.
bool can_remove(const World& world, std::uint32_t number);
// Whether another `was` in the level may mean something to the game's changes, when these pieces
// go.
bool may_use_old_addresses(const World& world, std::span<const std::uint32_t> deleted);

}  // namespace rondo::detail::inline scenes
