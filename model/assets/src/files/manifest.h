// The ID-to-path table of a shipping build: `(version: 1, assets: {"<id>": "<path>"})`.
#pragma once

#include <string>

#include "rondo/asset_index.h"

namespace rondo::detail {

// Sorted by path, so that an asset added on each of two branches seldom conflicts.
Result<std::string> manifest_text(const AssetIndex& index, bool crlf);

}  // namespace rondo::detail
