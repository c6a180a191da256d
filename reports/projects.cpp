#include "reports/projects.h"

#include <cstdlib>

#include "rondo/path.h"

namespace rondo::reports {

std::vector<std::string> schema_folders_of_environment() {
    const char* folder = std::getenv("RON_SCHEMA_DIR");
    if (folder == nullptr || *folder == '\0') return {};
    return {folder};
}

Result<Project> open_project(std::string_view root, FileSystem& files) {
    return Project::open(root,
                         {.files = &files, .schema_folders = schema_folders_of_environment()});
}

bool is_project_file(std::string_view path) { return path::name(path) == "project.ron"; }

bool is_mold(std::string_view path) { return path::extension(path) == ".mold"; }

bool is_level_or_mold(std::string_view path) {
    return path::extension(path) == ".level" || is_mold(path);
}

const Result<Project>& Projects::of(const std::string& file) {
    const std::lock_guard lock(mutex_);
    // Finding a root parses `project.ron`, so it is done once for each folder.
    const auto [folder, is_new] = roots_.try_emplace(std::string(path::parent(file)));
    if (is_new) folder->second = Project::root_of(file, files_);
    const std::string& root = folder->second;
    const auto known = projects_.find(root);
    if (known != projects_.end()) return known->second;
    return projects_.emplace(root, open_project(root, files_)).first->second;
}

}  // namespace rondo::reports
