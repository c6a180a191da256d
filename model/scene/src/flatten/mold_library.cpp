#include "flatten/mold_library.h"

#include <algorithm>

#include "flatten/mold_loader.h"

namespace rondo::detail::inline scenes {

void append_warnings(const Table& mold, WarnedPaths& warned, std::vector<Diagnostic>& out) {
    struct Step {
        const Table* table;
        std::size_t next_use = 0;
    };
    std::vector<Step> stack;
    const auto enter = [&](const Table* table) {
        if (table == nullptr || !table->has_warnings) return;
        if (warned.insert(table->source->path).second) stack.push_back({table});
    };
    for (enter(&mold); !stack.empty();) {
        const Table& table = *stack.back().table;
        if (stack.back().next_use < table.molds.size()) {
            enter(table.molds[stack.back().next_use++]);
        } else {
            out.insert(out.end(), table.diagnostics.begin(), table.diagnostics.end());
            stack.pop_back();
        }
    }
}

Flattened MoldLibrary::flatten(const SharedSource& source) {
    if (!source->is_usable) return {nullptr, source->diagnostics};
    MoldLoader loader(*this);
    std::unique_lock lock(mutex_);
    MoldLoader::Visit& top = loader.start_at(source);
    const Result<> prepared = loader.prepare(top);
    lock.unlock();

    Flattened result{nullptr, source->diagnostics};
    result.warned.insert(source->path);
    if (prepared) {
        result.table = flatten_source(*project_, *types_, source, top.links(),
                                      {.max_slots = loader.slots_left()});
        result.diagnostics = result.table->diagnostics;
    }
    loader.append_diagnostics(prepared, result.warned, result.diagnostics);
    if (first_error(result.diagnostics) != nullptr) result.table.reset();
    return result;
}

std::unique_ptr<Table> MoldLibrary::flatten_excerpt(const SharedSource& source) {
    MoldLoader loader(*this);
    const std::lock_guard lock(mutex_);
    MoldLoader::Visit& top = loader.start_at(source);
    const auto is_sound = [](const MoldLoader::Visit::Use& use) {
        return use.mold == nullptr || use.mold->is_sound;
    };
    if (!loader.prepare(top) || !top.is_sound ||
        !std::all_of(top.uses.begin(), top.uses.end(), is_sound))
        return nullptr;
    std::unique_ptr<Table> table =
        flatten_source(*project_, *types_, source, top.links(),
                       {.max_slots = loader.slots_left(), .is_excerpt = true});
    return first_error(table->diagnostics) == nullptr ? std::move(table) : nullptr;
}

Result<const Table*> MoldLibrary::find(const AssetReference& reference) {
    MoldLoader loader(*this);
    const std::lock_guard lock(mutex_);
    std::string complaint;
    MoldLoader::Visit* mold = loader.resolve(reference, complaint);
    if (mold == nullptr) return Diagnostic{"missing-mold", complaint};
    if (mold->table != nullptr) return mold->table;
    const Result<> prepared = loader.prepare(*mold);
    if (prepared) loader.flatten_mold(*mold);
    if (prepared && mold->is_sound) return mold->table;

    std::vector<Diagnostic> diagnostics = mold->diagnostics();
    WarnedPaths warned;
    loader.append_diagnostics(prepared, warned, diagnostics);
    return *first_error(diagnostics);
}

SharedSource MoldLibrary::source_at(const std::string& path) {
    const std::lock_guard lock(mutex_);
    const auto found = sources_.find(path);
    return found != sources_.end() ? found->second : nullptr;
}

std::shared_ptr<MoldLibrary> MoldLibrary::without(std::string_view path, AssetId id) {
    std::shared_ptr<MoldLibrary> library = with({});
    std::erase_if(library->sources_, [&](const auto& each) {
        return each.first == path || (id && each.second->id == id);
    });
    return library;
}

std::shared_ptr<MoldLibrary> MoldLibrary::with_types(const TypeSet& types) {
    std::shared_ptr<MoldLibrary> library = with({});
    library->types_ = &types;
    return library;
}

std::shared_ptr<MoldLibrary> MoldLibrary::with(std::span<const SharedSource> sources) {
    auto library = std::make_shared<MoldLibrary>(*project_, *types_);
    const std::lock_guard lock(mutex_);
    library->sources_ = sources_;
    for (const SharedSource& source : sources) library->sources_[source->path] = source;
    return library;
}

}  // namespace rondo::detail::inline scenes
