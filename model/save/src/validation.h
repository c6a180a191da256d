#pragma once

#include <string_view>

#include "rondo/save_format.h"

namespace rondo::detail {

// Whether a save of any format would load. It inflates no level.
Result<> validate_save(std::string_view bytes, const SaveOptions& options);

}  // namespace rondo::detail
