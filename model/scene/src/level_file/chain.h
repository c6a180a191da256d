#pragma once

#include <span>
#include <string>

#include "rondo/diagnostic.h"

namespace rondo::detail::inline scenes {

// A cycle for a message: "a -> b -> a", with the middle of a long one left out.
inline std::string chain_of(std::span<const std::string> links) {
    constexpr std::size_t shown_at_each_end = 10;
    std::string chain;
    for (std::size_t i = 0; i < links.size(); ++i) {
        if (i == shown_at_each_end && links.size() > (2 * shown_at_each_end) + 1) {
            i = links.size() - shown_at_each_end;
            chain += "(" + std::to_string(i - shown_at_each_end) + " more) -> ";
        }
        chain += printable(links[i], 200) + " -> ";
    }
    return chain + printable(links.front(), 200);
}

}  // namespace rondo::detail::inline scenes
