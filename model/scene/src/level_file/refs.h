// Addresses as text, and the `Ref("...")` values that hold them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "rondo/piece_id.h"
#include "rondo/value.h"

namespace rondo::detail::inline scenes {

inline constexpr std::string_view ref_name = "Ref";

struct FoldedAddress {
    PieceId id;
    std::size_t steps = 0;
};

// The ID that an address has inside `copy`, or from the top if that is zero. Zero for a text that
// is no address. Unlike parse_address(), it allocates nothing.
inline FoldedAddress fold_address(std::string_view text, PieceId copy = {}) noexcept {
    FoldedAddress folded{copy};
    while (true) {
        // Most addresses are one whole ID, which is quicker to try than to search for a slash.
        std::optional<PieceId> step = parse_piece_id(text);
        const std::size_t slash = step ? std::string_view::npos : text.find('/');
        if (!step) step = parse_piece_id(text.substr(0, slash));
        if (!step) return {};
        folded = {folded.id ? combine(folded.id, *step) : *step, folded.steps + 1};
        if (slash == std::string_view::npos) return folded;
        text.remove_prefix(slash + 1);
    }
}

// Whether `value` is `Ref(x)` for any `x`. `Ref(20)` is no Ref, and gets a warning.
inline bool looks_like_ref(const Value& value) noexcept {
    return value.kind() == Kind::tuple && value.name() == ref_name && value.size() == 1;
}

// Whether `value` is `Ref("...")`.
inline bool is_ref(const Value& value) noexcept {
    return looks_like_ref(value) && (*value.begin()).kind() == Kind::string;
}

// Calls `visit` with the string of each Ref in `value`, in file order.
template <class Visit>
void for_each_ref(const Value& value, const Visit& visit) {
    for (const Value inner : value.subtree()) {
        if (is_ref(inner)) visit(*inner.begin());
    }
}

}  // namespace rondo::detail::inline scenes
