// What `set` and `remove` share.
#pragma once

#include <functional>
#include <string_view>

#include "framework/console.h"
#include "rondo/edit.h"

namespace rondo::cli {

inline constexpr std::string_view query_help =
    "A path such as window.size[0] or bindings[\"up\"]; . is the whole value";

// Reads, edits and replaces the file. After an error, or if no byte changes, it is left alone.
void edit_file(Console& console, std::string_view path,
               const std::function<void(Editor&, const Document&)>& edit);

}  // namespace rondo::cli
