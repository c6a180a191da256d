#include "editor/part_text.h"

#include <algorithm>

#include "project/project_state.h"
#include "storage/patched_value.h"

namespace rondo::detail::inline scenes {
namespace {

Value follow_from(const Value& outer, const KeyInfo& at, PathSteps steps) {
    Value value = outer;
    for (const KeyInfo* each : steps.subspan(at.steps().size()))
        value = step_into(value, each->step());
    return value;
}

Cell part_of_cell(const Cell& whole, const KeyInfo& key) {
    return cell_inside(whole, follow_from(value_of(whole), *key.property(), key.steps()));
}

}  // namespace

Cell cell_at(const Layer& layer, const KeyInfo& key) {
    const TableEntry& piece = layer.table->entries[layer.entry];
    return part_of_cell(effective_cell(*piece.prototype, piece.delta, key.property()->key()), key);
}

Result<> PartEditor::set(const Cell& value) {
    if (const KeyInfo* container = edited_container())
        return rewrite(*container, PatchAction::set, value);
    return put(key_, value_of(value).text());
}

Result<> PartEditor::add(const Cell& item) {
    if (const KeyInfo* container = edited_container())
        return rewrite(*container, PatchAction::add, item);
    const Value list = through_some(own_value(key_).part);
    const bool is_patched = entry_at(PatchAction::add, key_) || entry_at(PatchAction::remove, key_);
    const bool needs_entry = list.kind() != Kind::list || is_patched;
    // An entry that finds no item now might find the new one.
    const auto is_dangling = [&](const KeyedPatchEntry& each) {
        return each.key->lies_in(key_) && !(needs_entry && each.key->order() == key_.order()) &&
               !layer_.applies(each);
    };
    const std::optional<PatchAction> kept =
        needs_entry ? std::optional(PatchAction::add) : std::nullopt;
    if (erase_patch_entries(editor_, layer_, entries_, is_dangling, kept))
        erase_all_named(editor_, layer_.holder(), field::patch);
    if (needs_entry) return put_entry(PatchAction::add, key_, value_of(item).text());
    editor_.append(list, ron(value_of(item).text()));
    return {};
}

Result<> PartEditor::remove(const Cell& item) {
    const Cell present = cell_at(layer_, key_);
    const bool is_map = through_some(value_of(present)).kind() == Kind::map;
    const auto identity = [&](const Cell& in, const Value& value) {
        if (is_map) return *id_of_key(value);
        return *identity_of(in, value, [&](const Author& author, std::string_view address) {
            return layer_.table->target_of(layer_.entry, author, address);
        });
    };
    const std::string unwanted = identity(item, value_of(item));
    const auto matches_in = [&](const Cell& in) {
        std::vector<Value> found;
        const Value container = through_some(value_of(in));
        for (const Entry entry : container.entries()) {
            if (identity(in, entry.key) == unwanted) found.push_back(entry.value);
        }
        for (const Value each : container) {
            if (!is_map && identity(in, each) == unwanted) found.push_back(each);
        }
        return found;
    };
    if (matches_in(present).empty()) return {};
    const bool has_entries_inside =
        std::any_of(entries_.begin(), entries_.end(), [&](const KeyedPatchEntry& each) {
            return each.key != &key_ && each.key->lies_in(key_) &&
                   (!is_map || each.key->steps()[key_.steps().size()]->step().id == unwanted);
        });
    if (const KeyInfo* container = edited_container())
        return rewrite(*container, PatchAction::remove, item);
    if (has_entries_inside && !is_map) return rewrite(key_, PatchAction::remove, item);

    const auto own_cell = [&](const Value& value) {
        return value ? make_cell(layer_.source(), value, layer_.depth()) : Cell();
    };
    const OwnValue own = own_value(key_);
    for (const Value& each : matches_in(own_cell(own.part))) editor_.remove(each);
    const Value additions = is_map ? Value() : entry_at(PatchAction::add, key_);
    const std::vector<Value> added = matches_in(own_cell(additions));
    for (const Value& each : added) editor_.remove(each);
    const Value removals = entry_at(PatchAction::remove, key_);
    const bool is_removed = std::any_of(removals.begin(), removals.end(), [&](const Value& each) {
        return identity(own_cell(removals), each) == unwanted;
    });
    const bool needs_entry = !own.outer && !is_removed && !matches_in(cell_beneath(key_)).empty();
    const auto is_spent = [&](const KeyedPatchEntry& each) {
        if (!added.empty() && added.size() == additions.size() && each.value.id() == additions.id())
            return true;
        return is_map && each.key != &key_ && each.key->lies_in(key_) &&
               each.key->steps()[key_.steps().size()]->step().id == unwanted;
    };
    const std::optional<PatchAction> kept =
        needs_entry ? std::optional(PatchAction::remove) : std::nullopt;
    if (erase_patch_entries(editor_, layer_, entries_, is_spent, kept))
        erase_field(editor_, layer_, field::patch);
    return needs_entry ? put_entry(PatchAction::remove, key_, value_of(item).text()) : Result<>();
}

Result<> PartEditor::revert() {
    const Cell beneath = cell_beneath(key_);
    const OwnValue own = key_.is_path() ? own_value(*key_.parent()) : OwnValue();
    if ((own.outer || edited_container() != nullptr) && beneath.form != Cell::Form::missing) {
        // What the file says around the part stays, so the part has to be written out.
        const Result<std::string> text = text_of(beneath);
        if (!text) return text.error();
        if (const KeyInfo* container = edited_container())
            return rewrite(*container, PatchAction::set, beneath);
        return own.part ? put(key_, *text) : Result<>();
    }
    const Value container = through_some(own.part);
    if (container.kind() == Kind::map || container.kind() == Kind::structure) {
        if (const Value part = step_into(container, key_.step())) editor_.remove(part);
    }
    const auto is_inside = [&](const KeyedPatchEntry& each) { return each.key->lies_in(key_); };
    if (erase_patch_entries(editor_, layer_, entries_, is_inside))
        erase_field(editor_, layer_, field::patch);
    return {};
}

PartEditor::OwnValue PartEditor::own_value(const KeyInfo& key) const {
    const KeyInfo* at = &key;
    Value outer = entry_at(PatchAction::set, *at);
    while (!outer && at->is_path()) outer = entry_at(PatchAction::set, *(at = at->parent()));
    const DeclaredProperty* declared = layer_.declaration(key.property()->key());
    for (const Value& written : outer ? std::vector<Value>() : layer_.values_of(*key.property())) {
        if (declared == nullptr || declared->keeps(written)) outer = written;
    }
    const PathSteps steps = key.steps();
    const Value container =
        at != &key ? follow_from(outer, *at, steps.first(steps.size() - 1)) : Value();
    return {outer, through_some(container), follow_from(outer, *at, steps)};
}

Value PartEditor::entry_at(PatchAction action, const KeyInfo& key) const {
    Value found;
    for (const KeyedPatchEntry& each : entries_) {
        if (each.action == action && each.key->property() == key.property() &&
            each.key->order() == key.order() && layer_.applies(each)) {
            found = each.value;
        }
    }
    return found;
}

// The file sets before it removes and adds, so a position inside would mean another item.
const KeyInfo* PartEditor::edited_container() const {
    const KeyInfo* outermost = nullptr;
    for (const KeyInfo* inner = &key_; inner->is_path(); inner = inner->parent()) {
        const KeyInfo& outer = *inner->parent();
        const Value removed = entry_at(PatchAction::remove, outer);
        const bool is_list = through_some(value_of(cell_at(layer_, outer))).kind() == Kind::list;
        const auto names_it = [&](const Value& each) { return inner->step().names_key(each); };
        if (is_list ? removed || entry_at(PatchAction::add, outer)
                    : std::any_of(removed.begin(), removed.end(), names_it)) {
            outermost = &outer;
        }
    }
    return outermost;
}

Cell PartEditor::cell_beneath(const KeyInfo& key) const {
    const std::vector<Layer> layers = layers_of(*layer_.table, layer_.entry);
    Cell whole;
    if (layers.size() > 1) {
        whole = cell_at(layers[1], *key.property());
    } else if (const DeclaredProperty* declared = layer_.declaration(key.property()->key())) {
        whole = declared->cell();
    }
    return part_of_cell(whole, key);
}

Result<std::string> PartEditor::text_of(const Cell& cell) const {
    return moved_text(value_of(cell), [&](const Address& written, const Value& string) {
        const Address address =
            absolute_address(*layer_.table, layer_.entry, author_of(cell, string), written);
        return address.empty() ? Address{layer_.source().root} : address;
    });
}

Result<> PartEditor::rewrite(const KeyInfo& container, PatchAction action, const Cell& value) {
    PatchedValue whole;
    whole.start(cell_at(layer_, container));
    const PathSteps path = key_.steps().subspan(container.steps().size());
    const Author by{&layer_.source(), 0, layer_.depth()};
    const auto target = [&](const Author& author, std::string_view address) {
        return layer_.table->target_of(layer_.entry, author, address);
    };
    Result<> done = action == PatchAction::set   ? whole.set(path, value, by, nullptr)
                    : action == PatchAction::add ? whole.add(path, {&value, 1}, by)
                                                 : whole.remove(path, {&value, 1}, by, target);
    if (!done) return done;
    const Result<std::unique_ptr<Origin>> patched =
        whole.finish(*key_.property(), project_.allocator);
    if (!patched) return patched.error();
    const Result<std::string> text = text_of(patched_cell(**patched));
    return text ? put(container, *text) : text.error();
}

Result<> PartEditor::put(const KeyInfo& key, std::string_view text) {
    const OwnValue own = own_value(key);
    const std::string_view new_key = own.part || own.container.kind() != Kind::map
                                         ? ""
                                         : new_key_text(own.container, key.step());
    const bool adds_field = !own.part && is_struct(own.container);
    const bool is_in_place = own.part || adds_field || !new_key.empty();
    const auto is_replaced = [&](const KeyedPatchEntry& each) {
        return each.key->property() == key.property() &&
               each.key->order().starts_with(key.order()) &&
               !(own.part && each.value.id() == own.part.id());
    };
    const std::optional<PatchAction> kept =
        is_in_place ? std::nullopt : std::optional(PatchAction::set);
    if (erase_patch_entries(editor_, layer_, entries_, is_replaced, kept))
        erase_all_named(editor_, layer_.holder(), field::patch);
    if (own.part) {
        editor_.set(own.part, ron(text));
    } else if (is_in_place) {
        editor_.insert(own.container, Editor::at_end,
                       adds_field ? NewValue(key.step().name) : ron(new_key), ron(text));
    } else {
        return put_entry(PatchAction::set, key, text);
    }
    return {};
}

Result<> PartEditor::put_entry(PatchAction action, const KeyInfo& key, std::string_view text) {
    allow_patches(editor_, layer_.source());
    const bool is_item = action != PatchAction::set;
    if (const Value list = is_item ? entry_at(action, key) : Value()) {
        editor_.append(list, ron(text));
        return {};
    }
    const std::string path = query_of(key);
    const std::string value = is_item ? "[" + std::string(text) + "]" : std::string(text);
    const Value patch = layer_.patch();
    const std::string map = "{" + *ron_string(path) + ": " + value + "}";
    if (const Value entries = optional_field(patch[field_of(action)]);
        entries.kind() == Kind::map) {
        editor_.set(entries, path, ron(value));
    } else if (is_struct(patch)) {
        editor_.set(patch, field_of(action), ron(map));
    } else {
        write_field(editor_, layer_, field::patch,
                    "(" + std::string(field_of(action)) + ": " + map + ")");
    }
    return {};
}

}  // namespace rondo::detail::inline scenes
