// The first half of a safe write, which replace_file() and saves share. Not API.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rondo/export.h"
#include "rondo/file_system.h"

namespace rondo::detail {

// Where the file that `path` names really is. Fails if it exists and is no regular file.
RONDO_API Result<std::string> replacement_target(FileSystem& files, std::string_view path);

// Writes `parts` to a new hidden file beside `target`, with its permissions, and returns the closed
// file's path. A failure leaves no file behind.
RONDO_API Result<std::string> write_temporary(FileSystem& files, std::string_view target,
                                              std::span<const std::string_view> parts, bool sync);

// Whether `name` is one that write_temporary() gives for `target`.
[[nodiscard]] RONDO_API bool is_temporary_of(std::string_view name, std::string_view target);

// `error` as a failure to write `path`, whichever name the step that failed was working on.
[[nodiscard]] RONDO_API Diagnostic write_error(Diagnostic error, std::string_view path);

}  // namespace rondo::detail
