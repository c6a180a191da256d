#include "storage/patched_value.h"

#include <algorithm>

#include "level_file/extensions.h"
#include "level_file/refs.h"
#include "level_file/value_text.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/new_value.h"

namespace rondo::detail::inline scenes {
namespace {

// A container with more items gets an index, so that many changes to it stay linear.
constexpr std::size_t most_items_to_search = 16;

}  // namespace

Result<std::string> identity_of(const Cell& cell, const Value& item, AuthorsTarget target) {
    return canonical_text(item, [&](const Value& address) {
        return target(author_of(cell, address), address.get_or(""));
    });
}

std::string_view new_key_text(const Value& map, const PropertyStep& step) {
    if (const Value key = step.key.root()) return key.text();
    if (map.empty()) return step.id;
    const Value first = (*map.entries().begin()).key;
    if (first.kind() == Kind::string) return step.id;
    const bool is_bare_name = spelt_field(step.name).ok();
    return !first.name().empty() && is_bare_name ? std::string_view(step.name) : std::string_view();
}

void PatchedValue::start(const Cell& beneath) {
    parts_.assign(1, {beneath});
    indexes_.clear();
    taken_in_.assign(1, value_of(beneath));
    extensions_ = extensions_of(taken_in_[0]);
    mixes_headers_ = is_changed_ = false;
}

Result<> PatchedValue::set(PathSteps path, const Cell& value, const Author& by,
                           const PartType* type) {
    const std::uint32_t found = follow(path, nullptr);
    if (found != no_index) {
        if (Result<> fits = adopt_header(value, value_of(parts_[found].cell)); !fits) return fits;
        const Part old = parts_[found];
        parts_[found] = {.cell = value,
                         .label = old.label,
                         .key = old.key,
                         .added_by = old.added_by,
                         .next = old.next,
                         .changed_by = by};
        mark_trail(by);
        return {};
    }
    if (steps_taken_ + 1 != path.size() || trail_.empty()) return dangling(path);

    const PropertyStep& step = path.back()->step();
    const Value container = through_some(value_of(parts_[trail_.back()].cell));
    std::string_view label;
    if (container.kind() == Kind::map) {
        label = new_key_text(container, step);
    } else if (is_struct(container) && step.is_field()) {
        PartType field = type != nullptr ? *type : PartType(nullptr);
        if (type != nullptr) follow(path, &field);
        if (type == nullptr || field.is_known_field()) label = step.name;
    }
    if (label.empty()) return dangling(path);
    const bool has_example = container.kind() == Kind::map && !container.empty();
    if (Result<> fits = adopt_header(value, has_example ? *container.begin() : Value()); !fits) {
        return fits;
    }
    append(trail_.back(), {.cell = value, .label = label, .added_by = &step, .changed_by = by});
    mark_trail(by);
    return {};
}

Result<> PatchedValue::remove(PathSteps path, std::span<const Cell> items, const Author& by,
                              AuthorsTarget target) {
    const std::uint32_t found = follow(path, nullptr);
    if (found == no_index) return dangling(path);
    const std::uint32_t container = open_container(found);
    const Kind kind = value_of(parts_[container].cell).kind();
    if (kind != Kind::list && kind != Kind::map) return dangling(path, "no list or map");

    // An ID is never empty, so a lack of memory matches nothing. The caller's HeapWatch sees it.
    const auto id_of = [&](const Cell& cell) {
        const Value value = value_of(cell);
        return *(kind == Kind::map ? id_of_key(value) : identity_of(cell, value, target));
    };
    HashSet<std::string> unwanted;
    for (const Cell& item : items) unwanted.insert(id_of(item));
    unwanted.erase("");
    std::unique_ptr<Origin> changed_item;
    remove_if(container, by, [&](const Part& item) {
        if (kind == Kind::map) {
            return unwanted.contains(item.added_by != nullptr ? item.added_by->id
                                                              : id_of(item.key));
        }
        if (!item.is_changed) return unwanted.contains(id_of(item.cell));
        changed_item = *finish("item", {}, static_cast<std::uint32_t>(&item - parts_.data()));
        return changed_item && unwanted.contains(id_of(patched_cell(*changed_item)));
    });
    return {};
}

Result<> PatchedValue::remove_entry(PathSteps path, const Author& by) {
    const std::uint32_t found = follow(path, nullptr);
    if (found == no_index) return {};
    const PropertyStep& step = path.back()->step();
    const std::uint32_t map = trail_.back();
    for (std::uint32_t item = found; item != no_index; item = find_item(map, step)) {
        parts_[item].is_removed = true;
    }
    mark_trail(by);
    return {};
}

Result<> PatchedValue::add(PathSteps path, std::span<const Cell> items, const Author& by) {
    const std::uint32_t found = follow(path, nullptr);
    if (found == no_index) return dangling(path);
    const std::uint32_t container = open_container(found);
    const Value list = value_of(parts_[container].cell);
    if (list.kind() != Kind::list) {
        return dangling(path,
                        list.kind() == Kind::map ? "a map, whose keys `set` adds" : "no list");
    }
    for (const Cell& item : items) {
        if (Result<> fits = adopt_header(item, list.empty() ? Value() : *list.begin()); !fits) {
            return fits;
        }
    }
    for (const Cell& item : items) append(container, {item});
    if (!items.empty()) mark_trail(by);
    return {};
}

std::uint32_t PatchedValue::follow(PathSteps path, PartType* type) {
    trail_.clear();
    std::uint32_t part = 0;
    for (steps_taken_ = 0; steps_taken_ < path.size(); ++steps_taken_) {
        const PropertyStep& step = path[steps_taken_]->step();
        const std::uint32_t container = open_container(part);
        if (type != nullptr) type->enter(step, value_of(parts_[container].cell).name());
        part = find_item(container, step);
        if (part == no_index) break;
    }
    return part;
}

// It looks through `Some`.
std::uint32_t PatchedValue::open_container(std::uint32_t part) {
    while (true) {
        open(part);
        trail_.push_back(part);
        if (value_of(parts_[part].cell).kind() != Kind::some) return part;
        part = parts_[part].first_item;
    }
}

std::uint32_t PatchedValue::find_item(std::uint32_t container, const PropertyStep& step) {
    const Value value = value_of(parts_[container].cell);
    const bool is_map = value.kind() == Kind::map;
    const bool is_keyed = is_map || is_struct(value);
    if (is_keyed && !is_map && !step.is_field()) return no_index;
    if (parts_[container].index == no_index) {
        std::uint32_t found = no_index;
        std::size_t position = 0;
        std::size_t seen = 0;
        std::uint32_t at = parts_[container].first_item;
        for (; at != no_index && seen++ < most_items_to_search; at = parts_[at].next) {
            const Part& item = parts_[at];
            if (item.is_removed) continue;
            const bool matches = !is_keyed                  ? position++ == step.position
                                 : item.added_by != nullptr ? item.added_by->id == step.id
                                 : is_map                   ? step.names_key(value_of(item.key))
                                                            : item.name() == step.name;
            if (matches) found = at;
        }
        if (at == no_index) return found;
    }
    Index& index = index_of(container);
    if (!is_keyed) {
        return step.position < index.by_position.size() ? index.by_position[step.position]
                                                        : no_index;
    }
    const auto same_key = index.by_id.find(step.id);
    if (same_key == index.by_id.end()) return no_index;
    std::vector<std::uint32_t>& items = same_key->second;
    while (!items.empty() && parts_[items.back()].is_removed) items.pop_back();
    return items.empty() ? no_index : items.back();
}

void PatchedValue::open(std::uint32_t part) {
    const Cell cell = parts_[part].cell;
    const Value container = value_of(cell);
    if (std::exchange(parts_[part].is_open, true) || is_ref(container)) return;
    const auto text_only = [&](const Value& value) {
        Cell inner{.form = Cell::Form::other, .scope = cell.scope, .value = value.id()};
        inner.second.origin = cell.second.origin;
        return inner;
    };
    for (const auto [key, value] : container.entries()) {
        append(part, {text_only(value), key.text(), text_only(key)});
    }
    if (container.kind() == Kind::map) return;
    for (const Value item : container) {
        append(part, {text_only(item), cell.second.origin->document.text(item.field_span())});
    }
}

void PatchedValue::append(std::uint32_t container, const Part& item) {
    const auto added = static_cast<std::uint32_t>(parts_.size());
    parts_.push_back(item);
    Part& outer = parts_[container];
    (outer.last_item == no_index ? outer.first_item : parts_[outer.last_item].next) = added;
    outer.last_item = added;
    if (outer.index != no_index) index_item(indexes_[outer.index], added);
}

PatchedValue::Index& PatchedValue::index_of(std::uint32_t container) {
    if (parts_[container].index != no_index) return indexes_[parts_[container].index];
    parts_[container].index = static_cast<std::uint32_t>(indexes_.size());
    Index& index = indexes_.emplace_back();
    for (std::uint32_t at = parts_[container].first_item; at != no_index; at = parts_[at].next) {
        if (!parts_[at].is_removed) index_item(index, at);
    }
    return index;
}

void PatchedValue::index_item(Index& index, std::uint32_t part) const {
    const Part& item = parts_[part];
    if (item.label.empty()) return index.by_position.push_back(part);
    index
        .by_id[item.added_by != nullptr     ? item.added_by->id
               : item.key.value != no_index ? *id_of_key(value_of(item.key))
                                            : *ron_string(item.name())]
        .push_back(part);
}

void PatchedValue::remove_if(std::uint32_t container, const Author& by,
                             absl::FunctionRef<bool(const Part&)> is_removed) {
    bool has_removed = false;
    for (std::uint32_t at = parts_[container].first_item; at != no_index; at = parts_[at].next) {
        if (parts_[at].is_removed || !is_removed(parts_[at])) continue;
        parts_[at].is_removed = true;
        has_removed = true;
    }
    if (!has_removed) return;
    parts_[container].index = no_index;
    mark_trail(by);
}

// The result has one header. It is that of the value beneath, unless only the patch's suits all.
Result<> PatchedValue::adopt_header(const Cell& value, const Value& example) {
    const Value written = value_of(value);
    if (!written) return {};
    const Extensions own = extensions_of(written);
    mixes_headers_ =
        mixes_headers_ || own.unwrap_variant_newtypes != extensions_.unwrap_variant_newtypes;
    // What the game sets is read as the value beneath it is, which Scene::set() has checked.
    if (value.scope != Cell::run_time && own != extensions_) {
        const Result<> fits = require_same_meaning_as(written, extensions_, example);
        const auto moves = [&](const Value& each) { return require_same_meaning(each, own).ok(); };
        if (!fits && !std::all_of(taken_in_.begin(), taken_in_.end(), moves)) return fits;
        if (!fits) {
            extensions_ = own;
            taken_in_.clear();
        }
    }
    if (own != extensions_) taken_in_.push_back(written);
    return {};
}

Diagnostic PatchedValue::dangling(PathSteps path, std::string_view complaint) const {
    if (!complaint.empty()) return {"dangling-patch", "it finds " + std::string(complaint)};
    const PropertyStep& step = path[steps_taken_]->step();
    const Value container = value_of(parts_[trail_.back()].cell);
    return {"dangling-patch", absence_in(*path[steps_taken_]->parent(), container, step)};
}

void PatchedValue::mark_trail(const Author& by) {
    is_changed_ = true;
    for (const std::uint32_t container : trail_) {
        parts_[container].is_changed = true;
        parts_[container].changed_by = by;
    }
}

void PatchedValue::write(PatchedText& out, std::uint32_t top) const {
    absl::InlinedVector<std::uint32_t, 16> open;
    bool is_first = true;
    for (std::uint32_t at = top; at != no_index || !open.empty();) {
        if (at == no_index) {
            const std::string_view text = value_of(parts_[open.back()].cell).text();
            out.put(text.substr(text.size() - 1));
            is_first = false;
            at = open.back();
            open.pop_back();
        } else if (const Part& part = parts_[at]; !part.is_removed) {
            if (!std::exchange(is_first, part.is_changed)) out.put(", ");
            if (!open.empty()) write_label(out, parts_[open.back()], part);
            if (part.is_changed) {
                out.put_opening(part.cell, part.changed_by);
                open.push_back(std::exchange(at, part.first_item));
                continue;
            }
            out.put_whole(part.cell);
        }
        at = open.empty() ? no_index : parts_[at].next;
    }
}

void PatchedValue::write_label(PatchedText& out, const Part& container, const Part& item) {
    if (item.label.empty()) return;
    if (item.key.value != no_index) {
        out.put_whole(item.key);
    } else if (item.added_by == nullptr) {
        out.put(item.label);
    } else if (item.label.data() != item.added_by->name.data()) {
        const Value key = item.added_by->key.root();
        out.put_unauthored(item.label, key ? count_values(key) : 1, item.changed_by);
    } else {
        // A field's name is no value, but a map's bare key is.
        const bool is_key = value_of(container.cell).kind() == Kind::map;
        out.put_unauthored(*spelt_field(item.label), is_key ? 1 : 0, item.changed_by);
    }
    out.put(": ");
}

Result<std::unique_ptr<Origin>> PatchedValue::finish(std::string_view name,
                                                     const Allocator& allocator,
                                                     std::uint32_t top) const {
    PatchedText text;
    text.begin_value(name);
    write(text, top);
    return text.finish(extensions_, allocator);
}

std::string absence_in(std::string_view path, const Value& value, const PropertyStep& step) {
    const Value container = through_some(value);
    const std::string subject = in_backticks(path);
    if (container.kind() < Kind::unit || is_ref(container)) {
        return subject + " has no parts" +
               (container ? ": it is " + in_backticks(container.text(), 40) : "");
    }
    Suggestion suggestion(step.name);
    for (const Field field : container.fields()) suggestion.consider(field.name);
    const std::string variant =
        container.name().empty() ? "" : ", a " + in_backticks(container.name()) + ",";
    return subject + variant + " has no " +
           (step.is_field() && container.kind() != Kind::map ? "field " + in_backticks(step.name)
                                                             : in_backticks("[" + step.id + "]")) +
           suggestion.hint();
}

}  // namespace rondo::detail::inline scenes
