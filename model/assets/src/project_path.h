#pragma once

#include <string_view>

#include "rondo/detail/project_path.h"

namespace rondo::detail {

// In bytes, with ties going by byte order.
inline bool is_shorter_path(std::string_view a, std::string_view b) noexcept {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace rondo::detail
