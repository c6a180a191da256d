// Whether the versions of a value are compared whole or item by item, and what those items are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rondo/detail/compare_policy.h"
#include "storage.h"

namespace rondo::detail::merging {

// Theirs if only they changed it, and otherwise ours.
template <class T>
const T& pick(const BySide<T>& versions) {
    return versions[versions[ours] == versions[base] ? theirs : ours];
}

// Compares the texts of a value's versions. It remembers where two last differed, or going down
// through nested values would read the way to that place again at every level.
class TextComparer {
public:
    bool are_equal(const BySide<std::string_view>& texts, Side a, Side b);
    // The side whose text serves for both, if the other left its own as it was or made it the same.
    std::optional<Side> sole_author(const BySide<std::string_view>& texts);

private:
    // For each pair of sides, the two addresses.
    std::array<std::array<std::uintptr_t, 2>, 3> last_difference_{};
};

enum class Shape : std::uint8_t { whole, fields, map, list, tuple };

// What the policy says of all the versions that exist. `whole` wins, and else they have to agree.
Form form_of(const Policy& policy, Context context, const Values& values);
// Of the versions that exist.
Shape shape_of(const Policy& policy, Context context, const Values& values);

inline bool is_number(const Value& value) {
    return value.kind() == Kind::integer || value.kind() == Kind::floating;
}

// Whether it is `Some(x)`, `Name(x)` or `(x)`.
bool wraps_one_value(const Value& value);

// The items of one version of a container. A key is missing outside a map.
class ItemList {
public:
    ItemList() = default;
    explicit ItemList(const Value& container);

    [[nodiscard]] const Value& container() const { return container_; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes_.size()); }
    [[nodiscard]] Entry operator[](std::uint32_t index) const {
        const Storage* source = ValueAccess::storage(container_);
        const Value first = ValueAccess::make(source, nodes_[index]);
        if (container_.kind() != Kind::map) return {{}, first};
        return {first, ValueAccess::make(source, nodes_[index]->next())};
    }
    [[nodiscard]] PathStep step_to(std::uint32_t index) const {
        const Entry item = (*this)[index];
        return {item.key, item.value.field_name(), index};
    }

private:
    Value container_;
    std::vector<const Node*> nodes_;
};

using Items = BySide<ItemList>;

inline Items items_of(const Values& containers) {
    return {ItemList(containers[base]), ItemList(containers[ours]), ItemList(containers[theirs])};
}

Values values_of(const Items& items, const Match& match);

}  // namespace rondo::detail::merging
