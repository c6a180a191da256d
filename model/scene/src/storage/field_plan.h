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

    const BoundType* type;
    // The object itself first, and each struct before its fields.
    std::vector<PlannedField> fields{};
    // Those of `fields` that are not taken apart.
    std::vector<PlannedField> leaves{};
    // Whether there are at most `most_floats` leaves, all of them fields of the type `float`.
    bool has_only_floats = false;
    const FieldPlan* older = nullptr;
};

}  // namespace rondo::detail::inline scenes
