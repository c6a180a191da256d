// Paths as text: nothing here looks at a file system. On Windows, `\` separates names too, and
// `C:/` and `//server/share/` are roots. A string_view result points into the argument.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rondo/export.h"

namespace rondo::path {

[[nodiscard]] RONDO_API bool is_absolute(std::string_view path) noexcept;

// "b.png" for "a/b.png".
[[nodiscard]] RONDO_API std::string_view name(std::string_view path) noexcept;
// ".meta" for "a/b.png.meta". Nothing for "a/b" or ".gitignore".
[[nodiscard]] RONDO_API std::string_view extension(std::string_view path) noexcept;
// "a" for "a/b", "" for "a", and a root for itself. A FileSystem takes "" as the current folder.
[[nodiscard]] RONDO_API std::string_view parent(std::string_view path) noexcept;

// `path` alone if it is absolute, or if `folder` is "" or ".".
[[nodiscard]] RONDO_API std::string join(std::string_view folder, std::string_view path);
// With single `/` between names, none at the end, no `.`, and `..` only at the start of a relative
// path. The current folder is "".
[[nodiscard]] RONDO_API std::string normalise(std::string_view path);
// "b/c" for "a/b/c" inside "a", both normalised first. No value if `path` is not inside `folder`.
[[nodiscard]] RONDO_API std::optional<std::string> inside(std::string_view folder,
                                                          std::string_view path);

}  // namespace rondo::path
