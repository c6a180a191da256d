// Gives some of a level's pieces new texts, in time for those pieces and not for the level.
//
// Their table is that of an excerpt: a small file that has only them. It handles the ordinary
// cases, and leaves to World::rebuild() whatever could change a piece outside the excerpt.
#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/way_back.h"

namespace rondo::detail::inline scenes {

// By piece: the run-time value that an edit replaces, with those inside it. The empty key is all.
using Superseded = std::map<PieceId, Key>;

// The file's pieces that may have run-time values.
std::vector<PieceId> pieces_with_values(const World& world);
// Takes what is superseded out of a scene's changes.
void drop_superseded(ProjectState& project, SceneChanges& changes, const Superseded& superseded);

struct PiecesEdit {
    std::shared_ptr<MoldLibrary> library;  // which the excerpt is flattened with
    std::unique_ptr<Table> excerpt;
    std::span<const PieceId> moved;  // sorted: the file's own pieces that may stand elsewhere now
    std::span<const PieceId> deleted;
    const Superseded& superseded;
    bool has_other_old_addresses;  // the level's `was` has changed
    // Whether a piece of the file that is not in the excerpt names this one as its `parent`.
    absl::FunctionRef<bool(PieceId)> has_other_children;
    // The next sibling among the file's own pieces. Zero for the last.
    absl::FunctionRef<PieceId(PieceId)> next_sibling;
};

// No value, and no change, if it takes a rebuild. A failure changes nothing either.
Result<std::optional<SceneUpdate>> edit_pieces(World& world, PiecesEdit& edit,
                                               ReplacedPieces& replaced);

}  // namespace rondo::detail::inline scenes
