// Copies of molds that are made at run time.
#include <algorithm>

#include "project/project_state.h"
#include "project/sources.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {

void derive_ids(const Table& mold, PieceId copy, std::vector<PieceId>& ids) {
    ids.resize(mold.size());
    for (std::uint32_t i = mold.size(); i-- > 0;) {
        const TableEntry& entry = mold.entries[i];
        const PieceId owner = entry.owner == no_index ? copy : ids[entry.owner];
        ids[i] = i == mold.root ? copy : combine(owner, entry.step);
    }
}

Result<std::uint32_t> World::find_mold(std::string_view path) {
    const auto known = content->molds_by_name.find(absl::string_view(path.data(), path.size()));
    if (known != content->molds_by_name.end()) return known->second;
    return add_mold({.path = std::string(path)}, std::string(path), false);
}

// No path in a project starts with a slash, so these names differ from those of the paths.
Result<std::uint32_t> World::find_mold(const AssetReference& reference) {
    return add_mold(reference, "/" + to_string(reference.id) + reference.path, false);
}

Result<std::uint32_t> World::find_saved_mold(const AssetReference& reference) {
    return add_mold(reference, "//" + to_string(reference.id) + reference.path, true);
}

Result<std::uint32_t> World::add_mold(const AssetReference& reference, const std::string& name,
                                      bool keeps_id) {
    const auto known = content->molds_by_name.find(name);
    if (known != content->molds_by_name.end()) return known->second;
    const Result<std::string> path = path_in_project(reference.path);
    if (!path) return path.error();
    const HeapWatch heap;
    const Result<const Table*> found = heap.checked(content->library->find({reference.id, *path}));
    if (!found) return found.error();
    const Table& table = **found;
    append_warnings(table, content->warned, content->warnings);

    std::vector<SpawnedMold>& molds = content->spawned_molds;
    const AssetId id = keeps_id ? reference.id : table.source->id;
    const std::string saved_name = "//" + to_string(id) + table.source->path;
    const auto same = content->molds_by_name.find(saved_name);
    auto index = static_cast<std::uint32_t>(molds.size());
    if (same != content->molds_by_name.end()) {
        index = same->second;
    } else {
        const std::uint32_t first = molds.empty()
                                        ? content->level->size()
                                        : molds.back().first_entry + molds.back().table->size();
        if (table.size() >= vacant_entry - first) return out_of_memory();
        molds.push_back({&table, first, id});
        content->molds_by_name.emplace(saved_name, index);
    }
    content->molds_by_name.emplace(name, index);
    return index;
}

// False if one of them is taken.
bool World::derive_spawn_ids(const Table& mold, PieceId id) {
    derive_ids(mold, id, spawn_ids_);
    return std::none_of(spawn_ids_.begin(), spawn_ids_.end(),
                        [&](PieceId each) { return number_of(each) != no_index; });
}

Result<Piece> World::spawn(std::uint32_t mold, const Piece& parent, PieceId id) {
    const Table* table = content->spawned_molds[mold].table;
    const std::uint32_t first_entry = content->spawned_molds[mold].first_entry;
    if (content->size + table->size() > project->max_pieces) {
        return Diagnostic{"too-many-pieces", "this copy would take the scene past the limit of " +
                                                 std::to_string(project->max_pieces) + " pieces"};
    }
    const std::size_t numbers = records.size_after(table->size());
    if (!records.reserve(numbers) || !content->index.reserve(numbers, id_of())) {
        return out_of_memory();
    }
    if (id && !derive_spawn_ids(*table, id)) {
        return Diagnostic{"duplicate-id", "the ID " + to_string(id) + " is already taken"};
    }
    while (!id) {
        const PieceId drawn = content->ids.next();
        if (!content->kept.names(drawn) && derive_spawn_ids(*table, drawn)) id = drawn;
    }

    spawn_numbers_.assign(table->size(), no_index);
    for (std::uint32_t i = 0; i < table->size(); ++i) {
        if (!table->entries[i].is_absent) spawn_numbers_[i] = records.take();
    }
    const bool is_under_inactive = parent && !parent.is_active();
    for (std::uint32_t i = 0; i < table->size(); ++i) {
        const TableEntry& entry = table->entries[i];
        if (entry.is_absent) continue;
        Record& record = records[spawn_numbers_[i]];
        record.prototype = entry.prototype;
        ++record.generation;
        record.entry = (first_entry + i) & vacant_entry;
        record.inactive = is_under_inactive || entry.is_inactive;
        record.id = spawn_ids_[i].value;
        record.parent =
            i == table->root ? PieceAccess::number(parent) : spawn_numbers_[entry.parent];
        content->index.insert(record.id, spawn_numbers_[i], id_of());
        link(spawn_numbers_[i]);
    }
    return piece(spawn_numbers_[table->root]);
}

}  // namespace rondo::detail::inline scenes
