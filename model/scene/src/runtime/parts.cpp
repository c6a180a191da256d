#include "runtime/parts.h"

#include <algorithm>

#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/world.h"
#include "storage/patched_value.h"

namespace rondo::detail::inline scenes {
namespace {

// One number of a tuple that the game has set.
Cell item_of_packed(const Cell& tuple, const PropertyStep& step) noexcept {
    if (step.position >= tuple.count) return {};
    Cell cell{.form = Cell::Form::number, .is_float = tuple.is_float, .scope = Cell::run_time};
    cell.first.number = numbers_of(tuple)[step.position];
    return cell;
}

Value step_by_index(const Value& container, const PropertyStep& step, ContainerIndexes& indexes) {
    ValueIndex& index = indexes[container.text().data()];
    if (index.size() == 0) index = *ValueIndex::build(container);
    if (index.size() == 0) return step_into(container, step);
    if (container.kind() == Kind::list) return index[step.position];
    if (!step.is_named) return index.find(step.key.root());
    // A name may also be a bare key.
    if (const Value found = index[step.name]) return found;
    const Result<Document> bare = parse("r#" + step.name);
    return bare->root().kind() == Kind::name ? index.find(bare->root()) : Value();
}

Cell cell_after_step(const Cell& outer, const PropertyStep& step, ContainerIndexes* indexes) {
    if (is_packed(outer)) return item_of_packed(outer, step);
    constexpr std::uint32_t most_values_to_search = 256;
    const Value container = through_some(value_of(outer));
    const bool uses_index = indexes != nullptr && container.kind() >= Kind::list &&
                            count_values(container) > most_values_to_search;
    return cell_inside(
        outer, uses_index ? step_by_index(container, step, *indexes) : step_into(container, step));
}

// Calls `visit` with each leaf that lies strictly inside the key.
template <class Visit>
void for_each_leaf_inside(const World& world, const Record& record, const KeyInfo& key,
                          const Visit& visit) {
    for (const Leaf& leaf : world.content->deltas.layouts.leaves_of(record.delta.layout())) {
        if (leaf.path != &key && leaf.path->lies_in(key)) visit(leaf);
    }
}

Result<> lay_changes_over(PatchedValue& value, const World& world, const Record& record,
                          const KeyInfo& key) {
    const Author game{.scope = Cell::run_time};
    const auto inner = [&](const KeyInfo& path) {
        return PathSteps(path.steps()).subspan(key.steps().size());
    };
    const auto target = [&](const Author& author, std::string_view address) {
        return world.target_of(record, author, address);
    };
    Result<> done;
    ChangedParts none;
    ChangedParts* parts = changed_parts(record, *key.property());
    for (auto [each, end] = (parts != nullptr ? *parts : none).within(key); each != end; ++each) {
        const PartChange& change = each->second;
        const PathSteps path = inner(*change.key);
        if (done && change.is_removed) done = value.remove_entry(path, game);
        if (done && !path.empty() && change.value.form != Cell::Form::missing) {
            done = value.set(path, change.value, game, nullptr);
        }
        std::vector<Cell> removed;
        removed.reserve(change.removed.size());
        for (const auto& [identity, item] : change.removed) removed.push_back(item);
        if (done && !removed.empty()) done = value.remove(path, removed, game, target);
        if (done && !change.added.empty()) done = value.add(path, change.added, game);
    }
    for_each_leaf_inside(world, record, key, [&](const Leaf& leaf) {
        if (done) done = value.set(inner(*leaf.path), leaf.load(record.delta), game, nullptr);
    });
    return done;
}

// `stored` with the changes inside it.
Result<Cell> with_changes_inside(const World& world, const Record& record, const KeyInfo& key,
                                 const Cell& stored) {
    std::string leaves;
    for_each_leaf_inside(world, record, key, [&](const Leaf& leaf) {
        leaves.append(leaf.in(record.delta), leaf.size);
    });
    PatchedValues& cache = world.content->patched;
    const std::lock_guard lock(cache.mutex);
    std::vector<PatchedValues::Entry>& entries = cache.by_piece[record.id];
    auto entry = std::find_if(entries.begin(), entries.end(),
                              [&](const PatchedValues::Entry& each) { return each.key == &key; });
    if (entry == entries.end()) entry = entries.insert(entry, {&key, {}, nullptr});
    if (!entry->text || entry->leaves != leaves) {
        const HeapWatch heap;
        PatchedValue value;
        value.start(stored);
        if (const Result<> done = lay_changes_over(value, world, record, key); !done) {
            return done.error();
        }
        auto text = heap.checked(value.finish(*key.property(), world.project->allocator));
        if (!text) return text.error();
        *entry = {&key, std::move(leaves), *std::move(text)};
    }
    return patched_cell(*entry->text);
}

Result<Cell> search_in_force(const World& world, const Record& record,
                             const KeyInfo& key) RONDO_TRY {
    const Value part = world.unchanged_part(record, key);
    const Cell cell =
        part ? cell_inside(*find_cell(record, key.property(), key.property()->number), part)
             : find_part(world, record, key).cell;
    const bool may_have_parts = cell.form >= Cell::Form::floats && !is_packed(cell);
    if (!may_have_parts || !has_changes_inside(world, record, key)) return cell;
    return with_changes_inside(world, record, key, cell);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace

PartSearch find_part(const World& world, const Record& record, const KeyInfo& key, PartType* type,
                     ContainerIndexes* indexes) {
    const KeyInfo& property = *key.property();
    const Cell& own = *find_cell(record, &property, property.number);
    const ChangedParts* parts = changed_parts(record, property);
    PartSearch search{parts != nullptr ? world.cell_in_files(record, property.key()) : own};
    const auto take_change = [&](const KeyInfo& at) {
        search.beneath = search.cell;
        if (const Leaf* leaf = world.content->deltas.find_leaf(record.delta, at)) {
            search.cell = leaf->load(record.delta);
        }
        if (parts == nullptr) return;
        const auto found = parts->changes.find(at.order());
        if (found == parts->changes.end()) return;
        const PartChange& change = found->second;
        if (change.is_removed || change.value.form != Cell::Form::missing)
            search.cell = change.value;
        if (&at == &key || !change.edits_list()) return;
        search.edited_list = &at;
        search.cell = *with_changes_inside(world, record, at, search.cell);
        indexes = nullptr;
    };
    take_change(property);
    for (const KeyInfo* at : key.steps()) {
        if (search.cell.form == Cell::Form::missing) {
            search.beneath = {};
            return search;
        }
        search.container = search.cell;
        search.step = at;
        const Value container = through_some(value_of(search.cell));
        if (container.kind() >= Kind::list) search.is_in_structs = false;
        if (type != nullptr) type->enter(at->step(), container.name());
        search.cell = cell_after_step(search.cell, at->step(), indexes);
        take_change(*at);
    }
    const bool is_shaped = own.form == Cell::Form::other && own.count != 0;
    if (is_shaped && key.is_path() && search.is_in_structs && search.beneath.value != no_index &&
        search.beneath.second.origin == own.second.origin) {
        const auto shape = std::uint64_t{own.count};
        key.shortcut().store((shape << 32) | (search.beneath.value - own.value),
                             std::memory_order_relaxed);
    }
    return search;
}

bool has_changes_inside(const World& world, const Record& record, const KeyInfo& key) noexcept {
    bool has_leaf = false;
    for_each_leaf_inside(world, record, key, [&](const Leaf&) { has_leaf = true; });
    const ChangedParts* parts = changed_parts(record, *key.property());
    if (has_leaf || parts == nullptr) return has_leaf;
    auto next = parts->changes.lower_bound(key.order());
    if (next != parts->changes.end() && next->first == key.order()) {
        if (next++->second.edits_list()) return true;
    }
    return next != parts->changes.end() && next->first.starts_with(key.order());
}

Cell cell_in_force(const World& world, const Record& record, const KeyInfo& key) noexcept {
    if (const Leaf* leaf = world.content->deltas.find_leaf(record.delta, key)) {
        return leaf->load(record.delta);
    }
    return *search_in_force(world, record, key);
}

}  // namespace rondo::detail::inline scenes
