#pragma once

#include <algorithm>
#include <cstdint>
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

    // The run that has this value. There must be excerpts.
    [[nodiscard]] auto excerpt_of(std::uint32_t value) const noexcept {
        return std::partition_point(excerpts.begin() + 1, excerpts.end(),
                                    [&](const Excerpt& each) { return each.first <= value; }) -
               1;
    }
    // The author of one of its values. `scope` is that of the cell which the value lies in.
    [[nodiscard]] Author author_of(std::uint32_t value, std::uint16_t scope) const noexcept {
        if (excerpts.empty()) return {this, value, scope};
        const Excerpt& excerpt = *excerpt_of(value);
        Author author = excerpt.author;
        author.value += value - excerpt.first;
        return author;
    }
};

}  // namespace rondo::detail::inline scenes
