// The second law of merging any RON: each change of either side is in the result or between
// markers, and no value is in the result that neither side had. It is checked without the engine's
// matching.
#pragma once

#include <string>

#include "rondo/compare.h"

namespace rondo::fuzz {

struct MergeInputs {
    const Document& base;
    const Document& ours;
    const Document& theirs;
};

// What merge_ron() gives when the merge by line is of no use.
Result<Merged> merge_by_value(const MergeInputs& inputs, const MergeOptions& options = {});

// The first way in which `merged`, a text that may have markers, breaks the law. Empty if none.
std::string find_dropped_value(const MergeInputs& inputs, const std::string& merged);

// Whether `merged` has a value more often than the two sides' changes add up to.
bool restores_a_value(const MergeInputs& inputs, const Document& merged);

// Checks merge_by_value(), also with a side that settles the conflicts. Any other result of
// merge_ron() was made by line, and has to keep the law line by line.
std::string find_dropped_change(const MergeInputs& inputs, const Merged& merged);

}  // namespace rondo::fuzz
