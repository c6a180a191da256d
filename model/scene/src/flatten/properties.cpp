// Lays a file's `props` and `overrides` over its table's pieces.
#include "flatten/flattener.h"
#include "level_file/refs.h"
#include "level_file/shape.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

bool Flattener::apply_overrides(std::uint32_t copy) {
    const PieceId scope = copy == table_.root ? PieceId{} : table_.entries[copy].id;
    const std::uint32_t piece = copy - table_.first_own;
    for (const Entry item : source_.value(table_.text_of(copy).overrides).entries()) {
        const std::string_view address = item.key.get_or("");
        const FoldedAddress folded = fold_address(address, scope);
        const std::uint32_t entry = folded.id ? table_.find(folded.id) : no_index;
        if (entry == no_index || table_.entries[entry].copy != piece ||
            table_.entries[entry].depth != table_.entries[copy].depth + folded.steps) {
            if (enters_placeholder(address, copy)) continue;
            table_.dangling.push_back({piece, item.value.id()});
            report_.warn("dangling-override", item.key.span(), [&] {
                const Table* mold = table_.mold_of(table_.text_of(copy));
                if (!folded.id)
                    return in_backticks(item.key.text()) + " is no address, such as \"b1/f1\"";
                if (mold != nullptr && mold->find(address) == mold->root) {
                    return in_backticks(address) +
                           " is the mold's root: set its `props` on the copy";
                }
                return "the mold has no piece " + in_backticks(address) + " to override";
            });
        } else if (const std::uint32_t first = table_.entries[entry].override_text;
                   first != no_index) {
            Diagnostic* error = report_.fail("duplicate-override", item.key.span(), [&] {
                return "the piece " + in_backticks(address) + " is overridden twice";
            });
            report_.note(error, "the first override is here", source_.value(first).span());
        } else {
            TableEntry& target = table_.entries[entry];
            target.override_text = item.value.id();
            if (!report_.expect(item.value, Kind::structure, address)) continue;
            const OverrideText text = read_override(report_, item.value, source_.has_patches);
            if (text.name) target.name = text.name.get_or("");
            if (text.removed) target.is_removed = text.removed.get_or(false);
            if (text.props && !apply_props(entry, text.props)) return false;
            if (text.patch && !apply_patch(entry, text.patch)) return false;
        }
    }
    return true;
}

bool Flattener::apply_props(std::uint32_t entry, const Value& props) {
    TableEntry& piece = table_.entries[entry];
    const PieceType& type = *piece.prototype->declared;
    const bool has_old_names = !type.renamed.empty();
    bool uses_old_name = false;
    values_.clear();
    for (const Field field : props.fields()) {
        const Value& value = field.value;
        const Key key = key_of(has_old_names ? type.current_name(field.name) : field.name);
        uses_old_name = uses_old_name || (has_old_names && key.name() != field.name);
        const Slot* slot = &slot_of(*piece.prototype, key);
        const DeclaredProperty* declared = declaration_of(*piece.prototype, *slot);
        if (declared != nullptr) {
            if (!accept_value(*declared, value)) continue;
        } else {
            report_unknown_property(*piece.prototype, value);
            if (slot->name == nullptr) {
                if (!table_.prototypes.extend(piece.prototype, key)) return ran_out_of_memory();
                slot = &slot_of(*piece.prototype, key);
            }
            if (!is_within_slots(value)) return false;
        }
        values_.push_back({PieceAccess::name(key), slot->bit, PieceAccess::number(key),
                           make_cell(source_, value, piece.depth)});
        if (Cell& cell = values_.back().cell; cell.form == Cell::Form::other) {
            note_refs(value);
            if (declared != nullptr) declared->note_shape(cell, value);
        }
    }
    if (uses_old_name) report_renamed_duplicates(type, props);
    const std::optional<Delta> delta = table_.deltas.pack(values_);
    if (!delta) return ran_out_of_memory();
    piece.delta = *delta;
    return true;
}

bool Flattener::accept_value(const DeclaredProperty& declared, const Value& value) {
    if (!declared.keeps(value)) {
        report_.warn("wrong-kind", value.span(), [&] {
            return declared.mismatch(value.kind()) + ", so this value is ignored";
        });
        return false;
    }
    if (declared.shape() != nullptr) {
        shapes_.compare(value, *declared.shape());
    } else if (declared.rules().has_schema) {
        schemas_.validate(value, declared.rules().schema);
    }
    return true;
}

// Document::warnings() has the fields that are written twice under one name.
void Flattener::report_renamed_duplicates(const PieceType& type, const Value& props) {
    HashMap<std::string_view, std::string_view> written_as;
    for (const Field field : props.fields()) {
        const std::string_view earlier =
            std::exchange(written_as[type.current_name(field.name)], field.name);
        if (earlier.empty() || earlier == field.name) continue;
        report_.warn("duplicate-field", field.value.field_span(), [&] {
            return in_backticks(earlier) + " and " + in_backticks(field.name) +
                   " are one property; the last counts";
        });
    }
}

// The project's keys are behind a lock, so each name is asked for once.
Key Flattener::key_of(std::string_view name) {
    // A file's few names come again and again, and this spares hashing all of each.
    const auto ends =
        static_cast<unsigned char>(name.front()) + (7U * static_cast<unsigned char>(name.back()));
    Key& recent = recent_keys_[(ends + (13 * name.size())) % recent_keys_.size()];
    if (is_same_name(recent.name(), name)) return recent;
    const auto [known, is_new] = keys_.emplace({name.data(), name.size()});
    if (is_new) known->second = project_.key(name);
    return recent = known->second;
}

void Flattener::report_unknown_property(const Prototype& prototype, const Value& value) {
    if (!prototype.declared->is_declared) return;
    report_.warn("unknown-property", value.field_span(), [&] {
        return "the type " + in_backticks(prototype.type) + " has no property " +
               in_backticks(value.field_name()) + prototype.declared->hint_for(value.field_name());
    });
}

void Flattener::note_refs(const Value& value) {
    for (const Value inner : value.subtree()) {
        if (looks_like_ref(inner)) refs_.push_back((*inner.begin()).id());
    }
}

void Flattener::check_refs() {
    for (const std::uint32_t ref : refs_) {
        const Value written = source_.value(ref);
        const std::string_view address = written.get_or("");
        const std::uint32_t target = table_.find(address);
        if (target == no_index ? enters_placeholder(address, table_.root)
                               : !table_.entries[target].is_absent) {
            continue;
        }
        report_.warn("dangling-ref", written.span(), [&] {
            if (written.kind() != Kind::string) {
                return std::string("a `Ref` holds an address in quotes, such as \"a3/b1\"");
            }
            if (target != no_index)
                return "the piece " + in_backticks(address) + " has been removed";
            return "there is no piece " + in_backticks(address) +
                   (source_.is_mold ? " in this mold" : "");
        });
    }
}

// Whether an address that names no piece might, if a missing mold were there. It starts inside
// `copy`, or at the top of a level if that is no_index.
bool Flattener::enters_placeholder(std::string_view address, std::uint32_t copy) const {
    const std::optional<Address> steps = parse_address(address);
    if (!steps) return false;
    for (const PieceId step : *steps) {
        const bool is_top = copy == no_index || copy == table_.root;
        const std::uint32_t inner =
            table_.find(is_top ? step : combine(table_.entries[copy].id, step));
        if (inner == no_index) return copy != no_index && table_.entries[copy].is_placeholder;
        copy = inner;
    }
    return false;
}

bool Flattener::bake() {
    for (std::uint32_t entry = 0; entry < table_.size(); ++entry) {
        TableEntry& piece = table_.entries[entry];
        if (piece.delta.cells == nullptr) continue;
        piece.prototype = table_.prototypes.bake(*piece.prototype, piece.delta);
        if (piece.prototype == nullptr) return ran_out_of_memory();
        if (!is_within_slots(Layer{&table_, entry}.holder())) return false;
        piece.delta = {};
    }
    return true;
}

}  // namespace rondo::detail::inline scenes
