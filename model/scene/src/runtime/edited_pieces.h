// Gives some of a level's pieces new texts, in time for those pieces and not for the level.
//
// Their table is that of an excerpt: a small file that has only them. The game's changes stay. If
// one of those may cease or begin to apply, the edit is left to World::rebuild().
#pragma once

#include <optional>
#include <vector>

#include "runtime/edit_plan.h"
#include "runtime/way_back.h"

namespace rondo::detail::inline scenes {

// The file's pieces that may have run-time values.
std::vector<PieceId> pieces_with_values(const World& world);
// Takes what is superseded out of a scene's changes.
void drop_superseded(ProjectState& project, SceneChanges& changes, const Superseded& superseded);

// No value, and no change, if it takes a rebuild. A failure changes nothing either.
Result<std::optional<SceneUpdate>> edit_pieces(World& world, PiecesEdit& edit,
                                               ReplacedPieces& replaced);

}  // namespace rondo::detail::inline scenes
