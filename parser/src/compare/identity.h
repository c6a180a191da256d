// What tells the items of a list apart.
#pragma once

#include <string_view>

#include "compare/shape.h"

namespace rondo::detail::merging {

// The fields that are taken for an item's identity by their name alone, the surest first.
inline constexpr std::string_view identity_names[] = {"id", "key", "name"};

// The item inside its `Some(...)` or `Variant(...)`.
inline Value innermost(Value item) {
    while (wraps_one_value(item)) item = *item.begin();
    return item;
}

// The item's field of this name. For an empty name, the first value of a tuple. Missing if the item
// has none, or if it is too large to be an identity.
inline Value identity_of(const Value& item, std::string_view name) {
    constexpr std::ptrdiff_t most_values = 8;
    const Value inner = innermost(item);
    if (inner.kind() != (name.empty() ? Kind::tuple : Kind::structure)) return {};
    const Value identity = name.empty() ? inner[std::size_t{0}] : inner[name];
    const Node* const node = ValueAccess::node(identity);
    return identity && node->next() - node <= most_values ? identity : Value();
}

}  // namespace rondo::detail::merging
