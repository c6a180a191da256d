#include "common/scenes.h"

#include <utility>

#include "framework/files.h"
#include "reports/projects.h"
#include "rondo/path.h"

namespace rondo::cli {

std::optional<Scene> open_scene(Console& console, std::string_view path) {
    Result<Document> document = read_document(path);
    if (!console.accept(document)) return std::nullopt;
    const Result<Project> project = reports::open_project(Project::root_of(path));
    if (!console.accept(project)) return std::nullopt;
    console.report(project->warnings());
    Result<Scene> scene = project->load(*std::move(document));
    if (!console.accept(scene)) return std::nullopt;
    console.report(scene->warnings());
    return *std::move(scene);
}

std::optional<Project> open_project_around(Console& console, std::string_view folder) {
    if (!console.accept(native_file_system().list(folder))) return std::nullopt;
    const std::optional<std::string> root = find_project_root(native_file_system(), folder);
    if (!root) {
        console.refuse("there is no project.ron in `" + printable(folder.empty() ? "." : folder) +
                       "` or above it");
        return std::nullopt;
    }
    const Result<Project> project = reports::open_project(*root);
    return console.accept(project) ? std::optional(*project) : std::nullopt;
}

std::optional<std::string> path_from_root(const Project& project, std::string_view file) {
    FileSystem& files = native_file_system();
    return path::inside(*files.real_path(project.root()),
                        path::join(*files.real_path(path::parent(file)), path::name(file)));
}

}  // namespace rondo::cli
