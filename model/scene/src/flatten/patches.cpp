// Lays a file's patches over its table's pieces. Each patched property is written out whole,
// so reading it costs what any other read does.
#include <algorithm>

#include "flatten/flattener.h"
#include "level_file/refs.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

bool Flattener::apply_patch(std::uint32_t entry, const Value& patch) {
    const TableEntry& piece = table_.entries[entry];

    written_patch_.clear();
    read_patch(patch, &report_, written_patch_);
    patch_.clear();
    for (const PatchEntry& written : written_patch_) {
        const Result<Key> key = key_of_path(*piece.prototype->declared, written.path);
        if (key.error().code == out_of_memory().code) return ran_out_of_memory();
        if (key) patch_.push_back({written, &info_of(*key)});
    }
    // What it patches is in the mold that is missing.
    if (piece.is_placeholder) return true;
    sort_patch(patch_, [&](const KeyedPatchEntry& earlier) {
        report_unapplied(earlier, {"duplicate-key", "a later entry has the same path"});
    });
    for (auto first = patch_.begin(); first != patch_.end();) {
        const auto last = std::find_if(first, patch_.end(), [&](const KeyedPatchEntry& each) {
            return each.key->property() != first->key->property();
        });
        if (!patch_property(entry, patch, {first, last})) return false;
        first = last;
    }
    return true;
}

Result<Key> Flattener::key_of_path(const PieceType& type, const Value& path) {
    const std::string_view text = path.get_or("");
    const auto known = paths_.find(absl::string_view(text.data(), text.size()));
    const Result<Key> key = known != paths_.end() ? known->second : project_.keys.path(text);
    if (!key) {
        report_.warn("bad-patch", path.span(),
                     [&] { return "this is ignored: " + key.error().message; });
        return key.error();
    }
    if (known == paths_.end()) paths_.emplace({text.data(), text.size()}, *key);
    return project_.current_path(type, *key);
}

bool Flattener::patch_property(std::uint32_t entry, const Value& patch,
                               std::span<const KeyedPatchEntry> changes) {
    const TableEntry& piece = table_.entries[entry];
    const KeyInfo& property = *changes[0].key->property();
    const Slot& slot = slot_of(*piece.prototype, property.key());
    const DeclaredProperty* declared = declaration_of(*piece.prototype, slot);
    const Cell beneath = effective_cell(*piece.prototype, piece.delta, property.key());
    if (beneath.form == Cell::Form::missing) {
        for (const KeyedPatchEntry& change : changes) {
            report_unapplied(
                change, {"dangling-patch", "the piece has no property " + in_backticks(property) +
                                               piece.prototype->declared->hint_for(property)});
        }
        return true;
    }

    const PartType type(declared);
    patched_.start(beneath);
    for (const KeyedPatchEntry& change : changes) {
        const Result<> done = apply_change(entry, change, type);
        if (!done) report_unapplied(change, done.error());
        if (done && change.action != PatchAction::remove) note_refs(change.value);
    }
    if (!patched_.is_changed()) return true;
    // A value that mixes headers may fail to parse, and must take no other with it.
    if ((patched_.mixes_headers() || patched_.extensions() != pending_header_) && !finish_patches())
        return false;
    pending_header_ = patched_.extensions();
    pending_.push_back({entry, pending_text_.begin_value(property), patch, pending_changes_.size(),
                        changes.size()});
    pending_changes_.insert(pending_changes_.end(), changes.begin(), changes.end());
    patched_.write(pending_text_);
    constexpr std::size_t text_size = std::size_t{32} << 10;
    return (pending_text_.size() < text_size && !patched_.mixes_headers()) || finish_patches();
}

bool Flattener::finish_patches() {
    if (pending_.empty()) return true;
    Result<std::unique_ptr<Origin>> text =
        pending_text_.finish(pending_header_, project_.allocator);
    if (heap_.saw_failure()) return ran_out_of_memory();
    if (!text) {
        for (const KeyedPatchEntry& change : pending_changes_)
            report_unapplied(change, text.error());
    } else {
        const Origin& origin = *table_.patched.emplace_back(*std::move(text));
        table_.patched_size += origin.document.value_count() + (origin.document.text().size() / 16);
        if (!is_within_slots(pending_.back().patch)) return false;
        for (const PendingValue& pending : pending_) {
            if (!take_patched(origin, pending)) return ran_out_of_memory();
        }
    }
    pending_.clear();
    pending_changes_.clear();
    return true;
}

bool Flattener::take_patched(const Origin& text, const PendingValue& pending) {
    TableEntry& piece = table_.entries[pending.entry];
    const auto changes =
        std::span(pending_changes_).subspan(pending.first_change, pending.change_count);
    const KeyInfo& property = *changes[0].key->property();
    const Slot& slot = slot_of(*piece.prototype, property.key());
    const Value value = text.document.value(pending.value);
    Cell cell = make_cell(text, value, piece.depth);
    if (const DeclaredProperty* declared = declaration_of(*piece.prototype, slot)) {
        if (!declared->keeps(value)) {
            const Diagnostic cause{"wrong-kind", declared->mismatch(value.kind())};
            for (const KeyedPatchEntry& change : changes) report_unapplied(change, cause);
            return true;
        }
        declared->note_shape(cell, value);
        report_patched_mismatches(*declared, cell, pending.patch);
    }
    return table_.deltas.put(piece.delta, {&property, slot.bit, property.number, cell});
}

Result<> Flattener::apply_change(std::uint32_t entry, const KeyedPatchEntry& change,
                                 const PartType& type) {
    const std::uint16_t depth = table_.entries[entry].depth;
    const Author by{&source_, change.value.id(), depth};
    const PathSteps path = change.key->steps();
    if (change.action == PatchAction::set) {
        return patched_.set(path, make_cell(source_, change.value, depth), by, &type);
    }
    items_.clear();
    for (const Value item : change.value) items_.push_back(make_cell(source_, item, depth));
    if (change.action == PatchAction::add) return patched_.add(path, items_, by);
    return patched_.remove(path, items_, by, [&](const Author& author, std::string_view address) {
        return table_.target_of(entry, author, address);
    });
}

void Flattener::report_unapplied(const KeyedPatchEntry& change, const Diagnostic& cause) {
    table_.unapplied.push_back(change.value.id());
    report_.warn(cause.code, change.path.span(),
                 [&] { return in_backticks(*change.key) + " is not patched: " + cause.message; });
}

// The whole value is checked, and what is wrong in the parts that this file wrote is reported
// there.
void Flattener::report_patched_mismatches(const DeclaredProperty& declared, const Cell& cell,
                                          const Value& patch) {
    const Origin& patched = *cell.second.origin;
    const Document& document = patched.document;
    Collector found(document.text(), {}, project_.max_diagnostics);
    if (declared.shape() != nullptr) {
        ShapeWarner(found).compare(value_of(cell), *declared.shape());
    } else if (declared.rules().has_schema) {
        SchemaWarner(document, found).validate(value_of(cell), declared.rules().schema);
    }
    std::uint32_t id = cell.value;
    const std::uint32_t last = id + count_values(value_of(cell)) - 1;
    for (const Diagnostic& mismatch : found.take()) {
        // A field's name lies before its value.
        while (id < last && document.value(id).span().begin < mismatch.place.offset) ++id;
        const Author author = patched.author_of(id, 0);
        if (author.origin != &source_ || !author.is_verbatim) continue;
        // The `props` beside the patch have been checked already.
        if (author.value - patch.id() >= count_values(patch)) continue;
        report_.warn(mismatch.code, source_.value(author.value).span(), mismatch.message);
    }
}

}  // namespace rondo::detail::inline scenes
