#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rondo::detail {

// A path as someone wrote it, with either kind of slash, in its normal form. No value if it leaves
// the project on any system.
std::optional<std::string> project_path(std::string_view written);

// Whether `a` keeps an ID that `b` claims too.
inline bool outranks(std::string_view a, std::string_view b) noexcept {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace rondo::detail
