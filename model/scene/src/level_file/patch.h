// The format of a `patch`.
#pragma once

#include <vector>

#include "level_file/fields.h"
#include "rondo/scene.h"

namespace rondo::detail::inline scenes {

// One entry of a patch's `set`, `remove` or `add`.
struct PatchEntry {
    PatchAction action;
    Value path;   // a string
    Value value;  // a list, unless the action is `set`
};

inline std::string_view field_of(PatchAction action) noexcept {
    return field::of_patch[static_cast<std::size_t>(action)];
}

// Appends the entries that have the right shape, by action and then in file order. It reports the
// others to `in`, unless that is null.
void read_patch(const Value& patch, FieldReader* in, std::vector<PatchEntry>& entries);

}  // namespace rondo::detail::inline scenes
