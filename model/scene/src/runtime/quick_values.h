// The reads and writes that a game makes every frame, with no cell made on the way. A function
// that gives false has changed no value of the piece, and the general way has to be taken.
#pragma once

#include <cstring>

#include "rondo/detail/inlining.h"
#include "runtime/world.h"
#include "storage/field_plan.h"

namespace rondo::detail::inline scenes {

// With constant sizes the copy is a move or two, which the next load can take over at once.
RONDO_INLINE void copy_floats(void* to, const void* from, std::size_t count) noexcept {
    count == 3   ? std::memcpy(to, from, 12)
    : count == 2 ? std::memcpy(to, from, 8)
    : count == 4 ? std::memcpy(to, from, 16)
                 : std::memcpy(to, from, 4 * count);
}

RONDO_INLINE std::uint64_t run_key(const World& world, Delta delta) noexcept {
    return (world.content->serial << 16) | delta.layout();
}

// The leaves of all the plan's floats, if they are known to lie side by side as in the object.
RONDO_INLINE char* known_run(const World& world, Delta delta, const FieldPlan& plan) noexcept {
    const std::uint64_t known = plan.last_run.load(std::memory_order_relaxed);
    return known >> 16 == run_key(world, delta) && (known & 0xFFFF) != 0
               ? delta.leaves() - (known & 0xFFFF)
               : nullptr;
}

// The plan that was last made at this key, if it is for that type and the piece is alive.
RONDO_INLINE const FieldPlan* last_plan(const Piece& piece, Key key,
                                        const BoundType& type) noexcept {
    if (!piece || PieceAccess::name(key) == nullptr) return nullptr;
    const FieldPlan* plan = info_of(key).plans.load(std::memory_order_acquire);
    return plan != nullptr && plan->type == &type ? plan : nullptr;
}

// Whether the node is a float whose double also gives the nearest `T`.
template <class T>
RONDO_INLINE bool read_float_node(const Node* node, T& out) noexcept {
    if (node == nullptr || node->kind() != Kind::floating) return false;
    out = static_cast<T>(node->floating);
    return std::is_same_v<T, double> || narrows_exactly(node->floating);
}

// Reads the float at a path, from a leaf or by the path's shortcut.
template <class T>
RONDO_INLINE bool read_float_quickly(const World& world, const Record& record, const KeyInfo& path,
                                     T& out) noexcept {
    const Leaf* leaf = world.content->deltas.find_leaf(record.delta, path);
    if (leaf == nullptr) return read_float_node(world.unchanged_node(record, path), out);
    if (leaf->form != float_leaf) return false;
    float number = 0;
    std::memcpy(&number, leaf->in(record.delta), sizeof number);
    out = number;
    return true;
}

// Reads a tuple of floats that the game has set. `found` is what find_cell() gave.
bool read_floats_quickly(const World& world, const Record& record, const KeyInfo& key,
                         const Cell& found, float* out, std::size_t count) noexcept;
// Scene::set(). A run-time value that replaces another of its form needs no check.
Result<> set_quickly(World& world, const Piece& piece, Key key, const PropertyValue& value);

// Writes an object of floats in which only those differ from the files' that are leaves already.
// It notes no change.
bool overwrite_floats(const Piece& piece, const KeyInfo& key, const FieldPlan& plan,
                      const char* object) noexcept;
// These two are for a plan that has only floats.
bool read_object_quickly(const World& world, const Record& record, const FieldPlan& plan,
                         char* object) noexcept;
Result<bool> write_object_quickly(World& world, const Piece& piece, const FieldPlan& plan,
                                  const char* object);

}  // namespace rondo::detail::inline scenes
