// Reloading. A whole new world is built on the side, and only then moved into the old one's
// records.
#include <algorithm>

#include "project/project_state.h"
#include "project/sources.h"
#include "project/type_reader.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "runtime/carried_changes.h"
#include "runtime/replay.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

bool is_same_value(const Property& a, const Property& b) {
    const Cell old_cell = PieceAccess::cell(a);
    const Cell new_cell = PieceAccess::cell(b);
    // What the game has set whole is carried over as it is.
    if (old_cell.value == no_index || new_cell.value == no_index) {
        return old_cell.form == new_cell.form && old_cell.value == new_cell.value;
    }
    if (old_cell.second.origin == new_cell.second.origin && old_cell.value == new_cell.value &&
        old_cell.scope == new_cell.scope) {
        return true;
    }
    return is_equal_when_resolved(held_by(a, old_cell), held_by(b, new_cell));
}

bool has_same_values(const Piece& piece, const Piece& other, bool only_presence) {
    const Record& record = PieceAccess::record(piece);
    bool is_same = true;
    for_each_property(*record.prototype, record.delta, [&](const Slot& slot) {
        const Key key = PieceAccess::key(slot);
        is_same = is_same && other[key] && (only_presence || is_same_value(piece[key], other[key]));
    });
    return is_same;
}

bool is_in_same_place(const Piece& a, const Piece& b) {
    return a.name() == b.name() && a.type() == b.type() && a.parent().id() == b.parent().id() &&
           a.is_active() == b.is_active();
}

bool is_same_piece(const Piece& a, const Piece& b) {
    return is_in_same_place(a, b) && has_same_values(a, b, false) && has_same_values(b, a, true);
}

SceneUpdate difference(const World& before, const World& after) {
    SceneUpdate update;
    for (const Piece piece : PieceAccess::range(&before, {}, true)) {
        if (!after.find(piece.id())) update.removed.push_back(piece.id());
    }
    for (const Piece piece : PieceAccess::range(&after, {}, true)) {
        const Piece old = before.find(piece.id());
        if (!old) {
            update.added.push_back(piece.id());
        } else if (!is_same_piece(old, piece)) {
            update.changed.push_back(piece.id());
        }
    }
    return update;
}

// What a record of the old world becomes.
enum class Fate : std::uint8_t { vacated, kept, reused, dormant };
using Dormant = decltype(World::dormant);

// A piece that is in both worlds keeps its number. The others take what is left.
bool renumber(const World& old, const World& fresh, const Dormant& dormant,
              Array<std::uint32_t>& numbers, Array<Fate>& fates) {
    if (!numbers.resize(fresh.records.size(), no_index) ||
        !fates.resize(
            std::max<std::size_t>(old.records.size(), fresh.records.size() + dormant.size()))) {
        return false;
    }
    for (std::uint32_t i = 0; i < fresh.records.size(); ++i) {
        if (!is_live(fresh.records[i])) continue;
        numbers[i] = PieceAccess::number(old.find({fresh.records[i].id}));
        if (numbers[i] != no_index) fates[numbers[i]] = Fate::kept;
    }
    for (const auto& [id, number] : dormant) {
        const std::uint32_t back = fresh.number_of({id});
        const bool is_back = back != no_index && numbers[back] == no_index;
        fates[number] = is_back ? Fate::reused : Fate::dormant;
        if (is_back) numbers[back] = number;
    }
    std::uint32_t spare = 0;
    for (std::uint32_t i = 0; i < fresh.records.size(); ++i) {
        if (numbers[i] != no_index || fresh.records[i].entry == vacant_entry) continue;
        while (fates[spare] != Fate::vacated) ++spare;
        fates[spare] = Fate::reused;
        numbers[i] = spare;
    }
    return true;
}

}  // namespace

void World::note_differences(const Piece& before, const Piece& after) noexcept RONDO_TRY {
    const std::uint32_t number = PieceAccess::number(before);
    if (!is_in_same_place(before, after)) recent.note_rearranged(number);
    for (const Piece& version : {before, after}) {
        const Record& record = PieceAccess::record(version);
        for_each_property(*record.prototype, record.delta, [&](const Slot& slot) {
            const Key key = PieceAccess::key(slot);
            if (before[key] && after[key] && is_same_value(before[key], after[key])) return;
            recent.note_write(*this, number, info_of(key));
        });
    }
}
RONDO_ON_OUT_OF_MEMORY(recent.note_loss())

// Before the records change.
void World::note_reloaded(const World& fresh, const SceneUpdate& update) noexcept {
    for (const PieceId id : update.removed) recent.note_removed(number_of(id), id);
    for (const PieceId id : update.changed) note_differences(find(id), fresh.find(id));
    recent.forget_bits();
}

bool World::take_over(World& fresh, const SceneUpdate& update) {
    Array<std::uint32_t> numbers(project->allocator);
    Array<Fate> fates(project->allocator);
    IdIndex index(fresh.content->meter.allocator());
    Dormant new_dormant;
    for (const auto& [id, number] : dormant) {
        if (!is_live(records[number])) new_dormant.emplace(id, number);
    }
    for (const PieceId id : update.removed) {
        if (owner) new_dormant[id.value] = number_of(id);
    }
    if (!renumber(*this, fresh, new_dormant, numbers, fates) || !records.reserve(fates.size()) ||
        !index.reserve(fates.size(), id_of())) {
        return false;
    }

    if (recent.is_on()) note_reloaded(fresh, update);
    loops.step_around_reloaded(*this, fresh);
    while (records.size() < fates.size()) records.append();
    records.forget_vacancies();
    for (std::uint32_t number = records.size(); number-- > 0;) {
        if (fates[number] != Fate::kept && is_live(records[number])) ++records[number].generation;
        if (fates[number] == Fate::vacated) records.give_back(number);
        if (fates[number] == Fate::dormant) records.set_aside(number);
    }
    dormant = std::move(new_dormant);
    for (const PieceId id : update.added) {
        const auto old = dormant.find(id.value);
        if (old == dormant.end()) continue;
        records[old->second].generation -= 2;
        dormant.erase(old);
    }
    const auto moved = [&](std::uint32_t link) { return link == no_index ? link : numbers[link]; };
    for (std::uint32_t i = 0; i < fresh.records.size(); ++i) {
        if (numbers[i] == no_index) continue;
        Record record = fresh.records[i];
        const bool is_indexed = fresh.number_of({record.id}) == i;
        record.generation = records[numbers[i]].generation | (record.generation & 1);
        for (auto* link : {&record.parent, &record.first_child, &record.next, &record.previous}) {
            *link = moved(*link);
        }
        records[numbers[i]] = record;
        if (is_indexed) index.insert(record.id, numbers[i], id_of());
    }
    content.swap(fresh.content);
    content->index = std::move(index);
    content->first_root = moved(content->first_root);
    for (const PieceId id : update.added) recent.note_added(number_of(id));
    return true;
}

Result<SceneUpdate> World::rebuild(std::shared_ptr<MoldLibrary> library, const SharedSource& source,
                                   SceneChanges kept, const Source* edited) {
    const HeapWatch heap;
    const Result<std::unique_ptr<World>> made = make(project, std::move(library), source);
    if (!made) return made.error();
    World& fresh = **made;
    if (edited != nullptr) kept = carried_over(std::move(kept), *this, fresh, edited->was());
    Result<std::vector<Diagnostic>> unapplied =
        Replay(fresh, kept, this).run(MemoryMeter::unlimited);
    if (!unapplied) return unapplied.error();
    std::vector<Diagnostic>& warnings = fresh.content->warnings;
    warnings.insert(warnings.end(), unapplied->begin(), unapplied->end());
    if (owner) fresh.content->unapplied = *std::move(unapplied);
    SceneUpdate update = difference(*this, fresh);
    if ((owner && !owner->prepare_for(*fresh.content->level)) || heap.saw_failure() ||
        !take_over(fresh, update))
        return out_of_memory();
    if (owner) owner->finish_rebuild(std::move(fresh.content));
    return update;
}

Result<> World::absorb_excerpts() {
    if (!content->has_excerpts()) return {};
    const Result<SharedSource> source = owner->whole_source();
    const Result<SceneUpdate> update =
        source ? rebuild(content->library, *source, changes()) : source.error();
    return update ? Result<>() : update.error();
}

// Whether the scene's file, one of its molds or a saved spawn names this path, found or not.
bool World::refers_to(const std::string& path) const {
    std::vector<const Table*> pending{content->level.get()};
    for (const SpawnedMold& mold : content->spawned_molds) pending.push_back(mold.table);
    for (HashSet<const Table*> seen; !pending.empty();) {
        const Table* table = pending.back();
        pending.pop_back();
        if (table == nullptr || !seen.insert(table).second) continue;
        if (table->source->path == path) return true;
        for (const MoldUse& use : table->source->uses) {
            if (use.reference.path == path) return true;
        }
        pending.insert(pending.end(), table->molds.begin(), table->molds.end());
    }
    const SceneChanges saved = changes();
    const auto names_it = [&](const auto& arrival) { return arrival.mold.path == path; };
    return std::any_of(saved.spawned.begin(), saved.spawned.end(), names_it) ||
           std::any_of(saved.placed.begin(), saved.placed.end(), names_it);
}

// A file that exists but that the scene does not use is no error: a watcher may report any file,
// and it is true that nothing changed. A deleted mold is news to whatever uses it or has read it.
Result<> World::require_reloadable(const std::string& path, MoldLibrary& library) const {
    if (library.has_read(path) || refers_to(path)) return {};
    const Result<FileInfo> info = project->files->stat(project->full_path(path));
    if (info && info->kind == FileKind::file) return {};
    // A file system that can only read has no stat().
    const SharedSource source = read_source(*project, path, true);
    return is_absent(*source) ? source->diagnostics.front() : Result<>();
}

Result<std::shared_ptr<MoldLibrary>> World::library_after(const std::string& path,
                                                          MoldLibrary& old) {
    if (path == project_file_name || path.ends_with(".schema.ron")) {
        const Result<const TypeSet*> types = TypeReader::read(*project);
        if (!types) return types.error();
        return old.with_types(**types);
    }
    if (const Result<> possible = require_reloadable(path, old); !possible) return possible.error();
    // A mold that is new here may be a known one under a new name.
    const bool is_new_mold = path.ends_with(".mold") && !old.has_read(path);
    return old.without(path, is_new_mold ? read_source(*project, path, true)->id : AssetId());
}

Result<SceneUpdate> World::reload(std::string_view path) {
    const Result<std::string> inside = path_in_project(path);
    if (!inside) return inside.error();
    if (owner) {
        Result<> ready = owner->allow_reload(*inside);
        if (ready) ready = absorb_excerpts();
        if (!ready) return ready.error();
    }
    project->forget_assets();
    const std::shared_ptr<MoldLibrary> old = owner ? content->library : project->library();
    const Result<std::shared_ptr<MoldLibrary>> changed = library_after(*inside, *old);
    if (!changed) return changed.error();
    const std::shared_ptr<MoldLibrary>& library = *changed;
    SharedSource source = content->level->source;
    if (source->path == *inside) source = read_source(*project, *inside, source->is_mold);

    // A spawned copy would vanish with a mold that is only half saved, so that is an error too.
    for (const SpawnedMold& mold : content->spawned_molds) {
        if (mold.kind != SpawnedMold::Kind::mold) continue;
        const Source& file = *mold.table->source;
        const Result<const Table*> found = library->find({mold.saved_id, file.path});
        if (!found && found.error().code != "missing-mold") return found.error();
    }
    // An editor's molds may be unsaved, so the project gets only the types.
    const bool has_new_types = &library->types() != &old->types();
    const std::shared_ptr<MoldLibrary> shared =
        !owner          ? library
        : has_new_types ? project->library()->with_types(library->types())
                        : nullptr;
    Result<SceneUpdate> update = rebuild(library, source, changes());
    if (update && owner && source->path == *inside) owner->note_reloaded_file();
    if (update && shared) project->replace_library(shared);
    return update;
}

}  // namespace rondo::detail::inline scenes
