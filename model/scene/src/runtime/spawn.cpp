// The pieces that are made at run time: copies of molds, pieces of a type, and clones.
#include <algorithm>

#include "flatten/flattener.h"
#include "level_file/value_text.h"
#include "project/project_state.h"
#include "project/sources.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

// In a large scene, waiting for the bucket of each new ID would be half of a spawn's time. Asked
// for together, the waits overlap.
void expect_next_ids(WorldContent& content) noexcept {
    constexpr std::uint32_t batch = 16;
    if (content.drawn_ids++ % batch != 0) return;
    IdGenerator ahead = content.ids;
    for (std::uint32_t i = 0; i < batch + 2; ++i) content.index.expect(ahead.next().value);
}

}  // namespace

Diagnostic id_is_taken(PieceId id) {
    return {"duplicate-id", "the ID " + to_string(id) + " is already taken"};
}

void derive_ids(const Table& mold, PieceId copy, std::vector<PieceId>& ids) {
    ids.resize(mold.size());
    for (std::uint32_t i = mold.size(); i-- > 0;) {
        const TableEntry& entry = mold.entries[i];
        const PieceId owner = entry.owner == no_index ? copy : ids[entry.owner];
        ids[i] = i == mold.root ? copy : combine(owner, entry.step);
    }
}

Result<std::uint32_t> World::find_mold(std::string_view path) {
    if (content->last_mold.second != no_index && content->last_mold.first == path)
        return content->last_mold.second;
    const auto known = content->molds_by_name.find(absl::string_view(path.data(), path.size()));
    if (known != content->molds_by_name.end()) {
        content->last_mold = std::pair(known->first, known->second);
        return known->second;
    }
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

    const AssetId id = keeps_id ? reference.id : table.source->id;
    const Result<std::uint32_t> index =
        add_entries("//" + to_string(id) + table.source->path, table, id, SpawnedMold::Kind::mold);
    if (index) content->molds_by_name.emplace(name, *index);
    return index;
}

Result<std::uint32_t> World::find_type(std::string_view type) {
    const std::string name = "/type " + std::string(type);
    const auto known = content->molds_by_name.find(name);
    if (known != content->molds_by_name.end()) return known->second;
    const TypeSet& types = content->library->types();
    if (types.is_declared() && types.find(type) == nullptr) {
        return Diagnostic{"unknown-type",
                          "unknown type " + in_backticks(type) + types.hint_for(type)};
    }
    const Result<std::string> written = ron_string(type);
    if (!written) return written.error();
    constexpr std::size_t table_cost = 8192;
    if (!content->meter.charge(table_cost + (4 * written->size()))) return out_of_memory();
    const std::string text = "(version: 1, pieces: [(id: \"1\", type: " + *written + ")])";
    const SharedSource source =
        make_source(*project, parse(text, {.allocator = project->allocator}), {.is_mold = true});
    if (!source->is_usable) return out_of_memory();
    std::unique_ptr<Table> table = flatten_source(*project, types, source, {}, {true, UINT64_MAX});
    if (const Diagnostic* error = first_error(table->diagnostics)) return *error;
    return add_entries(name, *content->tables_of_types.emplace_back(std::move(table)), {},
                       SpawnedMold::Kind::type);
}

Result<std::uint32_t> World::find_clones_of(std::uint32_t mold) {
    const SpawnedMold originals =
        mold == no_index ? SpawnedMold{content->level.get(), 0, {}} : content->spawned_molds[mold];
    return add_entries("/clones " + std::to_string(mold), *originals.table, originals.saved_id,
                       SpawnedMold::Kind::clones);
}

// It adds none if the name is known.
Result<std::uint32_t> World::add_entries(const std::string& name, const Table& table, AssetId id,
                                         SpawnedMold::Kind kind) {
    const auto known = content->molds_by_name.find(name);
    if (known != content->molds_by_name.end()) return known->second;
    std::vector<SpawnedMold>& molds = content->spawned_molds;
    const std::uint32_t first = molds.empty()
                                    ? content->level->size()
                                    : molds.back().first_entry + molds.back().table->size();
    if (table.size() >= first_edited_entry - first) return out_of_memory();
    ++content->structure_version;
    molds.push_back({&table, first, id, kind, content->library});
    return content->molds_by_name.emplace(name, index_of(molds.back())).first->second;
}

Result<> World::make_room_for(std::uint32_t count) {
    if (content->size + count > project->max_pieces) {
        return Diagnostic{"too-many-pieces", "this would take the scene past the limit of " +
                                                 std::to_string(project->max_pieces) + " pieces"};
    }
    const std::size_t numbers = records.size_after(count);
    if (records.reserve(numbers) && content->index.reserve(numbers, id_of())) return {};
    return out_of_memory();
}

template <class IsFree>
Result<PieceId> World::choose_id(PieceId wanted, const IsFree& is_free) {
    if (wanted && !is_free(wanted)) return id_is_taken(wanted);
    while (!wanted) {
        const PieceId drawn = content->ids.next();
        if (!content->kept.names(drawn) && is_free(drawn)) wanted = drawn;
        expect_next_ids(*content);
    }
    return wanted;
}

RONDO_INLINE Result<PieceId> World::choose_free_id(PieceId wanted) {
    return choose_id(wanted, [&](PieceId each) { return number_of(each) == no_index; });
}

void World::enter_scene(std::uint32_t number, std::uint32_t entry, const TableEntry& made_from,
                        PieceId id, std::uint32_t parent) noexcept {
    Record& record = records[number];
    record.prototype = made_from.prototype;
    record.delta = made_from.delta;
    ++record.generation;
    ++content->structure_version;
    record.entry = entry & vacant_entry;
    record.id = id.value;
    record.parent = parent;
    content->index.insert(record.id, number, id_of());
    link(number);
    recent.note_added(number);
    if (content->queries.is_built()) content->queries.add(*this, number);
}

Result<Piece> World::spawn(std::uint32_t mold, const Piece& parent, PieceId id) {
    const Table& table = *content->spawned_molds[mold].table;
    const std::uint32_t first_entry = content->spawned_molds[mold].first_entry;
    if (const Result<> fits = make_room_for(table.size()); !fits) return fits.error();
    const bool is_under_inactive = parent && !parent.is_active();
    const auto enter = [&](std::uint32_t i, std::uint32_t number, PieceId own,
                           std::uint32_t above) {
        const TableEntry& entry = table.entries[i];
        if (is_under_inactive || entry.is_inactive) records[number].inactive = true;
        enter_scene(number, first_entry + i, entry, own, above);
    };
    if (table.size() == 1) {
        const Result<PieceId> chosen = choose_free_id(id);
        if (!chosen) return chosen.error();
        const std::uint32_t number = records.take();
        enter(0, number, *chosen, PieceAccess::number(parent));
        return piece(number);
    }

    spawn_numbers_.resize(table.size());
    spawn_ids_.resize(table.size());
    const Result<PieceId> chosen = choose_id(id, [&](PieceId root) {
        derive_ids(table, root, spawn_ids_);
        return std::none_of(spawn_ids_.begin(), spawn_ids_.end(),
                            [&](PieceId each) { return number_of(each) != no_index; });
    });
    if (!chosen) return chosen.error();

    for (std::uint32_t i = 0; i < table.size(); ++i) {
        if (!table.entries[i].is_absent) spawn_numbers_[i] = records.take();
    }
    for (std::uint32_t i = 0; i < table.size(); ++i) {
        const TableEntry& entry = table.entries[i];
        if (entry.is_absent) continue;
        enter(i, spawn_numbers_[i], spawn_ids_[i],
              i == table.root ? PieceAccess::number(parent) : spawn_numbers_[entry.parent]);
    }
    return piece(spawn_numbers_[table.root]);
}

Result<Piece> World::add_clone(const Record& original, const Piece& parent, PieceId id) {
    if (original.entry >= first_edited_entry)
        return add_clone(original.entry | first_edited_clone, made_from(original), {}, parent, id);
    const std::uint32_t from =
        is_spawned(original) ? index_of(mold_of_spawned(original)) : no_index;
    if (from != no_index && content->spawned_molds[from].kind == SpawnedMold::Kind::type) {
        return spawn(from, parent, id);
    }
    const Result<std::uint32_t> clones = is_clone(original) ? from : find_clones_of(from);
    if (!clones) return clones.error();
    return add_clone(*clones, made_from(original).entry, copy_of(original), parent, id);
}

Result<Piece> World::add_clone(std::uint32_t clones, std::uint32_t entry, PieceId copy,
                               const Piece& parent, PieceId id) {
    const SpawnedMold& originals = content->spawned_molds[clones];
    return add_clone(originals.first_entry + entry, Layer{originals.table, entry}, copy, parent,
                     id);
}

Result<Piece> World::add_clone(std::uint32_t entry, const Layer& original, PieceId copy,
                               const Piece& parent, PieceId id) {
    if (const Result<> fits = make_room_for(1); !fits) return fits.error();
    const Result<PieceId> chosen = choose_free_id(id);
    if (!chosen) return chosen.error();
    const TableEntry& values = original.table->entries[original.entry];
    if (is_of_file(original.table)) content->clones.emplace(values.id, *chosen);
    content->ties.emplace(chosen->value, Tie{copy});
    const std::uint32_t number = records.take();
    keep_entry(entry);
    enter_scene(number, entry, values, *chosen, PieceAccess::number(parent));
    update_own_activity(number);
    return piece(number);
}

}  // namespace rondo::detail::inline scenes
