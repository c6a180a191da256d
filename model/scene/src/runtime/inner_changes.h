// Finds what differs inside a map or a struct, so that the rest can go on following the files.
#pragma once

#include <vector>

#include "project/keys.h"
#include "rondo/scene.h"

namespace rondo::detail::inline scenes {

struct InnerChange {
    Key key;
    PatchAction action;  // `remove` takes the key `value` out of the map
    PropertyValue value;
};

// The value at one key, three times. `present` is `actual` as a bound type reads and writes it
// again, so it is spelt like `wanted`.
struct ValueVersions {
    Value actual;
    Value present;
    Value wanted;
};

// Appends the changes that make the value read as the wanted one. A list that differs is set whole,
// since its items have no names. The caller's HeapWatch sees a lack of memory.
void list_inner_changes(Keys& keys, const KeyInfo& key, const ValueVersions& value,
                        std::vector<InnerChange>& changes);

}  // namespace rondo::detail::inline scenes
