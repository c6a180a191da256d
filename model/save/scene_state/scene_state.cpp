#include "rondo/scene_state.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "rondo/detail/apply_within.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/state_record.h"

namespace rondo {
namespace {

using detail::StateRecord;
using detail::StateTag;
using detail::StateValue;
using ValueForm = PropertyValue::Form;

Result<StateValue> to_state_value(const PropertyValue& value) {
    switch (value.form) {
        case ValueForm::boolean:
            return StateValue{value.integer != 0 ? StateTag::yes : StateTag::no};
        case ValueForm::integer:
            return StateValue{StateTag::integer, {static_cast<std::uint64_t>(value.integer)}};
        case ValueForm::string:
            return StateValue{StateTag::string, {}, value.text};
        case ValueForm::ron:
            return StateValue{StateTag::ron, {}, value.text};
        default:
            break;
    }
    const bool is_tuple = value.form == ValueForm::numbers;
    if (is_tuple && (value.count < 2 || value.count > value.numbers.size())) {
        return Diagnostic{"bad-scene-change", "a tuple of numbers has 2, 3 or 4 of them"};
    }
    return StateValue{detail::tag_of_numbers(is_tuple ? value.count : 1),
                      std::bit_cast<std::array<std::uint64_t, 4>>(value.numbers)};
}

PropertyValue to_property_value(const StateValue& stored) {
    if (stored.tag <= StateTag::yes) return stored.tag == StateTag::yes;
    if (stored.tag == StateTag::integer) return static_cast<std::int64_t>(stored.words[0]);
    if (stored.tag == StateTag::string) return stored.text;
    PropertyValue value;
    if (stored.tag == StateTag::ron) {
        value.form = ValueForm::ron;
        value.text = stored.text;
        return value;
    }
    const auto count = static_cast<std::uint8_t>(detail::number_count(stored.tag));
    value.form = count == 1 ? ValueForm::number : ValueForm::numbers;
    value.count = count == 1 ? 0 : count;
    value.numbers = std::bit_cast<std::array<double, 4>>(stored.words);
    return value;
}

std::uint64_t memory_of(const SceneChanges& changes) {
    // With what the heap adds to a block.
    const auto text_cost = [](const std::string& text) -> std::uint64_t {
        return text.capacity() > std::string().capacity() ? text.capacity() + 24 : 0;
    };
    std::uint64_t size = changes.destroyed.capacity() * sizeof(PieceId);
    for (const SceneChanges::Spawn& spawn : changes.spawned) {
        size += sizeof(spawn) + text_cost(spawn.mold.path);
    }
    for (const SceneChanges::Set& set : changes.changed) {
        size += sizeof(set) + text_cost(set.property) + text_cost(set.value.text);
    }
    return size;
}

}  // namespace

Result<Buffer> encode_scene_state(const SceneChanges& changes, std::uint32_t game_version,
                                  const Allocator& allocator) RONDO_TRY {
    StateRecord state{changes.ids.state};
    for (const auto& [id, parent, mold] : changes.spawned) {
        state.spawned.push_back({id.value, parent.value, {mold.id.high, mold.id.low, mold.path}});
    }
    state.changed.reserve(changes.changed.size());
    for (const auto& [piece, property, value] : changes.changed) {
        const Result<StateValue> stored = to_state_value(value);
        if (!stored) return stored.error();
        state.changed.push_back({piece.value, property, *stored});
    }
    for (const PieceId id : changes.destroyed) state.destroyed.push_back(id.value);
    return detail::encode_state(std::move(state), game_version, allocator);
}
RONDO_OR_OUT_OF_MEMORY

Result<SceneChanges> decode_scene_state(std::string_view bytes,
                                        const SaveOptions& options) RONDO_TRY {
    const Result<StateRecord> state = detail::decode_state(bytes, options);
    if (!state) return state.error();
    SceneChanges changes{.ids = {state->id_generator}};
    changes.spawned.reserve(state->spawned.size());
    for (const auto& [id, parent, mold] : state->spawned) {
        changes.spawned.push_back(
            {{id}, {parent}, {{mold.id_high, mold.id_low}, std::string(mold.path)}});
    }
    changes.changed.reserve(state->changed.size());
    for (const auto& [piece, property, value] : state->changed) {
        changes.changed.push_back({{piece}, std::string(property), to_property_value(value)});
    }
    for (const std::uint64_t id : state->destroyed) changes.destroyed.push_back({id});
    return changes;
}
RONDO_OR_OUT_OF_MEMORY

Result<std::vector<Diagnostic>> restore_scene_state(Scene& scene, std::string_view bytes,
                                                    const SaveOptions& options) RONDO_TRY {
    const Result<SceneChanges> changes = decode_scene_state(bytes, options);
    if (!changes) return changes.error();
    const std::uint64_t left =
        options.max_memory - std::min(options.max_memory, memory_of(*changes));
    Result<std::vector<Diagnostic>> warnings = detail::apply_within(scene, *changes, left);
    if (warnings || warnings.error().code != "too-large") return warnings;
    return Diagnostic{"too-large",
                      "restoring the scene state needs more memory than the limit of " +
                          std::to_string(options.max_memory) + " bytes",
                      {.file = std::string(options.file)}};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
