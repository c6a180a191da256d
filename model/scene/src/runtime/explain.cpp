#include <algorithm>

#include "project/project_state.h"
#include "rondo/scene.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo {
namespace {

using detail::KeyInfo;

// What is at `key` in a value that stands at `outer`, which the key lies in.
Value part_at(const KeyInfo& key, const KeyInfo& outer, Value value) {
    for (const KeyInfo* each : detail::PathSteps(key.steps()).subspan(outer.steps().size())) {
        value = step_into(value, each->step());
    }
    return value;
}

// A value that is set around the key and lacks it is listed whole, since it hides those beneath.
template <class Locate>
PropertyLayer layer_that_sets(const Locate& place, PropertySource source, const KeyInfo& key,
                              const KeyInfo& at, const Value& value) {
    const Value part = key.lies_in(at) ? part_at(key, at, value) : Value();
    if (part) return {source, detail::on_one_line(part), place(part)};
    return {source, detail::on_one_line(value), place(value), false, query_of(at)};
}

// Whether taking these items or keys from the container at `at` may bear on the key.
bool removal_reaches(const KeyInfo& key, const KeyInfo& at, const Value& items) {
    if (at.lies_in(key)) return true;
    const detail::PropertyStep& next = key.steps()[at.steps().size()]->step();
    return !next.is_named || std::any_of(items.begin(), items.end(),
                                         [&](const Value& item) { return next.names_key(item); });
}

void add_file_layer(const detail::World& world, const detail::Layer& layer, const KeyInfo& key,
                    std::vector<PropertyLayer>& explained) {
    const PropertySource source =
        layer.source().is_mold ? PropertySource::mold : PropertySource::level;
    const auto place = [&](const Value& value) {
        return world.place_of({&layer.source(), value.id()});
    };
    const detail::DeclaredProperty* declared = layer.declaration(key.property()->key());
    for (const Value& value : layer.values_of(*key.property())) {
        explained.push_back(layer_that_sets(place, source, key, *key.property(), value));
        explained.back().ignored = declared != nullptr && !declared->keeps(value);
    }
    std::vector<detail::KeyedPatchEntry> entries = layer.patch_entries(*world.project);
    sort_patch(entries, [](const detail::KeyedPatchEntry&) {});
    for (const detail::KeyedPatchEntry& entry : entries) {
        const KeyInfo& at = *entry.key;
        if (!at.lies_in(key) && !key.lies_in(at)) continue;
        if (entry.action == PatchAction::remove && !removal_reaches(key, at, entry.value)) continue;
        explained.push_back(entry.action == PatchAction::set
                                ? layer_that_sets(place, source, key, at, entry.value)
                                : PropertyLayer{source, detail::on_one_line(entry.value),
                                                place(entry.value), false, query_of(at),
                                                entry.action});
        explained.back().ignored = !layer.applies(entry);
    }
}

std::string saved_value_text(const PropertyValue& value) {
    if (value.form == PropertyValue::Form::ron)
        return detail::on_one_line(parse(value.text)->root());
    Writer out({.style = Style::one_line});
    detail::write_value(out, value);
    return detail::text_of(out);
}

void add_run_time_layer(const detail::World& world, const Piece& piece, const KeyInfo& key,
                        std::vector<PropertyLayer>& explained) {
    const Property property = piece[key.key()];
    if (property.source() != PropertySource::run_time) return;
    const detail::Record& record = detail::PieceAccess::record(piece);
    if (!has_changes_inside(world, record, key)) {
        return explained.push_back({PropertySource::run_time, property.to_ron()});
    }
    if (const detail::Cell whole = find_part(world, record, key).cell;
        whole.scope == detail::Cell::run_time) {
        explained.push_back({PropertySource::run_time, detail::on_one_line(value_of(whole))});
    }
    SceneChanges changes;
    list_values(world, record, false, changes);
    for (const auto& [id, path, action, value] : changes.patched) {
        const Result<Key> at = world.project->keys.path(path);
        const bool is_whole = *at == key.key() && action == PatchAction::set;
        if (!at || is_whole || !detail::info_of(*at).lies_in(key)) continue;
        const std::string text = saved_value_text(value);
        explained.push_back({PropertySource::run_time,
                             action == PatchAction::set ? text : "[" + text + "]",
                             {},
                             false,
                             path,
                             action});
    }
}

}  // namespace

std::vector<PropertyLayer> Scene::explain(const Piece& piece, Key key) const {
    if (!world_ || !world_->owns(piece) || key == Key()) return {};
    const KeyInfo& info = detail::info_of(key);
    const detail::Layer top = world_->made_from(detail::PieceAccess::record(piece));

    std::vector<PropertyLayer> explained;
    if (const detail::DeclaredProperty* declared = top.declaration(info.property()->key())) {
        if (const Value value = part_at(info, *info.property(), value_of(declared->cell()))) {
            explained.push_back({PropertySource::type, detail::on_one_line(value),
                                 declared->is_built_in() ? Place{} : value.place()});
        }
    }
    const std::vector<detail::Layer> layers = layers_of(*top.table, top.entry);
    for (std::size_t i = layers.size(); i-- > 0;) {
        add_file_layer(*world_, layers[i], info, explained);
    }
    add_run_time_layer(*world_, piece, info, explained);
    return explained;
}

}  // namespace rondo
