// The run-time layer of the parts of properties. parts.h says how it is stored.
#include <algorithm>

#include "level_file/extensions.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"
#include "storage/patched_value.h"

namespace rondo::detail::inline scenes {
namespace {

// Upper bounds for what a change takes on the standard heap.
constexpr std::size_t part_change_cost = sizeof(PartChange) + 192;
constexpr std::size_t list_item_cost = 128;

// A value inside a property is read under the header of the value that it goes into.
Result<> require_suits_header(const Cell& value, const Cell& container, const Value& replaced) {
    const Value written = value_of(value);
    if (!written) return {};
    return require_same_meaning_as(written, extensions_of(value_of(container)), replaced);
}

}  // namespace

Result<bool> RunTimeLayer::set_leaves(std::span<const std::pair<const KeyInfo*, Cell>> leaves) {
    const Result<std::uint32_t> layout = layout_with(leaves);
    if (!layout) return layout.error();
    if (*layout == LeafLayouts::full) return false;
    if (!take_layout(*layout)) return out_of_memory();
    for (const auto& [path, value] : leaves) {
        content_.deltas.layouts[*layout].at(*path).store(record_.delta, value);
        content_.kept.drop_values({record_.id}, *path);
        announce(*path);
    }
    return true;
}

Result<std::uint32_t> RunTimeLayer::layout_with(
    std::span<const std::pair<const KeyInfo*, Cell>> leaves) {
    LeafLayouts& layouts = content_.deltas.layouts;
    const std::size_t memory = layouts.memory();
    std::uint32_t layout = record_.delta.layout();
    for (const auto& [path, value] : leaves) {
        if (layout != LeafLayouts::full) layout = layouts.with(layout, *path, value);
    }
    if (!content_.meter.charge(layouts.memory() - memory)) return out_of_memory();
    return layout;
}

bool RunTimeLayer::take_layout(std::uint32_t layout) noexcept {
    return layout == record_.delta.layout() ||
           (own_delta() && content_.deltas.change_layout(record_.delta, layout));
}

Result<PartSearch> RunTimeLayer::check_part(const KeyInfo& path, const Cell& value) {
    const HeapWatch heap;
    PartType type(declaration(path));
    const PartSearch search = find_part(world_, record_, path, &type, &content_.container_indexes);
    if (heap.saw_failure()) return out_of_memory();
    if (search.cell.form == Cell::Form::missing) {
        const Value container = through_some(value_of(search.container));
        if (search.step != &path || !may_add_to(container, path.step(), type)) return absence(path);
    }
    Result<> fits = type.check(value, path);
    if (fits) fits = require_suits_header(value, search.container, value_of(search.cell));
    if (!fits) return fits.error();
    if (is_packed(search.container) && kind_of(value) != Kind::floating &&
        value.form != Cell::Form::integer) {
        return Diagnostic{"wrong-kind", in_backticks(path) + " is one of a tuple of numbers"};
    }
    return search;
}

Result<> RunTimeLayer::set_part(const KeyInfo& path, NewCell value) {
    const Result<PartSearch> search = check_part(path, value.cell);
    if (!search) return search.error();
    if (is_packed(search->container)) return set_item_of_tuple(path, search->container, value.cell);
    if (search->edited_list != nullptr) {
        if (Result<> done = set_whole(*search->edited_list); !done) return done;
    }
    // A property that is a pair of numbers is read without a look at the leaves.
    const bool is_in_pair = path.steps().size() == 1 && !path.step().is_named;
    if (!value.text && search->is_in_structs && !is_in_pair &&
        may_lie_under_leaf(value_of(search->beneath))) {
        const std::pair leaf{&path, value.cell};
        const Result<bool> stored = set_leaves({&leaf, 1});
        if (!stored) return stored.error();
        if (*stored) {
            erase_changes(path, nullptr);
            return {};
        }
    }
    return store_part(path, std::move(value));
}

// A tuple of numbers that the game has set stays one value.
Result<> RunTimeLayer::set_item_of_tuple(const KeyInfo& path, const Cell& tuple, const Cell& item) {
    PropertyValue numbers = unpack_value(tuple);
    const bool is_integer = item.form == Cell::Form::integer;
    numbers.numbers[path.step().position] = is_integer ? static_cast<double>(item.first.integer)
                                            : is_packed(item) ? item.first.number
                                                              : value_of(item).get_or(0.0);
    numbers.is_float = tuple.is_float && (item.is_float || is_integer);
    return set(path.parent()->key(), numbers);
}

Result<> RunTimeLayer::store_part(const KeyInfo& path, NewCell value, bool is_removed) {
    content_.run_time_texts.reserve(content_.run_time_texts.size() + 1);
    const Result<PartChange*> change = change_at(path);
    if (!change) return change.error();
    if (!drop_leaves(path)) return out_of_memory();
    erase_changes(path, *change);
    release(**change);
    **change = {&path, keep(std::move(value)), is_removed};
    announce(path);
    return {};
}

Result<> RunTimeLayer::revert_part(const KeyInfo& path) {
    const bool has_leaf = content_.deltas.find_leaf(record_.delta, path) != nullptr;
    const ChangedParts* parts = changed_parts(record_, *path.property());
    if (!has_leaf && !(parts != nullptr && parts->changes.contains(path.order())) &&
        !has_changes_inside(world_, record_, path)) {
        return {};
    }
    if (!drop_leaves(path)) return out_of_memory();
    erase_changes(path, nullptr);
    announce(path);
    return {};
}

Result<> RunTimeLayer::add(Key list, const PropertyValue& item) {
    if (list == Key()) return require_own_key(list);
    const KeyInfo& key = info_of(list);
    PartType type(declaration(key));
    const Result<PartSearch> search = find_container(key, &type, Kind::list, Kind::list);
    if (!search) return search.error();
    Result<NewCell> made = make_cell_for(item, true);
    if (!made) return made.error();
    type.enter_item();
    const Value items = through_some(value_of(search->cell));
    Result<> fits = type.check(made->cell, std::string(key) + "[]");
    if (fits) {
        fits = require_suits_header(made->cell, search->cell,
                                    items.empty() ? Value() : *items.begin());
    }
    if (!fits) return fits;
    const Result<PartChange*> change = change_of_list(key, *search);
    if (!change) return change.error();
    (*change)->added.push_back(made->cell);
    keep(*std::move(made));
    announce(key);
    return {};
}

Result<> RunTimeLayer::add_entry(Key map, const PropertyValue& key, const PropertyValue& value) {
    if (map == Key()) return require_own_key(map);
    const Result<PartSearch> search = find_container(info_of(map), nullptr, Kind::map, Kind::map);
    if (!search) return search.error();
    const Result<NewCell> written = make_cell_for(key, true);
    if (!written) return written.error();
    const Result<Key> path =
        world_.project->keys.inside(info_of(map), step_by_key(value_of(written->cell)));
    return path ? set(*path, value) : path.error();
}

Result<> RunTimeLayer::remove(Key list_or_map, const PropertyValue& item, AbsentItems absent) {
    if (list_or_map == Key()) return require_own_key(list_or_map);
    const KeyInfo& key = info_of(list_or_map);
    const Result<PartSearch> search = find_container(key, nullptr, Kind::list, Kind::map);
    if (!search) return search.error();
    Result<NewCell> made = make_cell_for(item, true);
    if (!made) return made.error();
    if (through_some(value_of(search->cell)).kind() == Kind::map) {
        return remove_key(key, value_of(made->cell), absent);
    }

    const HeapWatch heap;
    const auto identity = [&](const Cell& cell, const Value& value) {
        return *identity_of(cell, value, [&](const Author& author, std::string_view address) {
            return world_.target_of(record_, author, address);
        });
    };
    std::string unwanted = identity(made->cell, value_of(made->cell));
    const auto has_it = [&](const Cell& list) {
        const Value items = through_some(value_of(list));
        return std::any_of(items.begin(), items.end(),
                           [&](const Value& each) { return identity(list, each) == unwanted; });
    };
    const bool is_remembered = absent == AbsentItems::remembered;
    if (!is_remembered && !has_it(cell_in_force(world_, record_, key)))
        return heap.checked<void>({});
    const Result<PartChange*> change = change_of_list(key, *search);
    if (!change) return change.error();
    std::vector<Cell> staying;
    std::vector<Cell> going;
    for (const Cell& added : (*change)->added) {
        (identity(added, value_of(added)) == unwanted ? going : staying).push_back(added);
    }
    const bool is_beneath = is_remembered || has_it(find_part(world_, record_, key).cell);
    if (heap.saw_failure()) return out_of_memory();
    if (is_beneath && (*change)->removed.emplace(std::move(unwanted), made->cell).second) {
        keep(*std::move(made));
    }
    (*change)->added.swap(staying);
    for (const Cell& added : going) release(added);
    if (!(*change)->edits_list() && (*change)->value.form == Cell::Form::missing) {
        erase_changes(key, nullptr);
    }
    announce(key);
    return {};
}

Result<> RunTimeLayer::replay(Key key, PatchAction action, const PropertyValue& value,
                              AbsentItems absent) {
    if (action == PatchAction::set) return set(key, value);
    return action == PatchAction::add ? add(key, value) : remove(key, value, absent);
}

Result<> RunTimeLayer::replay_values(const SceneChanges& values) {
    Result<> done;
    for (const SceneChanges::Set& each : values.changed) {
        if (done) done = set(world_.project->key(each.property), each.value);
    }
    for (const SceneChanges::Patch& each : values.patched) {
        const Result<Key> key = world_.project->keys.path(each.path);
        if (done) done = key ? replay(*key, each.action, each.value) : key.error();
    }
    return done;
}

Result<PartSearch> RunTimeLayer::find_container(const KeyInfo& key, PartType* type, Kind kind,
                                                Kind or_kind) {
    const HeapWatch heap;
    const PartSearch search = find_part(world_, record_, key, type, &content_.container_indexes);
    if (heap.saw_failure()) return out_of_memory();
    if (search.cell.form == Cell::Form::missing) return absence(key);
    const Value found = through_some(value_of(search.cell));
    if (found.kind() == kind || found.kind() == or_kind) return search;
    return Diagnostic{"wrong-kind",
                      in_backticks(key) + " is " +
                          std::string(describe(found ? found.kind() : kind_of(search.cell))) +
                          ", not " + std::string(describe(kind)) +
                          (or_kind != kind ? " or " + std::string(describe(or_kind)) : "")};
}

// Positions shift in a list that is edited, so it can neither lie in another nor hold a change.
Result<PartChange*> RunTimeLayer::change_of_list(const KeyInfo& key, const PartSearch& search) {
    const KeyInfo* conflict = search.edited_list;
    if (ChangedParts* parts = changed_parts(record_, *key.property());
        conflict == nullptr && parts != nullptr) {
        const auto next = parts->changes.upper_bound(key.order());
        if (next != parts->changes.end() && next->first.starts_with(key.order())) conflict = &key;
    }
    if (conflict != nullptr) {
        if (const Result<> done = set_whole(*conflict); !done) return done.error();
    }
    if (!content_.meter.charge(list_item_cost)) return out_of_memory();
    content_.run_time_texts.reserve(content_.run_time_texts.size() + 1);
    return change_at(key);
}

Result<> RunTimeLayer::remove_key(const KeyInfo& map, const Value& key, AbsentItems absent) {
    const Result<Key> entry = world_.project->keys.inside(map, step_by_key(key));
    if (!entry) return entry.error();
    const KeyInfo& path = info_of(*entry);
    if (!content_.meter.charge(memory_of(path))) return out_of_memory();
    const HeapWatch heap;
    const PartSearch search =
        find_part(world_, record_, path, nullptr, &content_.container_indexes);
    if (heap.saw_failure()) return out_of_memory();
    const bool is_remembered = absent == AbsentItems::remembered;
    if (search.cell.form == Cell::Form::missing && !is_remembered) return {};
    if (search.edited_list != nullptr) {
        if (Result<> done = set_whole(*search.edited_list); !done) return done;
    }
    const bool is_beneath = is_remembered || search.beneath.form != Cell::Form::missing;
    Result<> done = is_beneath ? store_part(path, {}, true) : revert_part(path);
    if (done) content_.kept.drop_values({record_.id}, path);
    return done;
}

// Makes the list as it now reads one run-time value.
Result<> RunTimeLayer::set_whole(const KeyInfo& list) {
    const Result<PropertyValue> value = resolved_value(world_.piece(number_)[list.key()]);
    return value ? replace(list, *value) : value.error();
}

// A change that is new here says nothing yet.
Result<PartChange*> RunTimeLayer::change_at(const KeyInfo& key) {
    const KeyInfo& property = *key.property();
    ChangedParts* parts = changed_parts(record_, property);
    if (parts == nullptr) {
        if (!content_.meter.charge(part_change_cost)) return out_of_memory();
        auto made = std::make_unique<ChangedParts>();
        const Cell whole = effective_cell(*record_.prototype, record_.delta, property.key());
        if (whole.scope == Cell::run_time) made->changes.emplace("", PartChange{&property, whole});
        content_.changed_parts.reserve(content_.changed_parts.size() + 1);
        Cell cell{.form = Cell::Form::parts, .scope = Cell::run_time};
        parts = cell.second.parts = made.get();
        if (!store(property, &cell)) return out_of_memory();
        content_.changed_parts.emplace(parts, std::move(made));
    }
    if (!parts->changes.contains(key.order()) && !content_.meter.charge(part_change_cost)) {
        return out_of_memory();
    }
    return &parts->changes.try_emplace(key.order(), PartChange{&key}).first->second;
}

// Those at the key and inside it, but for `kept`.
void RunTimeLayer::erase_changes(const KeyInfo& key, const PartChange* kept) noexcept {
    ChangedParts* parts = changed_parts(record_, *key.property());
    if (parts == nullptr) return;
    for (auto [each, end] = parts->within(key); each != end;) {
        if (&each->second == kept) {
            ++each;
            continue;
        }
        release(each->second);
        each = parts->changes.erase(each);
    }
    if (!parts->changes.empty()) return;
    // It overwrites a cell, which needs no memory.
    static_cast<void>(
        store(*key.property(), &world_.cell_in_files(record_, key.property()->key())));
    content_.changed_parts.erase(parts);
}

Diagnostic RunTimeLayer::absence(const KeyInfo& key) const {
    if (const Result<> own = require_own_key(key.key()); !own) return own.error();
    return world_.piece(number_)[key.key()].get<bool>().error();
}

}  // namespace rondo::detail::inline scenes
