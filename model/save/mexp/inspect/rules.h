// The rules that a world or a save can break and still be decoded.
#pragma once

#include "mexp/codec/payload.h"
#include "rondo/detail/collector.h"
#include "rondo/mexp/world.h"

namespace rondo::mexp::detail {

using rondo::detail::Collector;

// The place of a finding. `at` counts from the start of the file.
inline Span bytes_at(std::size_t at, std::size_t length = 1) {
    return {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + length)};
}

// The world has passed check_shape().
void inspect_world(const World& world, Collector& findings);
// `in` is what was decoded.
void inspect_save(const SaveImage& save, const Section& in, Collector& findings);
void inspect_entities(const EntityTable& table, const Section& in, Collector& findings);
void inspect_pointers(const PointerTable& table, const Section& in, Collector& findings);

// What holds for an entity wherever it is kept. `at` is its first byte.
void inspect_type(const Entity& entity, std::size_t at, Collector& findings);

}  // namespace rondo::mexp::detail
