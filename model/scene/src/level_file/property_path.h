// Paths into properties, such as `transform.position.y`, and what each step finds.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/document.h"
#include "rondo/piece_id.h"

namespace rondo::detail::inline scenes {

// The steps of the longest path, after the property's name.
inline constexpr std::size_t max_path_steps = 32;

struct PropertyStep {
    static constexpr std::size_t no_position = SIZE_MAX;

    // The key as RON, the same for every spelling: `"gold"` for `.gold`, `["gold"]` and `[gold]`.
    std::string id{};
    std::string spelling{};  // `.gold`, `[3]`
    bool is_named = false;
    std::string name{};
    std::size_t position = no_position;  // in a list or a tuple
    Document key{};                      // what stands in the brackets, unless that is a string

    // Whether it can name a struct's field.
    [[nodiscard]] bool is_field() const noexcept { return is_named && !key.root(); }
    // Whether it names the entry of a map that has this key.
    [[nodiscard]] bool names_key(const Value& map_key) const noexcept;
};

// The step `.name`. Fails if the name is not UTF-8.
Result<PropertyStep> step_by_name(std::string_view name);
// The step `[key]`.
Result<PropertyStep> step_by_key(const Value& key);
// The steps of a path, of which the first is the property's name. The error is `invalid-query`.
Result<std::vector<PropertyStep>> parse_path(std::string_view path);
// The path that these steps are, as Rondo spells it.
std::string spell_path(std::span<const PropertyStep> steps);

// `x` for `Some(x)`, however many there are.
inline Value through_some(Value value) noexcept {
    while (value.kind() == Kind::some) value = value.unwrapped();
    return value;
}
// What a step finds in a value. A position finds no field, since fields have no order that lasts
// from layer to layer, and nothing lies inside a Ref.
Value step_into(const Value& value, const PropertyStep& step) noexcept;

// Gives the ID of the piece that a Ref's string means, or zero to leave the string as it is.
using RefTarget = absl::FunctionRef<PieceId(const Value& address)>;
// A value as RON that is the same for every spelling, and for all Refs with one target.
Result<std::string> canonical_text(const Value& value, RefTarget target);
// The PropertyStep::id that names this key of a map.
Result<std::string> id_of_key(const Value& key);

}  // namespace rondo::detail::inline scenes
