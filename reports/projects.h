// What files are checked against: their projects and their schemas, each of which is read once.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "rondo/project.h"
#include "rondo/schema_finder.h"

namespace rondo::reports {

// `RON_SCHEMA_DIR`, if it is set.
std::vector<std::string> schema_folders_of_environment();

// Make a new one to see changes to the files.
class Projects {
public:
    explicit Projects(FileSystem& files)
        : files_(files), schemas_(files, schema_folders_of_environment()) {}

    [[nodiscard]] FileSystem& files() const { return files_; }
    // For one thread at a time.
    [[nodiscard]] SchemaFinder& schemas() { return schemas_; }
    // The project that a file belongs to. From any thread.
    [[nodiscard]] const Result<Project>& of(const std::string& file);

private:
    FileSystem& files_;
    SchemaFinder schemas_;
    std::mutex mutex_;
    std::map<std::string, std::string> roots_;         // by folder
    std::map<std::string, Result<Project>> projects_;  // by root
};

Result<Project> open_project(std::string_view root, FileSystem& files = native_file_system());

[[nodiscard]] bool is_project_file(std::string_view path);
[[nodiscard]] bool is_mold(std::string_view path);
[[nodiscard]] bool is_level_or_mold(std::string_view path);

}  // namespace rondo::reports
