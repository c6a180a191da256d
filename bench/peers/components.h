// The work of a game with components, which Rondo and flecs both do. Link bench_flecs.
#pragma once

#include <cstddef>

#include "harness/rows.h"
#include "harness/system.h"

namespace rondo::bench {

struct Vector3 {
    float x = 0;
    float y = 0;
    float z = 0;
};

inline constexpr std::size_t level_size = 20'000;
inline constexpr std::size_t mover_spacing = 5;
inline constexpr std::size_t mover_count = level_size / mover_spacing;
inline constexpr std::size_t spawn_count = 1'000'000;
inline constexpr float inherited_scale = 2.5F;

// Each piece starts in a place of its own.
inline Vector3 start_of(std::size_t number) {
    const auto x = static_cast<float>(number + 1);
    return {x, x / 2, x / 4};
}
// Where a frame takes it, which is never where it was.
inline Vector3 moved(const Vector3& from) { return {1 - from.x, 1 - from.y, 1 - from.z}; }

// Reads and writes the position of each mover.
Side flecs_move_by_handle();
Side flecs_move_by_query();
// Reads a number that each mover inherits.
Side flecs_read_inherited();
// Makes instances of a prefab, and gives each its start.
Side flecs_spawn();
Side flecs_spawn_memory();

}  // namespace rondo::bench
