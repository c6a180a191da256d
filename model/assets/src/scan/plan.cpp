#include <algorithm>

#include "files/manifest.h"
#include "index_access.h"
#include "messages.h"
#include "rondo/detail/regular_files.h"
#include "scan/planning.h"

namespace rondo {
namespace detail {
namespace {

// Empty if there is no manifest, or if it lies outside the project.
std::string manifest_inside(FileSystem& files, std::string_view root, std::string_view manifest) {
    if (manifest.empty()) return {};
    const Result<std::string> real_root = files.real_path(root);
    const Result<std::string> real_file = files.real_path(manifest);
    return real_root && real_file ? path::inside(*real_root, *real_file).value_or("") : "";
}

// A typo on the command line must not cost a level or an asset.
Result<> refuse_precious_manifest(FileSystem& files, std::string_view manifest) {
    if (manifest.empty() || !files.stat(manifest)) return {};
    if (!is_scene_path(manifest) && path::name(manifest) != project_file_name &&
        !manifest.ends_with(meta_suffix) && !files.stat(meta_path(manifest))) {
        return {};
    }
    const Result<Document> document = load_document(files, manifest);
    if (document && AssetIndex::from_manifest(*document)) return {};
    return Diagnostic{"io-exists",
                      "this file is part of a project, and no manifest will replace it",
                      whole_file(std::string(manifest))};
}

AssetIndex index_after(const Survey& survey, const std::vector<Assignment>& assignments) {
    std::vector<AssetIndex::Entry> entries;
    entries.reserve(assignments.size());
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        entries.push_back({survey.assets[i].path, assignments[i].id});
    }
    return AssetIndexAccess::make(std::move(entries));
}

void plan_manifest(Planning& planning, const std::string& file) {
    std::vector<Diagnostic>& diagnostics = planning.survey.diagnostics;
    const auto is_an_error = [](const Diagnostic& d) { return d.severity == Severity::error; };
    if (std::any_of(diagnostics.begin(), diagnostics.end(), is_an_error)) {
        return diagnostics.push_back(asset_warning(
            "change-held-back", "the manifest is not written, since the scan met errors",
            whole_file(file)));
    }
    Result<std::string> text = manifest_text(planning.index);
    const Result<Buffer> old = read_file(planning.files, file);
    if (!planning.accept(text) || (old && old->view() == *text)) return;
    if (!is_error(old.error(), FileError::not_found) && !planning.accept(old)) return;
    FileEdit edit{.file = file, .after = *std::move(text)};
    if (old) edit.before = old->view();
    planning.changes.push_back({AssetChange::Action::write_manifest, file, {}, std::move(edit)});
}

Result<Survey> survey_project(FileSystem& files, std::string_view folder,
                              const ScanOptions& options) {
    // Otherwise a misspelt folder would scan the project around it.
    const Result<FileInfo> info = files.stat(folder);
    if (!info) return info.error();
    if (info->kind != FileKind::folder) return file_error(FileError::not_a_folder, folder);

    Survey survey;
    survey.root = find_project_root(files, folder).value_or(std::string(folder));
    Result<ProjectFiles> listing =
        list_project(files, survey.root, manifest_inside(files, survey.root, options.manifest));
    if (!listing) return listing.error();
    survey.listing = *std::move(listing);
    survey.diagnostics = std::move(survey.listing.problems);
    survey_assets(files, options, survey);
    survey_documents(files, options, survey);
    return survey;
}

}  // namespace
}  // namespace detail

Result<ScanPlan> plan_scan(FileSystem& files, std::string_view folder, const ScanOptions& options) {
    detail::RegularFiles regular(files);
    const Result<> allowed = detail::refuse_precious_manifest(regular, options.manifest);
    if (!allowed) return allowed.error();
    Result<detail::Survey> survey = detail::survey_project(regular, folder, options);
    if (!survey) return survey.error();

    detail::Planning planning{regular, *survey, detail::assign_ids(regular, *survey), {}};
    planning.index = detail::index_after(*survey, planning.assignments);
    detail::plan_document_changes(planning);
    detail::plan_meta_changes(planning);
    if (!options.manifest.empty()) detail::plan_manifest(planning, std::string(options.manifest));

    const auto by_action = [](const auto& a, const auto& b) { return a.action < b.action; };
    if (!std::is_sorted(planning.changes.begin(), planning.changes.end(), by_action)) {
        std::stable_sort(planning.changes.begin(), planning.changes.end(), by_action);
    }
    const std::size_t asset_count = survey->listing.assets.size();
    return ScanPlan{.root = std::move(survey->root),
                    .changes = std::move(planning.changes),
                    .diagnostics = std::move(survey->diagnostics),
                    .asset_count = asset_count,
                    .mold_count = survey->assets.size() - asset_count,
                    .hashed_count = survey->hashed_count};
}

}  // namespace rondo
