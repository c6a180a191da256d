// What counts as a change.
#pragma once

#include <absl/functional/function_ref.h>

#include "merge/roles.h"

namespace rondo::detail::merging {

// A scan that follows a moved asset rewrites the `path` of its references, which still mean the
// same asset.
enum class Hints : std::uint8_t { count, ignored };

// Like equal(), but an address is the same however it is spelt, and two missing values are too.
bool same(Role role, const Value& a, const Value& b, Hints hints = Hints::count);

using OnChange = absl::FunctionRef<void(const EntryPath&, const Value& before, const Value& after)>;

// Reports each property, override or field that differs. It does not look into `pieces`.
void for_each_change(Role role, const Value& before, const Value& after, Hints hints,
                     OnChange report, const EntryPath& path = {});

}  // namespace rondo::detail::merging
