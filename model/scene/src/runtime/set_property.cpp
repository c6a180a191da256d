// The run-time layer of a piece's whole properties, and what it shares with their parts.
#include "level_file/value_text.h"
#include "project/project_state.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

// Enough for any game's enums. Further names get a text each, like other values.
constexpr std::size_t most_shared_variants = 4096;
// An Origin and its place in a table, which are on the standard heap.
constexpr std::size_t origin_cost = sizeof(Origin) + 96;

}  // namespace

Result<> RunTimeLayer::set(Key key, const PropertyValue& value) {
    if (key == Key()) return require_own_key(key);
    const KeyInfo& info = info_of(key);
    Result<NewCell> made = make_cell_for(value);
    if (!made) return made.error();
    Result<> done = info.is_path() ? Result<>() : check_property(info, value, made->cell);
    if (!done) return done;
    done =
        info.is_path() ? set_part(info, *std::move(made)) : store_property(info, *std::move(made));
    if (done) content_.kept.drop_values({record_.id}, info);
    return done;
}

Result<> RunTimeLayer::replace(const KeyInfo& key, const PropertyValue& value) {
    Result<NewCell> made = make_cell_for(value);
    if (!made) return made.error();
    return key.is_path() ? store_part(key, *std::move(made))
                         : store_property(key, *std::move(made));
}

Result<> RunTimeLayer::check(Key key, const PropertyValue& value) {
    const Result<NewCell> made = make_cell_for(value);
    if (!made) return made.error();
    if (!is_path(key)) return check_property(info_of(key), value, made->cell);
    const Result<PartSearch> found = check_part(info_of(key), made->cell);
    return found ? Result<>() : found.error();
}

Result<> RunTimeLayer::revert(Key key) {
    if (key == Key()) return {};
    const KeyInfo& info = info_of(key);
    Result<> done = info.is_path() ? revert_part(info) : revert_property(info);
    if (done) content_.kept.drop_values({record_.id}, info);
    return done;
}

void RunTimeLayer::release() noexcept {
    if (!world_.has_own_delta(record_)) return;
    for_each_cell(record_.delta, [&](const Cell& cell) { release(cell); });
    content_.deltas.release(record_.delta);
    if (!content_.patched.by_piece.empty()) content_.patched.by_piece.erase(record_.id);
}

Result<NewCell> RunTimeLayer::make_cell_for(const PropertyValue& value, bool needs_text) {
    if (const Cell cell = pack_value(value); !needs_text && cell.form != Cell::Form::missing) {
        return NewCell{cell};
    }
    const bool is_ron = value.form == PropertyValue::Form::ron;
    if (const Cell shared = is_ron ? world_.shared_variant(value.text) : Cell();
        shared.form != Cell::Form::missing) {
        return NewCell{shared};
    }
    if (!content_.meter.charge(origin_cost)) return out_of_memory();
    Result<Document> document = document_for(value, content_.meter.allocator());
    if (!document) return document.error();
    auto origin = std::make_unique<Origin>(Origin{*std::move(document)});
    const Value root = origin->document.root();
    const Cell cell = make_cell(*origin, root, Cell::run_time);
    const bool is_variant = root.kind() == Kind::name || root.kind() == Kind::none;
    if (!is_variant || root.text() != value.text ||
        content_.variants.size() == most_shared_variants) {
        return NewCell{cell, std::move(origin)};
    }
    content_.variants.emplace(root.text(), std::move(origin));
    return NewCell{cell};
}

Result<> RunTimeLayer::require_own_key(Key key) const {
    if (world_.project->keys.has(key)) return {};
    return Diagnostic{"bad-key", "this key does not come from the scene's project"};
}

Result<> RunTimeLayer::check_property(const KeyInfo& key, const PropertyValue& value,
                                      const Cell& cell) {
    const DeclaredProperty* declared = declaration(key);
    if (declared == nullptr) {
        // A value under an old name would be lost when a save is loaded.
        if (record_.prototype->declared->current_name(key) != key) return absence(key);
        if (slot_of(*record_.prototype, key.key()).name != nullptr) return {};
        if (Result<> own = require_own_key(key.key()); !own) return own;
        // Else the scene could no longer be written as RON.
        const Result<std::string> spelt = spelt_field(key, world_.project->allocator);
        return spelt ? Result<>() : spelt.error();
    }
    if (declared->kind().takes(cell)) return {};
    if (declared->rules().has_schema) {
        // A schema can judge only a value that has a text.
        const Result<Document> text = document_for(value, world_.project->allocator);
        if (!text) return text.error();
        if (declared->takes(text->root())) return {};
    }
    return Diagnostic{"wrong-kind", declared->mismatch(kind_of(cell))};
}

Result<> RunTimeLayer::store_property(const KeyInfo& key, NewCell value) {
    const Cell old = effective_cell(*record_.prototype, record_.delta, key.key());
    const DeclaredProperty* declared = declaration(key);
    if (declared != nullptr && value.text) declared->note_shape(value.cell, value_of(value.cell));
    if (old.form == Cell::Form::missing && slot_of(*record_.prototype, key.key()).name == nullptr &&
        !world_.extensions_for(record_).extend(record_.prototype, key.key())) {
        return out_of_memory();
    }
    content_.run_time_texts.reserve(content_.run_time_texts.size() + (value.text ? 1 : 0));
    // The old value gets a place first, so that nothing can fail once the leaves are gone.
    const bool has_leaves = record_.delta.layout() != 0 && old.form != Cell::Form::missing;
    if (has_leaves && !(store(key, &old) && drop_leaves(key))) return out_of_memory();
    if (!store(key, &value.cell)) return out_of_memory();
    keep(std::move(value));
    release(old);
    announce(key);
    return {};
}

Result<> RunTimeLayer::revert_property(const KeyInfo& key) {
    const Cell old = effective_cell(*record_.prototype, record_.delta, key.key());
    const std::uint32_t layout = record_.delta.layout();
    if (!drop_leaves(key)) return out_of_memory();
    const bool had_leaves = layout != record_.delta.layout();
    if (old.scope == Cell::run_time) {
        const auto [table, entry] = world_.made_from(record_);
        // Both prototypes number the file's properties alike, and the file's has no others.
        const Cell* written = table->entries[entry].delta.find(
            slot_of(*record_.prototype, key.key()).bit, &key, key.number);
        // Shrinking the delta needs memory, but writing the files' value into it does not.
        if (!store(key, written) &&
            !(had_leaves && store(key, &world_.cell_in_files(record_, key.key())))) {
            return out_of_memory();
        }
        release(old);
    }
    if (had_leaves || old.scope == Cell::run_time) announce(key);
    return {};
}

const DeclaredProperty* RunTimeLayer::declaration(const KeyInfo& key) const noexcept {
    return declaration_of(*record_.prototype, slot_of(*record_.prototype, key.property()->key()));
}

// A piece shares its table's delta until it is first changed.
bool RunTimeLayer::own_delta() noexcept {
    if (record_.delta.cells == nullptr || world_.has_own_delta(record_)) return true;
    const std::optional<Delta> own = content_.deltas.copy(record_.delta);
    if (own) record_.delta = *own;
    return own.has_value();
}

// Puts the cell into the delta, or takes the property out of that for null.
bool RunTimeLayer::store(const KeyInfo& key, const Cell* cell) noexcept {
    if (!own_delta()) return false;
    const Slot value{&key, slot_of(*record_.prototype, key.key()).bit, key.number,
                     cell != nullptr ? *cell : Cell()};
    DeltaStore& deltas = content_.deltas;
    return cell != nullptr ? deltas.put(record_.delta, value) : deltas.erase(record_.delta, value);
}

bool RunTimeLayer::drop_leaves(const KeyInfo& key) {
    const std::uint32_t layout = content_.deltas.layouts.without(record_.delta.layout(), key);
    return layout != LeafLayouts::full && content_.deltas.change_layout(record_.delta, layout);
}

Cell RunTimeLayer::keep(NewCell value) {
    if (value.text)
        content_.run_time_texts.emplace(value.cell.second.origin, std::move(value.text));
    return value.cell;
}

void RunTimeLayer::release(const Cell& cell) noexcept {
    if (cell.form == Cell::Form::parts) {
        for (const auto& [order, change] : cell.second.parts->changes) release(change);
        content_.changed_parts.erase(cell.second.parts);
    } else if (cell.scope == Cell::run_time && cell.value != no_index) {
        // Another text may get its address.
        if (count_values(value_of(cell)) > 1) content_.container_indexes.clear();
        content_.run_time_texts.erase(cell.second.origin);
    }
}

void RunTimeLayer::release(const PartChange& change) noexcept {
    release(change.value);
    for (const auto& [identity, item] : change.removed) release(item);
    for (const Cell& item : change.added) release(item);
}

void RunTimeLayer::forget_texts(const KeyInfo& key) noexcept {
    const auto own = content_.patched.by_piece.find(record_.id);
    if (own == content_.patched.by_piece.end()) return;
    std::erase_if(own->second, [&](const PatchedValues::Entry& each) {
        return each.key->lies_in(key) || key.lies_in(*each.key);
    });
}

void RunTimeLayer::announce(const KeyInfo& key) noexcept {
    forget_texts(key);
    world_.recent.note_write(world_, number_, *key.property());
    if (key.key() == world_.project->active) world_.update_activity(number_);
    if (!key.is_path() && content_.queries.is_built() && declaration(key) == nullptr) {
        content_.queries.update_property(world_, number_, key.key());
    }
}

}  // namespace rondo::detail::inline scenes
