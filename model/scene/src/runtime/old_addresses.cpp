#include "runtime/old_addresses.h"

#include "level_file/refs.h"
#include "rondo/parser.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

bool update_refs(const PresentIds& present, PropertyValue& value) {
    if (value.form != PropertyValue::Form::ron || value.text.find(ref_name) == std::string::npos)
        return false;
    const Result<Document> document = parse(value.text);
    const std::string_view old = document->text();
    std::string text;
    std::uint32_t copied = 0;
    for_each_ref(document->root(), [&](const Value& address) {
        const auto found = present.find(fold_address(address.get_or("")).id.value);
        if (found == present.end()) return;
        text.append(old.substr(copied, address.span().begin - copied))
            .append('"' + to_string(found->second) + '"');
        copied = address.span().end;
    });
    if (copied != 0) value.text = text.append(old.substr(copied));
    return copied != 0;
}

}  // namespace

PresentIds present_ids_in(const Table& level, const Value& addresses,
                          const Value& undone_addresses) {
    PresentIds present;
    std::vector<PieceId> old_ids;
    std::vector<PieceId> new_ids;
    const auto add = [&](const Value& from, const Value& to) {
        const PieceId old = fold_address(from.get_or("")).id;
        const std::uint32_t entry = level.find(to.get_or(""));
        // A piece that has the old ID again is the one that is meant.
        if (!old || entry == no_index || level.find(old) != no_index) return;
        if (!present.emplace(old.value, level.entries[entry].id).second) return;
        const Table* mold = level.mold_placed_at(entry).table;
        // A sound file names each piece a few times. This bounds the work for any other.
        if (mold == nullptr || present.size() > 16 * std::size_t{level.size()}) return;
        derive_ids(*mold, old, old_ids);
        derive_ids(*mold, level.entries[entry].id, new_ids);
        for (std::size_t i = 0; i < old_ids.size(); ++i)
            present.emplace(old_ids[i].value, new_ids[i]);
    };
    for (const auto [from, to] : addresses.entries()) add(from, to);
    for (const auto [from, to] : undone_addresses.entries()) add(to, from);
    return present;
}

bool update_refs(const PresentIds& present, SceneChanges& changes) {
    if (present.empty()) return false;
    bool has_updated = false;
    for (SceneChanges::Set& set : changes.changed) has_updated |= update_refs(present, set.value);
    for (SceneChanges::Patch& patch : changes.patched)
        has_updated |= update_refs(present, patch.value);
    return has_updated;
}

std::optional<SceneChanges> with_present_ids(const PresentIds& present,
                                             const SceneChanges& changes) {
    if (present.empty()) return std::nullopt;
    const auto update = [&](PieceId& id) {
        if (const auto found = present.find(id.value); found != present.end()) id = found->second;
    };
    SceneChanges updated = changes;
    for (SceneChanges::Spawn& spawn : updated.spawned) update(spawn.parent);
    for (SceneChanges::Set& set : updated.changed) update(set.piece);
    for (SceneChanges::Patch& patch : updated.patched) update(patch.piece);
    update_refs(present, updated);
    for (SceneChanges::Placement& placement : updated.placed) {
        update(placement.piece);
        update(placement.parent);
        if (placement.mold.path.empty()) update(placement.original);
    }
    for (SceneChanges::Rename& rename : updated.renamed) update(rename.piece);
    for (PieceId& id : updated.destroyed) update(id);
    return updated;
}

}  // namespace rondo::detail::inline scenes
