#include "project/project_state.h"

#include <algorithm>

#include "rondo/path.h"
#include "storage/part_type.h"

namespace rondo::detail::inline scenes {

Diagnostic no_project() {
    return {"no-project", "this project or scene is empty: opening or loading it failed"};
}

ProjectState::ProjectState(std::string_view root_folder, const ProjectOptions& options)
    : root(root_folder),
      regular_files(options.files != nullptr ? *options.files : native_file_system()),
      allocator(options.allocator),
      max_pieces(std::min<std::uint64_t>(options.max_pieces, 250'000'000)),
      max_diagnostics(std::max<std::size_t>(options.max_diagnostics, 1)),
      types_in_code(options.types),
      schema_folders(options.schema_folders),
      supplied_assets_(options.assets) {}

std::string ProjectState::full_path(std::string_view path) const { return path::join(root, path); }

Result<Key> ProjectState::current_path(const PieceType& type, Key path) {
    const KeyInfo& written = info_of(path);
    const KeyInfo* current = written.property();
    if (!type.renamed.empty()) {
        const auto renamed = type.renamed.find(*current);
        if (renamed != type.renamed.end()) current = &info_of(renamed->second);
    }
    const DeclaredProperty* declared =
        declaration_of(*type.prototype, slot_of(*type.prototype, current->key()));
    if (declared == nullptr || !declared->rules().schema) {
        return current == written.property() ? path : keys.rebased(written.steps(), *current);
    }
    PartType part(declared);
    for (const KeyInfo* old : written.steps()) {
        const PropertyStep& step = old->step();
        const std::string_view name = step.is_field() ? part.current_name(step.name) : step.name;
        const Result<Key> next = name != step.name ? keys.inside(*current, step_by_name(name))
                                 : old->parent() == current ? old->key()
                                                            : keys.rebased({&old, 1}, *current);
        if (!next) return next;
        current = &info_of(*next);
        part.enter(current->step(), {});
    }
    return current->key();
}

std::uint8_t ProjectState::shape_number(Key property, std::string signature) {
    const std::lock_guard lock(library_mutex_);
    std::vector<std::string>& shapes = shapes_[PieceAccess::number(property)];
    const auto position = std::find(shapes.begin(), shapes.end(), signature) - shapes.begin();
    if (position == most_shapes_of_a_property) return 0;
    if (position == std::ssize(shapes)) shapes.push_back(std::move(signature));
    return static_cast<std::uint8_t>(position + 1);
}

Result<std::shared_ptr<const AssetIndex>> ProjectState::assets() {
    if (supplied_assets_) return supplied_assets_;
    const std::lock_guard lock(assets_mutex_);
    if (!built_assets_) {
        Result<AssetIndex> index = AssetIndex::from_project(*files, root);
        // That error is not kept, since the next call may find memory.
        if (index.error().code == out_of_memory().code) return index.error();
        if (!index) return built_assets_.emplace(index.error());
        built_assets_.emplace(std::make_shared<const AssetIndex>(*std::move(index)));
    }
    return *built_assets_;
}

void ProjectState::forget_assets() {
    const std::lock_guard lock(assets_mutex_);
    built_assets_.reset();
}

std::shared_ptr<MoldLibrary> ProjectState::library() {
    const std::lock_guard lock(library_mutex_);
    return library_;
}

const TypeSet& ProjectState::keep(std::unique_ptr<TypeSet> types) {
    const std::lock_guard lock(library_mutex_);
    return *type_sets_.emplace_back(std::move(types));
}

void ProjectState::replace_library(std::shared_ptr<MoldLibrary> library) {
    const std::lock_guard lock(library_mutex_);
    library_.swap(library);
}

}  // namespace rondo::detail::inline scenes
