#include "framework/selection.h"

#include <algorithm>
#include <optional>
#include <set>

#include "framework/files.h"
#include "rondo/folders.h"
#include "rondo/glob.h"
#include "rondo/path.h"

namespace rondo::cli {
namespace {

// The same for two spellings of one path.
std::string identity_of(const std::string& name) {
    if (is_stdio(name)) return name;
    Result<std::string> real = native_file_system().real_path(name);
    return real ? *std::move(real) : name;
}

bool names_folder(const std::string& name) {
    if (is_stdio(name) || name.empty()) return false;
    const Result<FileInfo> info = native_file_system().stat(name);
    return info && info->kind == FileKind::folder;
}

// The folders above the current one are no part of it, so that `--exclude build` does not empty a
// checkout that lies in a folder of that name. Nothing for a path that is not below the current
// one.
std::optional<std::string> from_current_folder(const std::string& name) {
    if (std::optional<std::string> below = path::inside("", name)) return below;
    return path::inside(identity_of("."), identity_of(name));
}

class Selector {
public:
    Selector(Console& console, const Selection& selection, SettingsFinder& settings)
        : console_(console), selection_(selection), settings_(settings) {
        for (const std::string& pattern : selection.excluded) excluded_.add(pattern);
    }

    std::vector<std::string> run() {
        const auto is_negated = [](const std::string& each) { return each.starts_with('!'); };
        if (std::any_of(selection_.excluded.begin(), selection_.excluded.end(), is_negated)) {
            console_.refuse("--exclude cannot take a file back in with `!`");
            return {};
        }
        for (const std::string& name : selection_.paths) {
            const bool is_folder = names_folder(name);
            const std::string own_name(path::name(path::normalise(name)));
            if (excluded_.covers(from_current_folder(name).value_or(own_name), is_folder)) continue;
            const std::string identity = may_repeat() ? identity_of(name) : "";
            if (is_folder) {
                take_folder(name, identity);
            } else if (is_new(identity)) {
                files_.push_back(name);
                // This reads its settings, so that their problems are reported.
                static_cast<void>(settings_.format_of(name));
            }
        }
        take_problems();
        for (const Diagnostic& problem : problems_) {
            if (!is_syntax_error_of_taken_file(problem)) console_.report(problem);
        }
        return std::move(files_);
    }

private:
    [[nodiscard]] bool may_repeat() const { return selection_.paths.size() > 1; }
    bool is_new(const std::string& identity) {
        return !may_repeat() || seen_.insert(identity).second;
    }

    void take_folder(const std::string& folder, const std::string& identity) {
        const std::string plain_folder = path::normalise(folder);
        const std::optional<std::string> from_here = from_current_folder(folder);
        bool has_left_out = false;
        const auto accept = [&](std::string_view below, FileKind kind) {
            const bool is_folder = kind == FileKind::folder;
            const std::string whole = path::join(plain_folder, below);
            if (!is_folder && !settings_.includes(whole)) return false;
            const bool is_left_out =
                settings_.ignores_entry(whole, is_folder) || excluded_.matches(below, is_folder) ||
                (from_here && excluded_.matches(path::join(*from_here, below), is_folder));
            has_left_out = has_left_out || is_left_out;
            return !is_left_out;
        };
        const Result<Walk> walk =
            walk_folder(native_file_system(), folder,
                        {.accept = accept, .stay_inside = selection_.is_for_writing});
        if (!console_.accept(walk)) return;
        console_.report(walk->problems);
        if (walk->files.empty() && walk->problems.empty()) {
            const std::string message = "the folder has no *.ron, *.level, *.mold or *.meta file";
            console_.report({"no-files",
                             has_left_out ? message + " that is not ignored" : message,
                             {folder},
                             {},
                             Severity::warning});
        }
        take_problems();
        for (const std::string& file : walk->files) {
            const std::string whole = path::join(folder, file);
            if (!may_be_ignored(whole) && is_new(path::join(identity, file)))
                files_.push_back(whole);
        }
    }

    // Without its `ignore` list, nobody knows which files of a project a walk may rewrite.
    void take_problems() {
        for (Diagnostic& problem : settings_.take_problems()) {
            if (selection_.is_for_writing && problem.code == "ignore-not-applied") {
                problem.severity = Severity::error;
                projects_left_out_.push_back(
                    identity_of(path::join(path::parent(problem.place.file), ".")));
            }
            problems_.push_back(std::move(problem));
        }
    }

    [[nodiscard]] bool may_be_ignored(const std::string& file) const {
        return std::any_of(
            projects_left_out_.begin(), projects_left_out_.end(),
            [&](const std::string& project) { return path::inside(project, identity_of(file)); });
    }

    // The work on that file will report it, with the file's other errors.
    [[nodiscard]] bool is_syntax_error_of_taken_file(const Diagnostic& problem) const {
        const std::string& file = problem.place.file;
        if (problem.severity != Severity::error || problem.place.line == 0) return false;
        const auto is_that_file = [&](const std::string& taken) {
            return path::name(taken) == path::name(file) && identity_of(taken) == identity_of(file);
        };
        return std::any_of(files_.begin(), files_.end(), is_that_file) && !read_document(file);
    }

    Console& console_;
    const Selection& selection_;
    SettingsFinder& settings_;
    Globs excluded_;
    std::vector<Diagnostic> problems_;
    std::vector<std::string> projects_left_out_;
    std::set<std::string> seen_;
    std::vector<std::string> files_;
};

}  // namespace

std::vector<std::string> select_files(Console& console, const Selection& selection,
                                      SettingsFinder& settings) {
    return Selector(console, selection, settings).run();
}

}  // namespace rondo::cli
