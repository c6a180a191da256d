// Between cells, the values that a game sets, and RON.
#pragma once

#include <absl/functional/function_ref.h>

#include "level_file/value_text.h"
#include "rondo/scene.h"
#include "storage/cell.h"

namespace rondo::detail::inline scenes {

inline bool is_exactly_a_float(double number) noexcept {
    return static_cast<float>(number) == number;
}

// The cell for a tuple of 2 to 4 numbers. Missing if it has no room for them.
template <class T>
Cell pack_tuple(const T* numbers, std::uint8_t count, bool is_float) noexcept {
    bool are_floats = true;
    for (std::uint8_t i = 0; i < count; ++i)
        are_floats = are_floats && is_exactly_a_float(numbers[i]);
    Cell cell{.count = static_cast<std::uint8_t>(count & 7U),
              .is_float = is_float && are_floats,
              .scope = Cell::run_time};
    if (count == 2) {
        cell.form = Cell::Form::doubles;
        cell.first.number = numbers[0];
        cell.second.number = numbers[1];
    } else if (are_floats) {
        cell.form = Cell::Form::floats;
        cell.first.floats[0] = static_cast<float>(numbers[0]);
        cell.first.floats[1] = static_cast<float>(numbers[1]);
        cell.second.floats[0] = static_cast<float>(numbers[2]);
        cell.second.floats[1] = count == 4 ? static_cast<float>(numbers[3]) : 0;
    }
    return cell;
}

// The cell for a value that fits in one exactly, and so needs no text. Missing for any other.
inline Cell pack_value(const PropertyValue& value) noexcept {
    using Form = PropertyValue::Form;
    Cell cell{.scope = Cell::run_time};
    if (value.form == Form::number) {
        cell.form = Cell::Form::number;
        cell.is_float = value.is_float && is_exactly_a_float(value.numbers[0]);
        cell.first.number = value.numbers[0];
    } else if (value.form == Form::boolean) {
        cell.form = Cell::Form::boolean;
        cell.first.integer = value.integer != 0 ? 1 : 0;
    } else if (value.form == Form::integer) {
        cell.form = Cell::Form::integer;
        cell.first.integer = value.integer;
    } else if (value.form == Form::numbers && value.count >= 2 && value.count <= 4) {
        return pack_tuple(value.numbers.data(), value.count, value.is_float);
    }
    return cell;
}

PropertyValue unpack_value(const Cell& cell);

void write_value(Writer& out, const PropertyValue& value);
Result<Document> document_for(const PropertyValue& value, const Allocator& allocator);
// Writes the property's value, with each Ref holding the ID of its target. A Ref whose target is
// gone stays as it is written, unless `resolves_dangling`.
void write_resolved(Writer& out, const Property& property, bool resolves_dangling = false);
// A value with a text as the game would set it. Each Ref holds what `redirect` gives for its
// target.
Result<PropertyValue> resolved_value(const Property& property,
                                     absl::FunctionRef<PieceId(PieceId)> redirect);
Result<PropertyValue> resolved_value(const Property& property);
// A value, and the piece that has it.
struct HeldCell {
    const World& world;
    const Record& record;
    Cell cell;
};
// `cell` is the property's.
HeldCell held_by(const Property& property, const Cell& cell) noexcept;
// Whether two values that have text are equal() once each Ref holds the ID of its target.
bool is_equal_when_resolved(const HeldCell& a, const HeldCell& b);
// The ID that the string of a Ref in that value means. Zero if it is no address.
PieceId target_id(const HeldCell& held, const Value& address) noexcept;
bool has_refs(const Value& value);
// Where `part` is written, which is the value of `cell`, the property's, or lies inside it.
Place place_of(const Property& property, const Cell& cell, const Value& part);
// For a value that was set at run time over one from a file that enables `unwrap_newtypes`: that
// value beneath. Under it `5.0` may be a `Metres`, so the `7.0` that the game sets must be one too.
// Missing for any other, and for a value whose own text would be read differently that way.
Value unwrapped_value_beneath(const Property& property);

}  // namespace rondo::detail::inline scenes
