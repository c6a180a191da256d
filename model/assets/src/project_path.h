#pragma once

#include <string_view>

#include "rondo/detail/project_path.h"

namespace rondo::detail {

// Whether `a` keeps an ID that `b` claims too.
inline bool outranks(std::string_view a, std::string_view b) noexcept {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace rondo::detail
