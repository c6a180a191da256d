// How alike two versions of a list's item are.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace rondo::detail::merging {

// The likeness of equal items.
inline constexpr std::size_t fully_alike = 1000;

// What of an item is compared to say how alike two are.
struct Sketch {
    std::vector<std::uint64_t> parts;  // sorted
    std::string_view text;             // of an item without parts
    std::uint64_t identity = 0;        // 0 if it has none
    bool has_id = false;               // its identity is a field named `id`, which no edit changes
    bool has_fields = false;
};
using Sketches = std::vector<Sketch>;

// Positions in two lists of sketches.
using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

// What it is worth to take the two for one item. 0 if one has been replaced by the other.
std::size_t worth_of_pair(const Sketch& a, const Sketch& b);

// The pairs that keep their order and are worth the most together. It weighs every pair.
Pairs most_alike_in_order(const Sketches& before, const Sketches& after);

// The pairs, in any order, that share a part which no other item has, and that are more alike than
// any other such pair that either item is in.
Pairs alike_by_rare_parts(const Sketches& before, const Sketches& after);

}  // namespace rondo::detail::merging
