#pragma once

#include "rondo/piece_bind.h"

namespace rondo::detail::inline scenes {

// Reads an object from the property's whole Value, as binding does.
Result<> read_whole(const Property& property, const BoundType& type, void* object,
                    const BindOptions& options);

}  // namespace rondo::detail::inline scenes
