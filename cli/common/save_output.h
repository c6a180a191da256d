// Writing the OUT of `save pack` and `save init`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "framework/command.h"

namespace rondo::cli {

// Gets what a file holds, or the error of reading it. It fails if the file is to be kept.
using MayReplace = std::function<Result<>(const Result<std::string_view>& old)>;

// Writes `bytes` to `path`, or to stdout for `-`. A file that is there, and is not empty, is
// replaced only if `may_replace` agrees, and only if it still holds what that was shown.
void write_save(Console& console, const std::string& path, std::string_view bytes,
                const MayReplace& may_replace);

}  // namespace rondo::cli
