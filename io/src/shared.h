// What the file systems share for reading and locking.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "rondo/file_system.h"

namespace rondo::detail {

inline constexpr std::string_view standard_input_name = "<stdin>";

// Below this size, a copy costs less than making and dropping a mapping.
inline constexpr std::uint64_t smallest_mapped_size = std::uint64_t{1} << 20;

// A holder may be stopped, or be waiting for this very process, as `flock FILE rondo set FILE` is.
inline constexpr std::chrono::milliseconds longest_wait_for_lock{10'000};

Diagnostic file_too_large(std::string_view path, std::uint64_t max_size);
Diagnostic file_changed(std::string_view path);
Diagnostic not_a_regular_file(std::string_view path);

// `expected_size` is a hint: a file may grow or shrink, and a pipe has no size.
Result<Buffer> read_to_end(FileReader& reader, std::uint64_t expected_size, std::string_view path,
                           const ReadOptions& options);

}  // namespace rondo::detail
