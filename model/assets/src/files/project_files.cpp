#include "files/project_files.h"

#include <algorithm>

#include "files/meta.h"
#include "messages.h"
#include "rondo/detail/collector.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/project_path.h"
#include "rondo/detail/project_version.h"
#include "rondo/files.h"
#include "rondo/folders.h"
#include "rondo/foreign_files.h"
#include "rondo/glob.h"
#include "rondo/path.h"
#include "rondo/writer.h"
#include "settings/settings_file.h"

namespace rondo::detail {
namespace {

Result<Globs> read_ignore_list(FileSystem& files, std::string_view root, bool& has_project_file) {
    const Result<Document> project = load_document(files, path::join(root, project_file_name));
    if (is_error(project.error(), FileError::not_found)) return Globs();
    if (is_error(project.error(), FileError::not_a_folder))
        return Globs();  // the walk says it better
    if (!project) return project.error();
    has_project_file = is_rondo_project(*project);
    return has_project_file ? ignore_list_of(*project) : Globs();
}

// A walk follows links without saying where they were.
class LinkRecorder final : public ForwardingFileSystem {
public:
    using ForwardingFileSystem::ForwardingFileSystem;

    Result<std::vector<FolderEntry>> list(std::string_view folder) override {
        Result<std::vector<FolderEntry>> entries = ForwardingFileSystem::list(folder);
        for (const FolderEntry& entry : *entries) {
            if (entry.is_link) links.push_back(path::join(folder, entry.name));
        }
        return entries;
    }

    std::vector<std::string> links;
};

// Whether `path` is one of the sorted `paths`, or lies below one. An empty one is the root.
bool is_within_any(const std::vector<std::string>& paths, std::string_view path) {
    if (!paths.empty() && paths.front().empty()) return true;
    for (; !paths.empty() && !path.empty(); path = path::parent(path)) {
        if (std::binary_search(paths.begin(), paths.end(), path)) return true;
    }
    return false;
}

// The file that a `.meta` is for; any other file is its own.
std::string_view subject_of(std::string_view path) {
    if (path.ends_with(meta_suffix)) path.remove_suffix(meta_suffix.size());
    return path;
}

// Whether a reference could hold the path, and find the file by it.
bool is_nameable(std::string_view path) {
    const auto is_plain = [](char c) { return (c & 0x80) == 0 && c != '\\' && c != ':'; };
    if (std::all_of(path.begin(), path.end(), is_plain)) return true;
    return project_path(path) == path && Writer().value(path).finish().ok();
}

void sort_into_kinds(std::vector<std::string> paths, std::string_view root, ProjectFiles& project) {
    std::vector<std::string_view> described;
    project.assets.reserve(paths.size());
    const auto can_be_asset = [&](std::string_view file) {
        return !file.ends_with(".level") && !file.ends_with(meta_suffix) &&
               (file != project_file_name || !project.has_project_file);
    };
    for (std::string& file : paths) {
        const std::string_view subject = subject_of(file);
        if (subject.size() != file.size()) {
            if (can_be_asset(subject) && !is_mold_path(subject)) described.push_back(subject);
        } else if (can_be_asset(file) && is_nameable(file)) {
            if (is_document_path(file)) project.documents.push_back(file);
            project.assets.push_back({std::move(file)});
        } else if (is_document_path(file) && !is_mold_path(file)) {
            project.documents.push_back(std::move(file));
        } else {
            project.problems.push_back(asset_warning("bad-asset-name",
                                                     "no reference can name this file, so it gets "
                                                     "no ID: its path must be UTF-8, without "
                                                     "`\\`, and not begin like a drive",
                                                     whole_file(path::join(root, file))));
        }
    }
    // Taking off the suffix seldom changes the order: `a b.meta` comes before `a.meta`.
    if (!std::is_sorted(described.begin(), described.end())) {
        std::sort(described.begin(), described.end());
    }
    auto asset = project.assets.begin();
    for (const std::string_view subject : described) {
        while (asset != project.assets.end() && asset->path < subject) ++asset;
        if (asset != project.assets.end() && asset->path == subject) {
            asset->has_meta = true;
        } else if (is_nameable(subject)) {
            project.orphans.emplace_back(subject);
        }
    }
}

}  // namespace

Result<Globs> ignore_list_of(const Document& project) {
    if (const Result<> known = refuse_newer_version(project.root(), project_format_version); !known)
        return known.error();
    return Globs::read(project.root()["ignore"]);
}

std::vector<std::string> schema_folders_in(const Document& project) {
    std::vector<std::string> folders;
    if (*read_version(project.root(), project_format_version) < 2) return folders;
    const Value list = optional_field(project.root()["schemas"]);
    if (list.kind() != Kind::list) return folders;
    for (const Value folder : list) {
        if (folder.kind() == Kind::string)
            folders.push_back(with_forward_slashes(folder.get_or("")));
    }
    return folders;
}

bool is_project_root(FileSystem& files, std::string_view folder) {
    const std::string file = path::join(folder, project_file_name);
    const Result<FileInfo> info = files.stat(file);
    if (!info || info->kind != FileKind::file) return info.ok();
    const Result<Document> project = load_document(files, file);
    return !project || is_rondo_project(*project);
}

std::optional<std::string> real_path_inside(FileSystem& files, std::string_view root,
                                            std::string_view file) {
    const Result<std::string> real_root = files.real_path(root);
    const Result<std::string> real_file = files.real_path(file);
    return real_root && real_file ? path::inside(*real_root, *real_file) : std::nullopt;
}

bool ProjectFiles::may_hide(std::string_view path) const { return is_within_any(unseen, path); }

bool ProjectFiles::is_outside(std::string_view path) const {
    return is_within_any(links_to_outside, path);
}

Result<ProjectFiles> list_project(FileSystem& files, std::string_view root,
                                  std::string_view excluded) {
    ProjectFiles project;
    const Result<Globs> globs = read_ignore_list(files, root, project.has_project_file);
    if (!globs) return globs.error();

    const auto is_other_project = [&](std::string_view folder) {
        std::string location = path::join(root, folder);
        if (!is_project_root(files, location)) return false;
        if (!project.has_project_file) {
            project.problems.push_back(asset_warning(
                "other-project", "this folder is a project of its own, and is left out",
                whole_file(std::move(location))));
        }
        return true;
    };
    SettingsFinder settings = SettingsAccess::without_projects(files);
    const auto accept = [&](std::string_view file, FileKind kind) {
        const bool is_folder = kind == FileKind::folder;
        const std::string_view subject = is_folder ? file : subject_of(file);
        return subject != excluded && !globs->matches(subject, is_folder) &&
               !settings.ignores_entry(path::join(root, file), is_folder) &&
               !(is_folder && is_other_project(file));
    };
    LinkRecorder recorder(files);
    Result<Walk> walk = walk_folder(recorder, root, {.accept = accept});
    if (!walk) return walk.error();
    const std::vector<Diagnostic> settings_problems = settings.take_problems();
    if (const Diagnostic* error = first_error(settings_problems)) return *error;

    for (Diagnostic& problem : walk->problems) {
        project.unseen.push_back(path::inside(root, problem.place.file).value_or(""));
        project.problems.push_back(std::move(problem));
    }
    std::sort(project.unseen.begin(), project.unseen.end());
    project.has_links = !recorder.links.empty();
    for (const std::string& link : recorder.links) {
        if (real_path_inside(files, root, link)) continue;
        project.links_to_outside.push_back(path::inside(root, link).value_or(""));
    }
    std::sort(project.links_to_outside.begin(), project.links_to_outside.end());
    sort_into_kinds(std::move(walk->files), root, project);
    return project;
}

}  // namespace rondo::detail
