// Between cells, the values that a game sets, and RON.
#pragma once

#include <optional>

#include "rondo/scene.h"
#include "rondo/writer.h"

namespace rondo::detail::inline scenes {

// The cell for a value that fits in one exactly, and so needs no text.
std::optional<Cell> pack_value(const PropertyValue& value) noexcept;
PropertyValue unpack_value(const Cell& cell);
Kind kind_of(const Cell& cell) noexcept;

void write_value(Writer& out, const PropertyValue& value);
// Writes the property's value, with each Ref holding the ID of its target. A Ref whose target is
// gone stays as it is written, unless `resolves_dangling`.
void write_resolved(Writer& out, const Property& property, bool resolves_dangling = false);
// Whether two values that have text are equal() once each Ref holds the ID of its target.
bool is_equal_when_resolved(const Property& a, const Property& b);
// The ID that a Ref in the property's value means by `address`. Zero if that is no address.
PieceId target_id(const Property& property, std::string_view address) noexcept;
bool has_refs(const Value& value);
// For a value that was set at run time over one from a file that enables `unwrap_newtypes`: that
// value beneath. Under it `5.0` may be a `Metres`, so the `7.0` that the game sets must be one too.
// Missing for any other, and for a value whose own text would be read differently that way.
Value unwrapped_value_beneath(const Property& property);

// A field's name with the `r#` that it may need. It fails if no field can have that name.
Result<std::string> spelt_field(std::string_view name, const Allocator& allocator = {});

// What a writer has written. Empty if it failed.
std::string text_of(Writer& out);
std::string on_one_line(const Value& value);

}  // namespace rondo::detail::inline scenes
