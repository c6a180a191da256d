// The levels and molds of a project, by their paths.
#pragma once

#include <string>
#include <string_view>

#include "level_file/source.h"

namespace rondo::detail::inline scenes {

class ProjectState;

// make_source() with the project's allocator and limit.
SharedSource make_source(const ProjectState& project, Result<Document> document, SourceInfo info);
// Reads the file at `path`, from the project's root. Never null: a failure is in its diagnostics.
SharedSource read_source(const ProjectState& project, std::string path, bool is_mold);
// Whether `source` could not be read because there is no such file.
bool is_absent(const Source& source) noexcept;
// A caller's path, checked and spelt as those in references are.
Result<std::string> path_in_project(std::string_view path);

}  // namespace rondo::detail::inline scenes
