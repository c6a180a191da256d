#include "rondo/detail/matching.h"

#include <cstdlib>

namespace rondo::detail {
namespace {

int compare_item_keys(const void* left, const void* right) {
    const auto& a = *static_cast<const ItemKey*>(left);
    const auto& b = *static_cast<const ItemKey*>(right);
    if (const int order = a.text.compare(b.text); order != 0) return order;
    return a.index < b.index ? -1 : a.index > b.index ? 1 : 0;
}

}  // namespace

// Sorting needs no memory, and no choice of keys makes it slow. std::sort would add more code.
std::size_t match_by_key(std::span<ItemKey> keys, Repeated order, Match* matches) noexcept {
    if (keys.empty()) return 0;
    std::qsort(keys.data(), keys.size(), sizeof(ItemKey), compare_item_keys);
    std::uint32_t count = 0;
    for (std::size_t begin = 0, end = 0; begin != keys.size(); begin = end) {
        while (end != keys.size() && keys[end].text == keys[begin].text) ++end;
        const std::uint32_t first = count;
        std::array<std::uint32_t, 3> next{first, first, first};  // by version
        for (std::size_t i = 0; i != end - begin; ++i) {
            const ItemKey& key = keys[order == Repeated::from_first ? begin + i : end - 1 - i];
            const std::uint32_t match = next[key.version]++;
            if (match == count)
                matches[count++] = {.repeats = match != first ? first : Match::absent};
            matches[match].index[key.version] = key.index;
        }
    }
    return count;
}

}  // namespace rondo::detail
