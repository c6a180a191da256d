#include <algorithm>

#include "index_access.h"
#include "messages.h"
#include "rondo/detail/file_style.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/regular_files.h"
#include "scan/planning.h"

namespace rondo {
namespace detail {
namespace {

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

// No value if the scan changes no ID.
std::optional<AssetIndex> changed_index(const Survey& survey, const Claims& claims,
                                        const std::vector<Assignment>& assignments) {
    const auto is_same = [](const Claim& claim, const Assignment& a) { return claim.id == a.id; };
    if (std::equal(claims.of_assets.begin(), claims.of_assets.end(), assignments.begin(),
                   is_same)) {
        return std::nullopt;
    }
    std::vector<AssetIndex::Entry> entries;
    entries.reserve(assignments.size());
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        entries.push_back({survey.assets[i].path, assignments[i].id});
    }
    return AssetIndexAccess::make(std::move(entries));
}

// In the format and the line ending of the manifest that it replaces, if that was formatted.
Result<Buffer> formatted_manifest(Planning& planning, const std::string& file,
                                  std::string_view old_text) {
    const Result<Document> old = parse(Buffer::borrow(old_text), {.file = file});
    FormatOptions options = planning.formatting.options_for_new(file);
    const FileStyle style = old ? file_style(old->root()) : FileStyle();
    if (const auto own = old ? planning.formatting.options_of(*old) : std::nullopt) {
        options = *own;
        if (options.keep_indent && !style.indent.empty()) options.indent = style.indent;
    }
    options.keep_indent = false;
    const Result<Buffer> text = manifest_text(planning.index_after, style.line_ending == "\r\n");
    return text ? formatted_text(text->view(), options) : text.error();
}

void plan_manifest(Planning& planning, const std::string& file) {
    std::vector<Diagnostic>& diagnostics = planning.survey.diagnostics;
    const auto is_an_error = [](const Diagnostic& d) { return d.severity == Severity::error; };
    if (std::any_of(diagnostics.begin(), diagnostics.end(), is_an_error)) {
        return diagnostics.push_back(asset_warning(
            "change-held-back", "the manifest is not written, since the scan met errors",
            whole_file(file)));
    }
    const Result<Buffer> old = read_file(planning.files, file);
    const Result<Buffer> text = formatted_manifest(planning, file, old->view());
    if (!planning.accept(text) || (old && old->view() == text->view())) return;
    if (!is_error(old.error(), FileError::not_found) && !planning.accept(old)) return;
    FileEdit edit{.file = file, .after = std::string(text->view())};
    if (old) edit.before = old->view();
    planning.changes.push_back({AssetChange::Action::write_manifest, file, {}, std::move(edit)});
}

void plan_changes(FileSystem& files, const ScanOptions& options, Survey& survey, ScanPlan& plan) {
    const Claims claims = find_claims(survey);
    std::vector<Assignment> assignments = assign_ids(files, claims, survey);
    const std::optional<AssetIndex> changed = changed_index(survey, claims, assignments);
    Planning planning{files, survey, claims, std::move(assignments),
                      changed ? *changed : claims.index};
    plan_document_changes(planning);
    plan_meta_changes(planning);
    if (!options.manifest.empty()) plan_manifest(planning, std::string(options.manifest));

    plan.changes = std::move(planning.changes);
    const auto by_action = [](const auto& a, const auto& b) { return a.action < b.action; };
    if (!std::is_sorted(plan.changes.begin(), plan.changes.end(), by_action)) {
        std::stable_sort(plan.changes.begin(), plan.changes.end(), by_action);
    }
    for (const AssetIndex::Entry& entry : planning.index_after.entries()) {
        ++(is_mold_path(entry.path) ? plan.mold_count : plan.asset_count);
    }
}

}  // namespace
}  // namespace detail

Result<ScanPlan> plan_scan(FileSystem& files, std::string_view folder,
                           const ScanOptions& options) RONDO_TRY {
    const detail::HeapWatch heap;
    detail::RegularFiles regular(files);
    const Result<> allowed = detail::refuse_precious_manifest(regular, options.manifest);
    if (!allowed) return allowed.error();
    // Otherwise a misspelt folder would scan the project around it.
    const Result<FileInfo> info = files.stat(folder);
    if (!info) return info.error();
    if (info->kind != FileKind::folder) return file_error(FileError::not_a_folder, folder);

    ScanPlan plan{.root = find_project_root(files, folder).value_or(std::string(folder))};
    const std::string manifest =
        options.manifest.empty()
            ? ""
            : detail::real_path_inside(files, plan.root, options.manifest).value_or("");
    Result<detail::Survey> survey = detail::start_survey(regular, plan.root, manifest);
    if (!survey) return survey.error();
    if (detail::survey_assets(regular, options, *survey)) {
        detail::survey_documents(regular, options, *survey);
        detail::plan_changes(regular, options, *survey, plan);
    }
    plan.diagnostics = std::move(survey->diagnostics);
    plan.hashed_count = survey->hashed_count;
    return heap.checked<ScanPlan>(std::move(plan));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
