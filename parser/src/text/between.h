// A string_view from two pointers, for which libc++ has no constructor before version 14.
#pragma once

#include <cstddef>
#include <string_view>

namespace rondo::detail {

constexpr std::string_view text_between(const char* first, const char* last) noexcept {
    return {first, static_cast<std::size_t>(last - first)};
}

}  // namespace rondo::detail
