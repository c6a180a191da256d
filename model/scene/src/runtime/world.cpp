#include "runtime/world.h"

#include <algorithm>

#include "level_file/refs.h"
#include "project/project_state.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/heap_guard.h"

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

World::World(std::shared_ptr<ProjectState> owner, std::shared_ptr<MoldLibrary> library)
    : project(std::move(owner)),
      records(project->allocator),
      content(std::make_unique<WorldContent>(std::move(library), project->allocator)) {}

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
    }
    return true;
}

// As the last child of the parent that its record names.
void World::link(std::uint32_t number) noexcept {
    Record& record = records[number];
    std::uint32_t& first =
        record.parent == no_index ? content->first_root : records[record.parent].first_child;
    if (first == no_index) {
        first = record.previous = number;
    } else {
        record.previous = std::exchange(records[first].previous, number);
        records[record.previous].next = number;
    }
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
    const std::uint32_t above = records[number].parent;
    const std::uint32_t previous = previous_sibling(number);
    for (std::uint32_t at = number;;) {
        while (records[at].first_child != no_index) at = records[at].first_child;
        const std::uint32_t parent = records[at].parent;
        unlink(at);
        retire(at);
        if (at == number) break;
        at = parent;
    }
    loops.step_around_destroyed(*this, above, previous);
}

void World::retire(std::uint32_t number) noexcept {
    Record& record = records[number];
    if (has_own_delta(record)) {
        for_each_cell(record.delta, [&](const Cell& cell) { release_text(cell); });
        content->deltas.release(record.delta);
    }
    content->kept.drop_piece({record.id});
    record = {.generation = record.generation + 1, .entry = record.entry, .id = record.id};
    if (is_spawned(record)) {
        content->index.erase(record.id, id_of());
        records.give_back(number);
    }
}

bool World::has_own_delta(const Record& record) const noexcept {
    if (record.delta.cells == nullptr) return false;
    return is_spawned(record) ||
           record.delta.cells != content->level->entries[record.entry].delta.cells;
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
    if (!is_spawned(record)) return {content->level.get(), entry};
    const SpawnedMold& mold = mold_of_spawned(record);
    return {mold.table, entry - mold.first_entry};
}

const Record& World::enclosing(const Record& record, std::uint32_t entry) const noexcept {
    const std::uint32_t wanted = record.entry - made_from(record).entry + entry;
    const Record* at = &record;
    while (at->entry != wanted) at = &records[at->parent];
    return *at;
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

PieceId World::target_of(const Record& record, const Cell& cell,
                         std::string_view address) const noexcept {
    if (cell.scope >= Cell::type_default) return fold_address(address).id;
    auto [table, copy] = made_from(record);
    for (std::uint32_t step = 0; step < cell.scope; ++step) copy = table->entries[copy].owner;
    if (copy == no_index) copy = table->root;
    if (copy == no_index) return fold_address(address).id;

    const bool spawned = is_spawned(record);
    const PieceId scope = spawned ? PieceId{enclosing(record, copy).id} : table->entries[copy].id;
    if (parse_piece_id(address) == cell.second.origin->root) return scope;
    // A mold that is opened by itself is no copy, so its pieces have the IDs that it writes.
    return fold_address(address, !spawned && copy == table->root ? PieceId{} : scope).id;
}

}  // namespace rondo::detail::inline scenes
