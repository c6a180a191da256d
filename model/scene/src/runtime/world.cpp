#include "runtime/world.h"

#include <algorithm>

#include "level_file/refs.h"
#include "project/project_state.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/run_time_layer.h"

namespace rondo::detail::inline scenes {

Diagnostic no_such_piece() {
    return {"missing-piece", "there is no such piece: it was never found, or has been destroyed"};
}

Result<Scene> make_scene(std::shared_ptr<ProjectState> project,
                         std::shared_ptr<MoldLibrary> library, const SharedSource& source) {
    Result<std::unique_ptr<World>> world =
        World::make(std::move(project), std::move(library), source);
    if (!world) return world.error();
    Scene scene;
    PieceAccess::world(scene) = *std::move(world);
    return scene;
}

World::World(std::shared_ptr<ProjectState> of_project, std::shared_ptr<MoldLibrary> library)
    : project(std::move(of_project)),
      records(project->allocator),
      content(std::make_unique<WorldContent>(std::move(library), project->allocator)),
      recent(project->allocator) {
    content->serial = ++project->worlds_made;
}

Result<std::unique_ptr<World>> World::make(std::shared_ptr<ProjectState> project,
                                           std::shared_ptr<MoldLibrary> library,
                                           const SharedSource& source) {
    const HeapWatch heap;
    auto world = std::make_unique<World>(std::move(project), std::move(library));
    Flattened flattened = world->content->library->flatten(source);
    if (const Diagnostic* error = first_error(flattened.diagnostics)) return *error;
    world->content->level = std::move(flattened.table);
    world->content->warnings = std::move(flattened.diagnostics);
    world->content->warned = std::move(flattened.warned);
    if (heap.saw_failure() || !world->populate()) return out_of_memory();
    return world;
}

// Each entry gets the record of its own number, and shares its delta until that is changed.
bool World::populate() {
    const Table& level = *content->level;
    if (!records.reserve(level.size()) || !content->index.copy_from(level.index)) return false;
    for (const TableEntry& entry : level.entries) {
        const std::uint32_t number = records.append();
        records[number] = {.prototype = entry.prototype,
                           .delta = entry.delta,
                           .generation = entry.is_absent ? 0U : 1U,
                           .entry = number & vacant_entry,
                           .inactive = entry.is_inactive,
                           .id = entry.id.value,
                           .parent = entry.parent};
    }
    for (std::uint32_t number = 0; number < level.size(); ++number) {
        if (is_live(records[number])) link(number);
        if (!level.is_own(number) || records[number].parent != level.root) continue;
        if (const PieceId parent = level.text_of(number).parent_id; parent != level.source->root)
            content->missing_parents.insert(parent);
    }
    return true;
}

void World::link(std::uint32_t number, std::uint32_t next) noexcept {
    Record& record = records[number];
    std::uint32_t& first =
        record.parent == no_index ? content->first_root : records[record.parent].first_child;
    record.next = next;
    record.previous =
        first == no_index
            ? number
            : std::exchange(records[next != no_index ? next : first].previous, number);
    (first == next ? first : records[record.previous].next) = number;
    ++content->size;
}

void World::unlink(std::uint32_t number) noexcept {
    const Record& record = records[number];
    std::uint32_t& first =
        record.parent == no_index ? content->first_root : records[record.parent].first_child;
    records[record.next != no_index ? record.next : first].previous = record.previous;
    (first == number ? first : records[record.previous].next) = record.next;
    --content->size;
}

void World::destroy(std::uint32_t number) noexcept {
    ++content->structure_version;
    remove_subtree(number, true);
}

void World::remove_subtree(std::uint32_t number) noexcept { remove_subtree(number, false); }

void World::remove_subtree(std::uint32_t number, bool frees_spawned) noexcept {
    const std::uint32_t above = records[number].parent;
    const std::uint32_t previous = previous_sibling(number);
    for (std::uint32_t at = number;;) {
        while (records[at].first_child != no_index) at = records[at].first_child;
        const std::uint32_t parent = records[at].parent;
        unlink(at);
        retire(at);
        if (frees_spawned && is_spawned(records[at])) {
            if (!content->clones.empty()) {
                const auto [table, entry] = made_from(records[at]);
                content->clones.erase({table->entries[entry].id, {records[at].id}});
            }
            leave_entry(records[at].entry);
            content->index.erase(records[at].id, id_of());
            records.give_back(at);
        }
        if (at == number) break;
        at = parent;
    }
    loops.step_around_destroyed(*this, above, previous);
}

void World::retire(std::uint32_t number) noexcept {
    Record& record = records[number];
    if (content->queries.is_built()) content->queries.remove(*this, number);
    RunTimeLayer(*this, number).release();
    recent.note_removed(number, {record.id});
    content->ties.erase(record.id);
    content->names.erase(record.id);
    content->kept.drop_piece({record.id});
    record = {.generation = record.generation + 1, .entry = record.entry, .id = record.id};
}

void World::leave_entry(std::uint32_t entry) noexcept {
    if (entry < first_edited_entry || entry == vacant_entry) return;
    const auto excerpt = content->excerpt_with(entry);
    if (--excerpt->second.records != 0) return;
    content->container_indexes.clear();
    content->excerpts.erase(excerpt);
}

PrototypeStore& World::extensions_for(const Record& record) {
    std::shared_ptr<PrototypeStore>& store =
        record.entry < content->level->size() ? content->extensions
        : record.entry >= first_edited_entry
            ? content->excerpt_with(record.entry)->second.extensions
            : content->spawned_molds[index_of(mold_of_spawned(record))].extensions;
    if (!store) store = std::make_shared<PrototypeStore>(content->meter.allocator());
    return *store;
}

bool World::has_own_delta(const Record& record) const noexcept {
    if (record.delta.cells == nullptr) return false;
    const auto [table, entry] = made_from(record);
    return record.delta.cells != table->entries[entry].delta.cells;
}

const Cell& World::cell_in_files(const Record& record, Key key) const noexcept {
    const auto [table, entry] = made_from(record);
    return effective_cell(*table->entries[entry].prototype, table->entries[entry].delta, key);
}

Cell World::shared_variant(std::string_view text) const noexcept {
    const auto found = content->variants.find(text);
    if (found == content->variants.end()) return {};
    Cell cell{.form = Cell::Form::other, .scope = Cell::run_time, .value = 0};
    cell.second.origin = found->second.get();
    return cell;
}

Piece World::find(PieceId id) const noexcept {
    const std::uint32_t number = number_of(id);
    return number != no_index && is_live(records[number]) ? piece(number) : Piece();
}

const SpawnedMold& World::mold_of_spawned(const Record& record) const noexcept {
    const std::uint32_t entry = record.entry;
    const auto after =
        std::partition_point(content->spawned_molds.begin(), content->spawned_molds.end(),
                             [&](const SpawnedMold& mold) { return mold.first_entry <= entry; });
    return *(after - 1);
}

Layer World::made_from(const Record& record) const noexcept {
    const std::uint32_t entry = record.entry;
    if (entry < content->level->size()) return {content->level.get(), entry};
    if (entry >= first_edited_entry) {
        const auto& [first, excerpt] = *content->excerpt_with(entry);
        return {excerpt.table.get(), original_entry(entry) - first};
    }
    const SpawnedMold& mold = mold_of_spawned(record);
    return {mold.table, entry - mold.first_entry};
}

UsedMold World::mold_of(const Record& record) const noexcept {
    const auto [table, entry] = made_from(record);
    if (!is_of_file(table) && entry == table->root) return {table->source->path, table};
    return table->mold_placed_at(entry);
}

PieceId World::id_of_entry(const Record& record, std::uint32_t entry) const noexcept {
    const auto [table, own] = made_from(record);
    if (is_of_file(table)) return table->entries[entry].id;
    const std::uint32_t wanted = record.entry - own + entry;
    const Record* at = &record;
    const bool is_cloned = is_clone(record);
    while (!is_cloned && at->entry != wanted && tie_of(*at) == nullptr) at = &records[at->parent];
    if (!is_cloned && at->entry == wanted) return {at->id};
    // The pieces above say no more. Climbing anew for each step needs no memory.
    PieceId id = tie_of(*at)->copy;
    for (std::uint32_t depth = 1; depth <= table->entries[entry].depth; ++depth) {
        std::uint32_t owner = entry;
        while (table->entries[owner].depth > depth) owner = table->entries[owner].owner;
        id = combine(id, table->entries[owner].step);
    }
    return id;
}

PieceId World::copy_of(const Record& record) const noexcept {
    const Table* table = made_from(record).table;
    return is_of_file(table) ? PieceId() : id_of_entry(record, table->root);
}

std::uint32_t World::following(std::uint32_t number, std::uint32_t top) const noexcept {
    const std::uint32_t child = records[number].first_child;
    return child != no_index ? child : following_subtree(number, top);
}

std::uint32_t World::following_subtree(std::uint32_t number, std::uint32_t top) const noexcept {
    for (; number != top; number = records[number].parent) {
        if (records[number].next != no_index) return records[number].next;
    }
    return no_index;
}

std::uint32_t World::last_child_from_files(std::uint32_t parent) const noexcept {
    std::uint32_t last = first_child(parent);
    if (last != no_index) last = records[last].previous;
    while (last != no_index && is_placed_by_game(last)) last = previous_sibling(last);
    return last;
}

Place World::place_of(const Author& author) const {
    if (author.origin == nullptr) return {};
    const Value value = author.origin->document.value(author.value);
    const bool is_of_source = author.scope < Cell::type_default;
    return owner && is_of_source
               ? owner->place_of(*static_cast<const Source*>(author.origin), value)
               : value.place();
}

// An edit does not look at the other pieces, whose Refs it may have broken or mended.
std::span<const Diagnostic> World::warnings() const noexcept RONDO_TRY {
    const std::lock_guard lock(content->warnings_mutex);
    if (!content->has_stale_warnings) return content->warnings;
    const Result<SharedSource> source = owner->whole_source();
    Flattened whole = source ? content->library->flatten(*source) : Flattened();
    if (!whole.table) return content->warnings;
    for (const SpawnedMold& mold : content->spawned_molds)
        append_warnings(*mold.table, whole.warned, whole.diagnostics);
    whole.diagnostics.insert(whole.diagnostics.end(), content->unapplied.begin(),
                             content->unapplied.end());
    content->warnings = std::move(whole.diagnostics);
    content->warned = std::move(whole.warned);
    content->has_stale_warnings = false;
    return content->warnings;
}
RONDO_ON_OUT_OF_MEMORY(return content->warnings)

PieceId World::target_of(const Record& record, const Author& author,
                         std::string_view address) const noexcept {
    const auto [table, entry] = made_from(record);
    const std::uint32_t copy = table->scope_of(entry, author);
    if (is_of_file(table) || copy == no_index) return table->target_of(entry, author, address);
    const PieceId scope = id_of_entry(record, copy);
    return parse_piece_id(address) == author.origin->root ? scope : fold_address(address, scope).id;
}

}  // namespace rondo::detail::inline scenes
