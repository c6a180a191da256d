// The pieces of a dump that worlds and saves share, and a function for each kind of payload.
#pragma once

#include <span>

#include "mexp/codec/payload.h"
#include "rondo/writer.h"

namespace rondo::mexp::detail {

void dump_pair(Writer& out, std::uint8_t first, std::uint8_t second);
void dump_type(Writer& out, EntityType type);
void dump_position(Writer& out, Position position);
// Into a struct that is open. The ID is left out if it is `implied`.
void dump_entity(Writer& out, const Entity& entity, std::optional<EntityId> implied = {});
// A string if it is ASCII, else a byte string.
void dump_text(Writer& out, std::string_view text);
// A byte string, or a list of them if it is long.
void dump_bytes(Writer& out, std::string_view bytes);
// A field, unless there are no bytes.
void dump_junk(Writer& out, std::string_view field, std::string_view bytes);
void dump_rows(Writer& out, std::span<const std::uint8_t> tiles, std::size_t width,
               std::size_t height);
void dump_checksums(Writer& out, std::span<const std::uint16_t> checksums);

void dump_payload(Writer& out, const World& world);
void dump_payload(Writer& out, const SaveImage& save);
void dump_payload(Writer& out, const EntityMap& map);
void dump_payload(Writer& out, const EntityTable& table);
void dump_payload(Writer& out, const PointerTable& table);

}  // namespace rondo::mexp::detail
