// Finds out which items of two or three versions of a container are the same item. Writing an
// object back, diff and merge all match here, each by its own keys. Not API.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rondo/export.h"

namespace rondo::detail {

// What identifies the item at `index` in one version, which is 0, 1 or 2.
struct ItemKey {
    std::string_view text;
    std::uint32_t version;
    std::uint32_t index;
};

// One item, as its index in each version.
struct Match {
    // In place of the index of an item or of a match.
    static constexpr std::uint32_t absent = UINT32_MAX;

    std::array<std::uint32_t, 3> index{absent, absent, absent};
    // Where a version has a key several times: the first match of that key, if this is a later one.
    std::uint32_t repeats = absent;

    [[nodiscard]] bool is_in(std::size_t version) const noexcept {
        return index[version] != absent;
    }
};

// From which end the items that share a key are matched. Of equal fields, the last one counts.
enum class Repeated : std::uint8_t { from_first, from_last };

// Puts each of `keys` into one match, and returns the number of matches. Those of one key are
// adjacent. `matches` has room for as many as there are keys, and `keys` is left sorted.
RONDO_API std::size_t match_by_key(std::span<ItemKey> keys, Repeated order,
                                   Match* matches) noexcept;

}  // namespace rondo::detail
