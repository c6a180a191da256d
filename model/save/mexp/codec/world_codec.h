// A world to and from its variable's payload.
#pragma once

#include "mexp/codec/section.h"
#include "rondo/mexp/world.h"

namespace rondo::mexp::detail {

inline constexpr std::size_t island_header_size = 8;

Result<World> decode_world(const Variable& variable, std::string_view file);
// The error for a World that no file could hold, its size aside.
Result<> check_shape(const World& world);
Result<std::string> encode_world(const World& world);

// Why `page` cannot be that page of a string, or nothing.
std::string_view page_fault(std::string_view page, bool is_first);
// The last island that is flagged as the first, else 1.
std::size_t first_island(const World& world);

}  // namespace rondo::mexp::detail
