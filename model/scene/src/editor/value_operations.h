// What set(), add_item() and remove_item() do, for an operation that makes many such changes.
#pragma once

#include "editor/editing.h"

namespace rondo::detail::inline scenes {

// Records the edits for one change of the piece `entry`, and does not commit them.
Result<> write_change(Operation& operation, std::uint32_t entry, Key key, PatchAction action,
                      const NewValue& given);

}  // namespace rondo::detail::inline scenes
