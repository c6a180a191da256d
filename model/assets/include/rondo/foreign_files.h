// Other programs have files named `*.meta` and `project.ron` too. These tell theirs from Rondo's.
#pragma once

#include <string_view>

#include "rondo/document.h"
#include "rondo/export.h"

namespace rondo {

// Whether the UTF-8 text of a `.meta` file is another engine's, such as Bevy's, Fyrox's or Unity's.
// Rondo never checks, formats or rewrites those. A damaged or newer one of Rondo's gives false.
[[nodiscard]] RONDO_API bool is_foreign_meta(std::string_view text);

// Whether a parsed `project.ron` is Rondo's, even if it is damaged or newer. Another program's is
// plain RON, and marks no project's root.
[[nodiscard]] RONDO_API bool is_rondo_project(const Document& project_file) noexcept;

}  // namespace rondo
