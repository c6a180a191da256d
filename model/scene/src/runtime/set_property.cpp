// The run-time layer of a piece's properties.

#include "project/project_state.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

Result<Document> document_for(const PropertyValue& value, const Allocator& allocator) {
    const ParseOptions options{.file = "<run time>", .allocator = allocator};
    if (value.form == PropertyValue::Form::ron) return parse(value.text, options);
    Writer out({.style = Style::one_line, .allocator = allocator});
    write_value(out, value);
    const Result<std::string_view> text = out.text();
    if (!text) return text.error();
    return parse(*text, options);
}

}  // namespace

Result<Cell> World::make_run_time_cell(const DeclaredProperty* declared,
                                       const PropertyValue& value) {
    if (const std::optional<Cell> cell = pack_value(value)) {
        if (declared == nullptr || declared->takes(kind_of(*cell), cell->count)) return *cell;
        // A schema can judge only a value that has a text.
        if (!declared->rules().has_schema)
            return Diagnostic{"wrong-kind", declared->mismatch(kind_of(*cell))};
    }
    // The Origin and its place in `run_time_texts` are on the standard heap.
    if (!content->meter.charge(sizeof(Origin) + 96)) return out_of_memory();
    Result<Document> document = document_for(value, content->meter.allocator());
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

// Puts the cell into the record's delta, or takes the property out of that for null.
bool World::store(Record& record, Key key, const Cell* cell) {
    // A piece of the level shares its table's delta until it is first changed.
    if (record.delta.cells != nullptr && !has_own_delta(record)) {
        const std::optional<Delta> own = content->deltas.copy(record.delta);
        if (!own) return false;
        record.delta = *own;
    }
    const Slot value{PieceAccess::name(key), slot_of(*record.prototype, key).bit,
                     PieceAccess::number(key), cell != nullptr ? *cell : Cell()};
    const Cell* present = record.delta.find(value.bit, value.name, value.key);
    const Cell replaced = present != nullptr ? *present : Cell();
    DeltaStore& deltas = content->deltas;
    if (!(cell != nullptr ? deltas.put(record.delta, value) : deltas.erase(record.delta, value))) {
        return false;
    }
    release_text(replaced);
    return true;
}

Result<> World::set(std::uint32_t number, Key key, const PropertyValue& value) {
    Record& record = records[number];
    const Slot& slot = slot_of(*record.prototype, key);
    const std::uint32_t bit = slot.bit;
    const bool is_new = slot.name == nullptr && !piece(number)[key];
    if (is_new) {
        if (key == Key() || project->key(key.name()) != key) {
            return Diagnostic{"bad-key", "this key does not come from the scene's project"};
        }
        // Else the scene could no longer be written as RON.
        const Result<std::string> spelt = spelt_field(key.name(), project->allocator);
        if (!spelt) return spelt.error();
    }
    const DeclaredProperty* declared = declaration_of(*record.prototype, slot);
    if (is_new && !content->prototypes.extend(record.prototype, key)) return out_of_memory();
    const Result<Cell> cell = make_run_time_cell(declared, value);
    if (!cell) return cell.error();

    // The usual case in a frame: one run-time value replaces another.
    Cell* present = bit < Delta::bit_count ? record.delta.cell_of(bit) : nullptr;
    if (present != nullptr && present->scope == Cell::run_time) {
        release_text(std::exchange(*present, *cell));
    } else if (!store(record, key, &*cell)) {
        release_text(*cell);
        return out_of_memory();
    }
    content->kept.drop_value({record.id}, key.name());
    if (bit == active_bit) update_activity(number);
    return {};
}

Result<> World::revert(std::uint32_t number, Key key) {
    Record& record = records[number];
    if (effective_cell(*record.prototype, record.delta, key).scope == Cell::run_time) {
        const std::uint32_t bit = slot_of(*record.prototype, key).bit;
        const auto [table, entry] = made_from(record);
        // Both prototypes number the file's properties alike, and the file's has no others.
        const Cell* written =
            table->entries[entry].delta.find(bit, PieceAccess::name(key), PieceAccess::number(key));
        if (!store(record, key, written)) return out_of_memory();
        if (bit == active_bit) update_activity(number);
    }
    content->kept.drop_value({record.id}, key.name());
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
