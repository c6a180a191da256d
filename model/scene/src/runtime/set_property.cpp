// The run-time layer of a piece's properties.
#include <algorithm>

#include "project/project_state.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

Result<Document> document_for(const PropertyValue& value, const Allocator& allocator) {
    const ParseOptions options{.file = "<run time>", .allocator = allocator};
    if (value.form == PropertyValue::Form::ron) {
        Result<Document> document = parse(value.text, options);
        if (!document || document->headers().empty()) return document;
        return Diagnostic{"wrong-kind", "a property's value cannot have a `#![...]` header"};
    }
    Writer out({.style = Style::one_line, .allocator = allocator});
    write_value(out, value);
    const Result<std::string_view> text = out.text();
    if (!text) return text.error();
    return parse(*text, options);
}

// Else the scene could no longer be written as RON.
Result<> require_field_name(std::string_view name, const Allocator& allocator) {
    Writer out({.style = Style::compact, .allocator = allocator});
    const Result<std::string_view> text = out.begin_struct().field(name, true).end().text();
    return text ? Result<>() : text.error();
}

}  // namespace

Result<Cell> World::make_run_time_cell(const DeclaredProperty* declared,
                                       const PropertyValue& value) {
    if (const std::optional<Cell> cell = pack_value(value)) {
        if (declared == nullptr || declared->takes(kind_of(*cell), cell->count)) return *cell;
        return Diagnostic{"wrong-kind", declared->mismatch(kind_of(*cell))};
    }
    Result<Document> document = document_for(value, project->allocator);
    if (!document) return document.error();
    auto origin = std::make_unique<Origin>(Origin{*std::move(document)});
    const Value root = origin->document.root();
    if (declared != nullptr && !declared->takes(root)) {
        return Diagnostic{"wrong-kind", declared->mismatch(root.kind())};
    }
    const Cell cell = make_cell(*origin, root, Cell::run_time);
    content->run_time_texts.emplace(cell.second.origin, std::move(origin));
    return cell;
}

void World::release_text(const Cell& cell) noexcept {
    if (cell.scope == Cell::run_time && cell.value != no_index) {
        content->run_time_texts.erase(cell.second.origin);
    }
}

// Puts the cell at that bit of the record's delta, or clears the bit for null.
bool World::store(Record& record, std::uint32_t bit, const Cell* cell) {
    Cell* present = record.delta.find(bit);
    const Cell replaced = present != nullptr ? *present : Cell();
    const bool is_own = has_own_delta(record);
    if (is_own && present != nullptr && cell != nullptr) {
        *present = *cell;
    } else {
        cells_.clear();
        unpack_delta(record.delta, cells_);
        std::erase_if(cells_, [&](const BitCell& each) { return each.bit == bit; });
        if (cell != nullptr) cells_.push_back({bit, *cell});
        const std::optional<Delta> delta = content->deltas.pack(cells_);
        if (!delta) return false;
        if (is_own) content->deltas.release(record.delta);
        record.delta = *delta;
    }
    release_text(replaced);
    return true;
}

Result<> World::set(std::uint32_t number, Key key, const PropertyValue& value) {
    Record& record = records[number];
    const Slot* slot = &slot_of(*record.prototype, key);
    if (slot->name == nullptr) {
        if (key == Key() || project->key(key.name()) != key) {
            return Diagnostic{"bad-key", "this key does not come from the scene's project"};
        }
        if (Result<> named = require_field_name(key.name(), project->allocator); !named)
            return named;
    }
    const Result<Cell> cell = make_run_time_cell(declaration_of(*record.prototype, *slot), value);
    if (!cell) return cell.error();
    if (slot->name == nullptr) slot = content->prototypes.extend(record.prototype, key);
    if (slot == nullptr || !store(record, slot->bit, &*cell)) {
        release_text(*cell);
        return out_of_memory();
    }
    if (slot->bit == active_bit) update_activity(number);
    return {};
}

Result<> World::revert(std::uint32_t number, Key key) {
    Record& record = records[number];
    const std::uint32_t bit = slot_of(*record.prototype, key).bit;
    const Cell* present = record.delta.find(bit);
    if (present == nullptr || present->scope != Cell::run_time) return {};
    const auto [table, entry] = made_from(record);
    // Both prototypes number the file's properties alike, and the file's has no others.
    if (!store(record, bit, table->entries[entry].delta.find(bit))) return out_of_memory();
    if (bit == active_bit) update_activity(number);
    return {};
}

void World::update_activity(std::uint32_t top) noexcept {
    const Key active = project->unknown_type().properties[active_bit].key();
    for (std::uint32_t at = top; at != no_index; at = following(at, top)) {
        Record& record = records[at];
        const bool is_inactive =
            !piece(at)[active].get_or(true) ||
            (record.parent != no_index && records[record.parent].inactive != 0);
        if (at == top && is_inactive == (record.inactive != 0)) return;
        record.inactive = is_inactive;
    }
}

}  // namespace rondo::detail::inline scenes
