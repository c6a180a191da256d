// Merges by line, as Git does, and checks the result against the values.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "rondo/detail/compare_policy.h"

namespace rondo::detail::merging {

// What `git merge-file` gives. Nothing if the two sides' changes touch, and are not the same.
std::optional<std::string> merge_lines(const BySide<std::string_view>& texts);

// Whether `merged` has a field or key twice more often than the sides account for.
bool has_new_duplicate(const BySide<const Document*>& documents, const Document& merged);

// For our version and theirs, the ids of some values.
using ValueIds = BySide<std::unordered_set<std::uint32_t>>;

// The entries that one side changed and the other left alone, and that `merged` does not have in
// the changed form. To Git a move is a deletion and an insertion, so a moved entry outlives the
// other side's deletion, or its lines take an edit that was meant for a similar entry.
ValueIds find_lost_changes(const Policy& policy, Context root, const Values& roots,
                           const Value& merged);

}  // namespace rondo::detail::merging
