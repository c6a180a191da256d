#pragma once

#include <algorithm>
#include <vector>

namespace rondo::detail {

// Sorts the items, and keeps one of each. It needs no memory.
template <class Item>
void sort_uniquely(std::vector<Item>& items) noexcept {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace rondo::detail
