#include "project/project_state.h"

#include <algorithm>

#include "rondo/path.h"

namespace rondo::detail::inline scenes {

Diagnostic no_project() { return {"no-project", "this belongs to no project: opening it failed"}; }

ProjectState::ProjectState(std::string_view root_folder, const ProjectOptions& options)
    : root(root_folder),
      regular_files(options.files != nullptr ? *options.files : native_file_system()),
      allocator(options.allocator),
      max_pieces(std::min<std::uint64_t>(options.max_pieces, 250'000'000)),
      max_diagnostics(std::max<std::size_t>(options.max_diagnostics, 1)),
      prototypes_(options.allocator),
      supplied_assets_(options.assets) {}

std::string ProjectState::full_path(std::string_view path) const { return path::join(root, path); }

Key ProjectState::key(std::string_view name) {
    const std::lock_guard lock(keys_mutex_);
    if (const auto known = keys_.find(name); known != keys_.end()) return known->second;
    const std::string& kept = key_names_.emplace_back(name);
    const Key key = PieceAccess::key(&kept, static_cast<std::uint32_t>(keys_.size()));
    keys_.emplace(kept, key);
    return key;
}

const PieceType* ProjectState::find_type(std::string_view name) const {
    const auto found = types_by_name_.find(name);
    return found != types_by_name_.end() ? found->second : nullptr;
}

std::string ProjectState::hint_for_type(std::string_view misspelt) const {
    Suggestion suggestion(misspelt);
    for (const std::string& name : type_names_) suggestion.consider(name);
    return suggestion.hint();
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

void ProjectState::replace_library(std::shared_ptr<MoldLibrary> library) {
    const std::lock_guard lock(library_mutex_);
    library_.swap(library);
}

}  // namespace rondo::detail::inline scenes
