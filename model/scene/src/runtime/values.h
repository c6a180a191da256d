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
// The piece's value, with each Ref that has a target holding that piece's ID.
void write_resolved(Writer& out, const Property& property);
// A document of its own that holds the property's value. Its Refs hold IDs; with `only_live`, those
// without a target stay as they are written.
Result<Document> resolved_document(const Property& property, bool only_live);
bool has_refs(const Value& value);

// What a writer has written. Empty if it failed.
std::string text_of(Writer& out);
std::string on_one_line(const Value& value);

}  // namespace rondo::detail::inline scenes
