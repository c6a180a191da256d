#include "compare/fingerprints.h"

#include <functional>

#include "document/compare.h"
#include "syntax/source.h"

namespace rondo::detail::merging {

void Fingerprints::cover(const Value& list) {
    if (!list || list.id() - first_ < prints_.size()) return;
    const Storage& source = *ValueAccess::storage(list);
    first_ = list.id();
    prints_.resize(next_id(source, first_) - first_);
    std::vector<std::uint64_t> items;
    // Backwards, so that a container's items are hashed before it is.
    for (auto at = static_cast<std::uint32_t>(prints_.size()); at-- != 0;) {
        const Value value = value_at(source, first_ + at);
        std::uint64_t print = mix_hash(hash_node(value), static_cast<std::uint64_t>(value.kind()));
        if (value.kind() == Kind::structure || value.kind() == Kind::map) {
            items.clear();
            add_items(value, items);
            for (const std::uint64_t item : items) print += item;
        } else {
            const std::uint32_t end = next_id(source, first_ + at);
            for (std::uint32_t id = first_ + at + 1; id != end; id = next_id(source, id)) {
                print = mix_hash(print, prints_[id - first_]);
            }
        }
        prints_[at] = print;
    }
}

void Fingerprints::add_items(const Value& container, std::vector<std::uint64_t>& prints) const {
    if (container.kind() == Kind::map) {
        for (const auto [key, value] : container.entries()) {
            prints.push_back(mix_hash(mix_hash(of(key), 1), of(value)));
        }
        return;
    }
    for (const Value item : container) {
        prints.push_back(mix_hash(std::hash<std::string_view>()(item.field_name()), of(item)));
    }
}

}  // namespace rondo::detail::merging
