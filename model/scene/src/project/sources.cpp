#include "project/sources.h"

#include "project/project_state.h"
#include "rondo/detail/project_path.h"

namespace rondo::detail::inline scenes {

SharedSource make_source(const ProjectState& project, Result<Document> document, SourceInfo info) {
    return make_source(std::move(document), std::move(info), project.allocator,
                       project.max_diagnostics);
}

SharedSource read_source(const ProjectState& project, std::string path, bool is_mold) {
    Encoding encoding = Encoding::utf8;
    Result<Document> document = load_document(*project.files, project.full_path(path),
                                              {.allocator = project.allocator}, &encoding);
    return make_source(project, std::move(document), {std::move(path), is_mold, encoding});
}

bool is_absent(const Source& source) noexcept {
    if (source.diagnostics.empty()) return false;
    const Diagnostic& error = source.diagnostics.front();
    return is_error(error, FileError::not_found) || is_error(error, FileError::not_a_file) ||
           is_error(error, FileError::not_a_folder) || is_error(error, FileError::bad_path);
}

Result<std::string> path_in_project(std::string_view path) {
    if (std::optional<std::string> inside = project_path(path)) return *std::move(inside);
    return Diagnostic{
        "bad-asset-path",
        in_backticks(path) + " is not inside the project; paths start at the project's root"};
}

}  // namespace rondo::detail::inline scenes
