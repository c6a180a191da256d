#include "rondo/project.h"

#include <algorithm>

#include "flatten/mold_survey.h"
#include "project/project_state.h"
#include "project/sources.h"
#include "project/type_reader.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/path.h"
#include "runtime/world.h"

namespace rondo {
namespace {

detail::SharedSource source_of_document(const detail::ProjectState& project, Document document) {
    const std::string_view extension = path::extension(document.file());
    detail::SourceInfo info{
        .path = path::inside(project.root, document.file()).value_or(""),
        .is_mold = extension == ".mold" || (extension != ".level" && document.root()["id"])};
    return make_source(project, std::move(document), std::move(info));
}

// Building the index walks the whole project, which a file without references is spared.
bool refers_to_assets(const Document& document) {
    const auto values = document.root().subtree();
    return std::any_of(values.begin(), values.end(),
                       [](const Value& value) { return is_asset_reference(value); });
}

std::vector<Diagnostic> with_asset_problems(detail::ProjectState& project,
                                            const detail::Source& source,
                                            std::vector<Diagnostic> problems) {
    if (!source.is_usable || !refers_to_assets(source.document)) return problems;
    const Result<std::shared_ptr<const AssetIndex>> index = project.assets();
    if (!index) {
        problems.push_back(index.error());
        return problems;
    }
    for (Diagnostic& warning :
         check_asset_references(**index, source.document, {.broken_molds = false})) {
        problems.push_back(std::move(warning));
    }
    return problems;
}

}  // namespace

Result<Project> Project::open(std::string_view root, const ProjectOptions& options) RONDO_TRY {
    const detail::HeapWatch heap;
    Project project;
    project.state_ = std::make_shared<detail::ProjectState>(root, options);
    const Result<const detail::TypeSet*> types = detail::TypeReader::read(*project.state_);
    if (!types) return types.error();
    project.state_->replace_library(
        std::make_shared<detail::MoldLibrary>(*project.state_, **types));
    return heap.checked<Project>(std::move(project));
}
RONDO_OR_OUT_OF_MEMORY

std::string Project::root_of(std::string_view file, FileSystem& files) {
    const std::string_view folder = path::parent(file);
    return find_project_root(files, folder).value_or(std::string(folder));
}

std::string_view Project::root() const noexcept {
    return state_ ? std::string_view(state_->root) : std::string_view();
}

std::span<const Diagnostic> Project::warnings() const noexcept {
    if (!state_) return {};
    return state_->library()->types().warnings;
}

std::vector<TypeDescription> Project::types() const {
    std::vector<TypeDescription> types;
    if (!state_) return types;
    const detail::TypeSet& set = state_->library()->types();
    for (const std::string& name : set.names()) {
        TypeDescription& type = types.emplace_back(TypeDescription{name});
        for (const detail::DeclaredProperty& property : set.find(name)->properties) {
            const detail::PropertyRules& rules = property.rules();
            type.properties.push_back({property.key(), value_of(property.cell()), rules.schema,
                                       rules.doc, rules.was, rules.is_saved});
        }
    }
    return types;
}

Key Project::key(std::string_view property) const { return state_ ? state_->key(property) : Key(); }

Result<Key> Project::path(std::string_view query) const RONDO_TRY {
    if (!state_) return detail::no_project();
    return state_->keys.path(query);
}
RONDO_OR_OUT_OF_MEMORY

Result<std::shared_ptr<const AssetIndex>> Project::assets() const RONDO_TRY {
    if (!state_) return detail::no_project();
    return state_->assets();
}
RONDO_OR_OUT_OF_MEMORY

Result<Scene> Project::load(std::string_view path) const RONDO_TRY {
    if (!state_) return detail::no_project();
    const Result<std::string> inside = detail::path_in_project(path);
    if (!inside) return inside.error();
    const bool is_mold = path::extension(*inside) == ".mold";
    return detail::make_scene(state_, state_->library(), read_source(*state_, *inside, is_mold));
}
RONDO_OR_OUT_OF_MEMORY

Result<Scene> Project::load(Document document) const RONDO_TRY {
    if (!state_) return detail::no_project();
    return detail::make_scene(state_, state_->library(),
                              source_of_document(*state_, std::move(document)));
}
RONDO_OR_OUT_OF_MEMORY

std::vector<Diagnostic> Project::inspect(Document document) const {
    if (!state_) return {detail::no_project()};
    const detail::SharedSource source = source_of_document(*state_, std::move(document));
    const std::shared_ptr<detail::MoldLibrary> library = state_->library();
    return with_asset_problems(*state_, *source, library->flatten(source).diagnostics);
}

Inspector::Inspector(const Project& project)
    : project_(detail::PieceAccess::state(project)),
      molds_(project_ ? std::make_shared<detail::MoldSurvey>(*project_) : nullptr) {}

std::vector<Diagnostic> Inspector::inspect(Document document) const {
    if (!project_) return {detail::no_project()};
    const detail::SharedSource source = source_of_document(*project_, std::move(document));
    return with_asset_problems(*project_, *source, molds_->problems_in(source));
}

std::vector<Diagnostic> Inspector::shared_problems() const {
    if (!project_) return {};
    std::vector<Diagnostic> problems = molds_->problems_of_molds();
    const std::vector<Diagnostic>& warnings = project_->library()->types().warnings;
    problems.insert(problems.begin(), warnings.begin(), warnings.end());
    return problems;
}

}  // namespace rondo
