// A document's values as opening and closing steps, without recursion.
#pragma once

#include <vector>

#include "rondo/document.h"

namespace rondo::fuzz {

inline bool has_brackets(const Value& value) { return value.kind() >= Kind::unit; }

// Calls `enter` on each value in text order, and `leave` after the items of each that has
// brackets. A range counts as one value, so its bounds are left to `enter`.
template <class Enter, class Leave>
void visit_values(const Document& document, const Enter& enter, const Leave& leave) {
    std::vector<Value> open;
    std::uint32_t range_end = 0;
    for (const Value value : document.root().subtree()) {
        if (value.span().begin < range_end) continue;
        for (; !open.empty() && open.back().span().end <= value.span().begin; open.pop_back()) {
            leave(open.back());
        }
        enter(value);
        if (value.kind() == Kind::range) range_end = value.span().end;
        if (has_brackets(value)) open.push_back(value);
    }
    for (; !open.empty(); open.pop_back()) leave(open.back());
}

// `Some(a: 1)`, `Some(1, 2)` or `Some()`, under `unwrap_variant_newtypes`; but not `r#Some(1, 2)`.
inline bool is_unwrapped_some(const Value& value) {
    return has_brackets(value) && value.name() == "Some" && value.text().starts_with("Some");
}

}  // namespace rondo::fuzz
