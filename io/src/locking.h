// What the file systems share for lock_file().
#pragma once

#include <chrono>

namespace rondo::detail {

// A holder may be stopped, or be waiting for this very process, as `flock FILE rondo set FILE` is.
inline constexpr std::chrono::milliseconds longest_wait_for_lock{10'000};

}  // namespace rondo::detail
