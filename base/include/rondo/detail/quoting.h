// How a message shows a user's text. Not API.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rondo/export.h"

namespace rondo::detail {

// `text` between backticks, safe to print, and cut after `limit` characters.
[[nodiscard]] RONDO_API std::string in_backticks(std::string_view text, std::size_t limit = 200);

}  // namespace rondo::detail
