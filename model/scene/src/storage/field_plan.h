// The fields of a bound struct at any depth, each with the path that it is read from.
#pragma once

#include <cstddef>
#include <vector>

#include "rondo/detail/bind_table.h"
#include "storage/key_info.h"

namespace rondo::detail::inline scenes {

struct PlannedField {
    const KeyInfo* path;
    const BoundType* type;
    std::size_t offset;  // from the start of the outermost object
    // For a struct that is taken apart: how many of the entries after it lie inside it.
    std::size_t inner_count = 0;
    // For an array of 2 to 4 floats or doubles: how many.
    std::uint8_t tuple_size = 0;
};

struct FieldPlan {
    static constexpr std::size_t most_floats = 32;

    const BoundType* type = nullptr;
    // The object itself first, and each struct before its fields.
    std::vector<PlannedField> fields{};
    // Those of `fields` that are not taken apart.
    std::vector<PlannedField> leaves{};
    // The number of leaves, if that is at most `most_floats` and all are fields of the type
    // `float`.
    std::size_t float_count = 0;
    bool is_packed = false;  // those floats lie side by side from the object's start
    // The scene's serial and the layout that were last asked, and in the low 16 bits the distance
    // of the leaves for those floats. That is zero unless they lie as in the object.
    mutable std::atomic<std::uint64_t> last_run = 0;
    const FieldPlan* older = nullptr;
};

// Where a plan's floats lie in the pieces that have one layout, and one shape of the property.
struct FloatPlaces {
    const FieldPlan* plan = nullptr;
    std::uint32_t layout = 0;
    std::uint32_t shape = 0;
    std::uint32_t flag = 0;  // its bit in WorldContent::like_prototype, if it has one
    // Those that the files give come first, and then those that are leaves.
    std::uint32_t from_files = 0;
    struct Float {
        std::uint32_t leaf;      // an index into FieldPlan::leaves
        std::uint32_t offset;    // in the object
        std::uint32_t distance;  // that of a leaf, or else the number of values from the property's
    } floats[FieldPlan::most_floats]{};
};

}  // namespace rondo::detail::inline scenes
