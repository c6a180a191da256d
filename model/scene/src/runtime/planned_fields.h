// Reads and writes a bound object field by field, so that its numbers never become text.
#pragma once

#include "rondo/piece_bind.h"

namespace rondo::detail::inline scenes {

// Reads an object as read_whole() would. False if that has to do it after all, or say what is
// wrong.
bool read_by_plan(const Property& property, const BoundType& type, void* object,
                  const BindOptions& options);
// In piece_bind.cpp. Reads an object from the property's Value.
Result<> read_whole(const Property& property, const BoundType& type, void* object,
                    const BindOptions& options);

}  // namespace rondo::detail::inline scenes
