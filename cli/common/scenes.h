// Levels and molds as arguments: each belongs to the project above it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "framework/console.h"
#include "rondo/project.h"

namespace rondo::cli {

// Reports its warnings and its project's. No value after an error.
std::optional<Scene> open_scene(Console& console, std::string_view path);

// The project that a folder lies in. No value after an error.
std::optional<Project> open_project_around(Console& console, std::string_view folder);
// The path of an existing file from the project's root. No value if it lies outside.
std::optional<std::string> path_from_root(const Project& project, std::string_view file);

}  // namespace rondo::cli
