// Not API.
#pragma once

#include <cstdint>

namespace rondo::detail {

// The highest `version` of `project.ron`, levels and molds that this release reads.
inline constexpr std::uint32_t project_format_version = 2;

}  // namespace rondo::detail
