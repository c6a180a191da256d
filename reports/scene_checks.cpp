#include "reports/scene_checks.h"

#include <utility>

#include "rondo/files.h"
#include "rondo/foreign_files.h"
#include "rondo/path.h"

namespace rondo::reports {
namespace {

void append_diagnostics(std::vector<Diagnostic>& to, std::span<const Diagnostic> from) {
    to.insert(to.end(), from.begin(), from.end());
}

// Loading a scene gives only the first syntax error of a mold or project file that it needs.
// False, with nothing reported, if the file has none.
bool report_syntax_errors_in(Reporter& reporter, FileSystem& files, const std::string& path) {
    const Result<TextFile> file = read_text(files, path);
    if (!file) return false;
    const Result<Document> document = parse(Buffer::borrow(file->text.view()), {.file = path});
    if (!document) reporter.report_syntax_errors(file->text.view(), document.error());
    return !document;
}

}  // namespace

const Inspector& SceneChecks::inspector_of(const Project& project) {
    const std::lock_guard lock(mutex_);
    return inspectors_.try_emplace(project.root(), project).first->second;
}

std::vector<Diagnostic> SceneChecks::find_problems(const std::string& path, Document document) {
    if (is_project_file(path) && !is_rondo_project(document)) return {};
    const Result<Project>& project = projects_.of(path);
    if (!project) return {project.error()};
    const Inspector& inspector = inspector_of(*project);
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

void SceneChecks::inspect(Reporter& reporter, const std::string& path, Document document) {
    const std::vector<Diagnostic> problems = find_problems(path, std::move(document));
    const std::string own_file = path::normalise(path);
    const std::lock_guard lock(mutex_);
    for (const Diagnostic& problem : problems) {
        Identity key = identity(problem);
        if (std::get<0>(key) == own_file) {
            // This one is among the document's own warnings too.
            if (problem.code != "lone-cr") reporter.report(problem);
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

void SceneChecks::finish(Reporter& reporter) {
    for (const auto& [root, inspector] : inspectors_) {
        for (const Diagnostic& problem : inspector.shared_problems()) {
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
            report_syntax_errors_in(reporter, projects_.files(), problem.place.file)) {
            passed_over_.insert(file);
        } else {
            reporter.report(problem);
        }
    }
}

SceneChecks::Identity SceneChecks::identity(const Diagnostic& diagnostic) {
    return {path::normalise(diagnostic.place.file), diagnostic.place.offset, diagnostic.code,
            diagnostic.message};
}

}  // namespace rondo::reports
