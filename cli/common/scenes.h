// Levels and molds as arguments: each belongs to the project above it.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "framework/console.h"
#include "rondo/project.h"

namespace rondo::cli {

// Reports its warnings and its project's. No value after an error.
std::optional<Scene> open_scene(Console& console, std::string_view path);

// The project that a folder lies in. No value after an error.
std::optional<Project> open_project_around(Console& console, std::string_view folder);
// The path of an existing file from the project's root. No value if it lies outside.
std::optional<std::string> path_from_root(const Project& project, std::string_view file);

// The scene and asset checks of one run. Many levels may share a mold or a project, whose problems
// are reported once.
class SceneChecks {
public:
    [[nodiscard]] static bool covers(std::string_view path);
    [[nodiscard]] static bool is_project_file(std::string_view path);

    // From any thread. It reports what lies in this file, and keeps the rest for finish().
    void inspect(Console& console, const std::string& path, Document document);
    // From any thread. Notes a file whose own errors have been reported, and which has no document.
    void pass_over(const std::string& path);
    // Reports, once each, the problems in other files that the inspected ones led to.
    void finish(Console& console);

private:
    using Identity = std::tuple<std::string, std::uint64_t, std::string_view, std::string>;

    struct OpenProject {
        Result<Project> project;
        Inspector inspector{*project};
    };

    const OpenProject& project_of(const std::string& file);
    std::vector<Diagnostic> find_problems(const std::string& path, Document document);
    static Identity identity(const Diagnostic& diagnostic);

    std::mutex mutex_;
    std::map<std::string, std::string> roots_;     // by folder
    std::map<std::string, OpenProject> projects_;  // by root
    std::set<std::string> passed_over_;
    std::set<Identity> reported_;
    std::map<Identity, Diagnostic> elsewhere_;
};

}  // namespace rondo::cli
