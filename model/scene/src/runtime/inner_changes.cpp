#include "runtime/inner_changes.h"

#include "rondo/value_index.h"

namespace rondo::detail::inline scenes {
namespace {

// These two give false if only the whole value can say what differs. They recurse no deeper than a
// path is long.

bool list_changed_entries(Keys& keys, const KeyInfo& key, const ValueVersions& map,
                          std::vector<InnerChange>& changes) {
    const ValueIndex actual = *ValueIndex::build(map.actual);
    const ValueIndex present = *ValueIndex::build(map.present);
    const ValueIndex wanted = *ValueIndex::build(map.wanted);
    for (const auto [name, value] : map.present.entries()) {
        // The file may spell the key with an alias.
        if (!actual.find(name)) return false;
        if (!wanted.find(name))
            changes.push_back({key.key(), PatchAction::remove, PropertyValue::from_value(name)});
    }
    for (const auto [name, value] : map.wanted.entries()) {
        const Value old = present.find(name);
        if (old.text() == value.text()) continue;
        const Result<Key> path = keys.inside(key, step_by_key(name));
        if (!path) return false;
        list_inner_changes(keys, info_of(*path), {actual.find(name), old, value}, changes);
    }
    return true;
}

bool list_changed_fields(Keys& keys, const KeyInfo& key, const ValueVersions& object,
                         std::vector<InnerChange>& changes) {
    if (object.present.name() != object.wanted.name() ||
        object.present.size() != object.wanted.size()) {
        return false;
    }
    for (const Field field : object.wanted.fields()) {
        const ValueVersions part{object.actual[field.name], object.present[field.name],
                                 field.value};
        if (part.present.text() == part.wanted.text()) continue;
        const Result<Key> path = keys.inside(key, step_by_name(field.name));
        if (!path || !part.actual || !part.present) return false;
        list_inner_changes(keys, info_of(*path), part, changes);
    }
    return true;
}

}  // namespace

void list_inner_changes(Keys& keys, const KeyInfo& key, const ValueVersions& value,
                        std::vector<InnerChange>& changes) {
    const ValueVersions inner{through_some(value.actual), through_some(value.present),
                              through_some(value.wanted)};
    const auto are_all = [&](Kind kind) {
        return inner.actual.kind() == kind && inner.present.kind() == kind &&
               inner.wanted.kind() == kind;
    };
    const std::size_t before = changes.size();
    if (are_all(Kind::map) && list_changed_entries(keys, key, inner, changes)) return;
    if (are_all(Kind::structure) && list_changed_fields(keys, key, inner, changes)) return;
    changes.resize(before);
    changes.push_back({key.key(), PatchAction::set, PropertyValue::from_value(value.wanted)});
}

}  // namespace rondo::detail::inline scenes
