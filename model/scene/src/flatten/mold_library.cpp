#include "flatten/mold_library.h"

#include "flatten/mold_loader.h"

namespace rondo::detail::inline scenes {

Flattened MoldLibrary::flatten(const SharedSource& source) {
    if (!source->is_usable) return {nullptr, source->diagnostics};
    MoldLoader loader(*this);
    std::unique_lock lock(mutex_);
    MoldLoader::Visit& top = loader.start_at(source);
    const bool fits = loader.prepare(top);
    lock.unlock();

    Flattened result{nullptr, source->diagnostics};
    if (fits) {
        result.table = loader.flatten(top, false);
        result.diagnostics = result.table->diagnostics;
    }
    loader.append_diagnostics(result.diagnostics);
    if (first_error(result.diagnostics) != nullptr) result.table.reset();
    return result;
}

Result<const Table*> MoldLibrary::find(const AssetReference& reference,
                                       std::vector<Diagnostic>& warnings) {
    MoldLoader loader(*this);
    const std::lock_guard lock(mutex_);
    std::string complaint;
    MoldLoader::Visit* mold = loader.resolve(reference, complaint);
    if (mold == nullptr) return Diagnostic{"missing-mold", complaint};
    if (loader.prepare(*mold)) loader.flatten_mold(*mold);

    std::vector<Diagnostic> diagnostics = mold->diagnostics();
    loader.append_diagnostics(diagnostics);
    if (const Diagnostic* error = first_error(diagnostics)) return *error;
    warnings = std::move(diagnostics);
    return mold->table;
}

std::shared_ptr<MoldLibrary> MoldLibrary::without(std::string_view path) {
    std::shared_ptr<MoldLibrary> library = with({});
    library->sources_.erase(std::string(path));
    return library;
}

std::shared_ptr<MoldLibrary> MoldLibrary::with(std::span<const SharedSource> sources) {
    auto library = std::make_shared<MoldLibrary>(*project_);
    const std::lock_guard lock(mutex_);
    library->sources_ = sources_;
    for (const SharedSource& source : sources) library->sources_[source->path] = source;
    return library;
}

}  // namespace rondo::detail::inline scenes
