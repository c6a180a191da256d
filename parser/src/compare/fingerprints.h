// Hashes of the data in values. They only suggest which list items are the same item, and such
// items are still compared, so two values with one hash lose nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "rondo/value.h"

namespace rondo::detail::merging {

// For the values of one document.
class Fingerprints {
public:
    // Hashes all that is in `list`, unless the last call covered it. So going down through nested
    // lists hashes each value once.
    void cover(const Value& list);
    // `value` lies in the covered list.
    [[nodiscard]] std::uint64_t of(const Value& value) const {
        return prints_[value.id() - first_];
    }
    // One for each item of `container`, with its field's name or its key, in no order.
    void add_items(const Value& container, std::vector<std::uint64_t>& prints) const;

private:
    std::uint32_t first_ = 0;
    std::vector<std::uint64_t> prints_;
};

}  // namespace rondo::detail::merging
