#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "rondo/document.h"
#include "rondo/piece_id.h"

namespace rondo::detail::inline scenes {

struct Origin;

// Where a value was written.
struct Author {
    const Origin* origin = nullptr;  // null for a value that never had a text
    std::uint32_t value = 0;         // its Value::id() there
    std::uint16_t scope = 0;         // as in a Cell
    // If false, it is a container that a patch has changed, and `value` is that patch's.
    bool is_verbatim = true;
};

// A run of values in a patched text that stand in the same order in their author's.
struct Excerpt {
    std::uint32_t first;  // a Value::id()
    Author author;
};

// A text that values come from.
struct Origin {
    Document document;
    PieceId root{};  // in a mold, the ID by which its Refs mean the copy itself
    // Only in a text that patches have put together: where each of its values comes from.
    std::vector<Excerpt> excerpts{};

    // The runs that `count` values from this one on lie in. There must be excerpts.
    [[nodiscard]] std::span<const Excerpt> excerpts_of(std::uint32_t value,
                                                       std::uint32_t count) const noexcept {
        const auto first =
            std::partition_point(excerpts.begin() + 1, excerpts.end(),
                                 [&](const Excerpt& each) { return each.first <= value; }) -
            1;
        const auto end = std::find_if(first + 1, excerpts.end(), [&](const Excerpt& each) {
            return each.first >= value + count;
        });
        return {&*first, static_cast<std::size_t>(end - first)};
    }
    // The author of one of its values. `scope` is that of the cell which the value lies in.
    [[nodiscard]] Author author_of(std::uint32_t value, std::uint16_t scope) const noexcept {
        if (excerpts.empty()) return {this, value, scope};
        const Excerpt& excerpt = excerpts_of(value, 1)[0];
        Author author = excerpt.author;
        author.value += value - excerpt.first;
        return author;
    }
};

}  // namespace rondo::detail::inline scenes
