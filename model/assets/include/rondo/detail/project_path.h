// Not API.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rondo/export.h"

namespace rondo::detail {

// A path that someone wrote into a file, on any system, with `/` for each `\`.
RONDO_API std::string with_forward_slashes(std::string_view written);

// A path as someone wrote it, with either kind of slash, in its normal form. No value if it leaves
// the project on any system.
RONDO_API std::optional<std::string> project_path(std::string_view written);

}  // namespace rondo::detail
