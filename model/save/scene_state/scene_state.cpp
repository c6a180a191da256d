#include "rondo/scene_state.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <span>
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

bool fits_a_float(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() &&
           static_cast<float>(number) == number;
}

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
    const auto numbers = std::span(value.numbers).first(is_tuple ? value.count : 1);
    StateValue stored{
        .tag = detail::tag_of_numbers(numbers.size()),
        .is_float = value.is_float && std::all_of(numbers.begin(), numbers.end(), fits_a_float)};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        stored.words[i] = stored.is_float
                              ? std::bit_cast<std::uint32_t>(static_cast<float>(numbers[i]))
                              : std::bit_cast<std::uint64_t>(numbers[i]);
    }
    return stored;
}

// Version 1 does not say which numbers were floats. A computed double hardly ever fits one exactly,
// unless it is whole. Only the digits that it is written with depend on this.
bool looks_like_a_float(double number) {
    return fits_a_float(number) && std::abs(number) <= 16'777'216;
}

PropertyValue to_property_value(const StateValue& stored, std::uint32_t version) {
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
    for (std::size_t i = 0; i < count; ++i) {
        value.numbers[i] = stored.is_float
                               ? std::bit_cast<float>(static_cast<std::uint32_t>(stored.words[i]))
                               : std::bit_cast<double>(stored.words[i]);
    }
    value.is_float =
        version == 1 ? std::all_of(value.numbers.begin(), value.numbers.end(), looks_like_a_float)
                     : stored.is_float;
    return value;
}

StateRecord::Mold to_state_mold(const AssetReference& mold) {
    return {mold.id.high, mold.id.low, mold.path};
}

AssetReference to_reference(const StateRecord::Mold& mold) {
    return {{mold.id_high, mold.id_low}, std::string(mold.path)};
}

// The parts that need version 2.
Result<> add_parts_and_places(const SceneChanges& changes, StateRecord& state) {
    state.patched.reserve(changes.patched.size());
    for (const auto& [piece, path, action, value] : changes.patched) {
        const Result<StateValue> stored = to_state_value(value);
        if (!stored) return stored.error();
        if (action > PatchAction::add)
            return Diagnostic{"bad-scene-change", "a patch has an unknown action"};
        state.patched.push_back({piece.value, path, static_cast<std::uint8_t>(action), *stored});
    }
    for (const SceneChanges::Placement& each : changes.placed) {
        if (each.how > SceneChanges::Placement::How::cloned) {
            return Diagnostic{"bad-scene-change", "a piece is placed in an unknown way"};
        }
        state.placed.push_back({static_cast<StateRecord::Placement::How>(each.how),
                                each.piece.value, each.parent.value, each.spawns_before, each.type,
                                each.original.value, to_state_mold(each.mold), each.copy.value});
    }
    for (const auto& [piece, name] : changes.renamed) state.renamed.push_back({piece.value, name});
    return {};
}

void add_parts_and_places(const StateRecord& state, SceneChanges& changes) {
    changes.patched.reserve(state.patched.size());
    for (const auto& [piece, path, action, value] : state.patched) {
        changes.patched.push_back({{piece},
                                   std::string(path),
                                   static_cast<PatchAction>(action),
                                   to_property_value(value, 2)});
    }
    changes.placed.reserve(state.placed.size());
    for (const StateRecord::Placement& each : state.placed) {
        changes.placed.push_back({static_cast<SceneChanges::Placement::How>(each.how),
                                  {each.piece},
                                  {each.parent},
                                  static_cast<std::size_t>(each.spawns_before),
                                  std::string(each.type),
                                  {each.original},
                                  to_reference(each.mold),
                                  {each.copy}});
    }
    for (const auto& [piece, name] : state.renamed)
        changes.renamed.push_back({{piece}, std::string(name)});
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
    for (const SceneChanges::Patch& patch : changes.patched) {
        size += sizeof(patch) + text_cost(patch.path) + text_cost(patch.value.text);
    }
    for (const SceneChanges::Placement& placement : changes.placed) {
        size += sizeof(placement) + text_cost(placement.type) + text_cost(placement.mold.path);
    }
    for (const SceneChanges::Rename& rename : changes.renamed)
        size += (2 * sizeof(rename)) + text_cost(rename.name);
    return size;
}

}  // namespace

Result<Buffer> encode_scene_state(const SceneChanges& changes, std::uint32_t game_version,
                                  const Allocator& allocator) RONDO_TRY {
    StateRecord state{changes.ids.state};
    for (const auto& [id, parent, mold] : changes.spawned) {
        state.spawned.push_back({id.value, parent.value, to_state_mold(mold)});
    }
    state.changed.reserve(changes.changed.size());
    for (const auto& [piece, property, value] : changes.changed) {
        const Result<StateValue> stored = to_state_value(value);
        if (!stored) return stored.error();
        state.changed.push_back({piece.value, property, *stored});
    }
    for (const PieceId id : changes.destroyed) state.destroyed.push_back(id.value);
    if (const Result<> added = add_parts_and_places(changes, state); !added) return added.error();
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
        changes.spawned.push_back({{id}, {parent}, to_reference(mold)});
    }
    changes.changed.reserve(state->changed.size());
    for (const auto& [piece, property, value] : state->changed) {
        changes.changed.push_back(
            {{piece}, std::string(property), to_property_value(value, state->version())});
    }
    for (const std::uint64_t id : state->destroyed) changes.destroyed.push_back({id});
    add_parts_and_places(*state, changes);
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
