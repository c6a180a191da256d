#include "common/scenes.h"

#include <utility>

#include "common/schemas.h"
#include "framework/files.h"
#include "rondo/foreign_files.h"
#include "rondo/path.h"

namespace rondo::cli {
namespace {

Result<Project> open_project(std::string_view root) {
    return Project::open(root, {.schema_folders = schema_folders_of_environment()});
}

void append_diagnostics(std::vector<Diagnostic>& to, std::span<const Diagnostic> from) {
    to.insert(to.end(), from.begin(), from.end());
}

// Loading a scene gives only the first syntax error of a mold or project file that it needs.
// False, with nothing reported, if the file has none.
bool report_syntax_errors_in(Console& console, const std::string& path) {
    const Result<TextFile> file = read_text(native_file_system(), path);
    if (!file) return false;
    const Result<Document> document = parse(Buffer::borrow(file->text.view()), {.file = path});
    if (!document) console.report_syntax_errors(file->text.view(), document.error());
    return !document;
}

}  // namespace

std::optional<Scene> open_scene(Console& console, std::string_view path) {
    Result<Document> document = read_document(path);
    if (!console.accept(document)) return std::nullopt;
    const Result<Project> project = open_project(Project::root_of(path));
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
    const Result<Project> project = open_project(*root);
    return console.accept(project) ? std::optional(*project) : std::nullopt;
}

std::optional<std::string> path_from_root(const Project& project, std::string_view file) {
    FileSystem& files = native_file_system();
    return path::inside(*files.real_path(project.root()),
                        path::join(*files.real_path(path::parent(file)), path::name(file)));
}

bool SceneChecks::is_project_file(std::string_view path) {
    return path::name(path) == "project.ron";
}

bool SceneChecks::covers(std::string_view path) {
    const std::string_view extension = path::extension(path);
    return extension == ".level" || extension == ".mold" || is_project_file(path);
}

const SceneChecks::OpenProject& SceneChecks::project_of(const std::string& file) {
    const std::lock_guard lock(mutex_);
    // Finding a root parses `project.ron`, so it is done once for each folder.
    const auto [folder, is_new] = roots_.try_emplace(std::string(path::parent(file)));
    if (is_new) folder->second = Project::root_of(file);
    const std::string& root = folder->second;
    const auto known = projects_.find(root);
    if (known != projects_.end()) return known->second;
    return projects_.emplace(root, OpenProject{open_project(root)}).first->second;
}

std::vector<Diagnostic> SceneChecks::find_problems(const std::string& path, Document document) {
    if (is_project_file(path) && !is_rondo_project(document)) return {};
    const auto& [project, inspector] = project_of(path);
    if (!project) return {project.error()};
    if (!is_project_file(path)) return inspector.inspect(std::move(document));

    std::vector<Diagnostic> problems;
    append_diagnostics(problems, project->warnings());
    if (const auto assets = project->assets()) {
        append_diagnostics(problems, check_asset_references(**assets, document));
        append_diagnostics(problems, (*assets)->problems());
    } else {
        problems.push_back(assets.error());
    }
    return problems;
}

void SceneChecks::inspect(Console& console, const std::string& path, Document document) {
    const std::vector<Diagnostic> problems = find_problems(path, std::move(document));
    const std::string own_file = path::normalise(path);
    const std::lock_guard lock(mutex_);
    for (const Diagnostic& problem : problems) {
        Identity key = identity(problem);
        if (std::get<0>(key) == own_file) {
            // This one is among the document's own warnings too.
            if (problem.code != "lone-cr") console.report(problem);
            reported_.insert(std::move(key));
        } else {
            elsewhere_.emplace(std::move(key), problem);
        }
    }
}

void SceneChecks::pass_over(const std::string& path) {
    const std::lock_guard lock(mutex_);
    passed_over_.insert(path::normalise(path));
}

void SceneChecks::finish(Console& console) {
    for (const auto& [root, open] : projects_) {
        for (const Diagnostic& problem : open.inspector.shared_problems()) {
            elsewhere_.emplace(identity(problem), problem);
        }
    }
    std::string_view last_read;  // the problems are sorted by file
    for (const auto& [key, problem] : elsewhere_) {
        const std::string& file = std::get<0>(key);
        if (reported_.contains(key) || passed_over_.contains(file)) continue;
        const bool is_error_in_text =
            problem.severity == Severity::error && problem.place.line != 0;
        if (is_error_in_text && std::exchange(last_read, file) != file &&
            report_syntax_errors_in(console, problem.place.file)) {
            passed_over_.insert(file);
        } else {
            console.report(problem);
        }
    }
}

SceneChecks::Identity SceneChecks::identity(const Diagnostic& diagnostic) {
    return {path::normalise(diagnostic.place.file), diagnostic.place.offset, diagnostic.code,
            diagnostic.message};
}

}  // namespace rondo::cli
