// The step that replace_file() and FileUpdate share.
#pragma once

#include <functional>
#include <string_view>

#include "rondo/files.h"

namespace rondo::detail {

// As replace_file(), but `allow` can still refuse once the new bytes are on the disk, just before
// they take the name `target`, which is `path` through no links.
Result<> replace_if(FileSystem& files, std::string_view path, std::string_view bytes,
                    const ReplaceOptions& options,
                    const std::function<Result<>(std::string_view target)>& allow);

}  // namespace rondo::detail
