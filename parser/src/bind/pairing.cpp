#include "bind/pairing.h"

#include <cstdlib>

#include "compact.h"
#include "storage.h"

namespace rondo::detail::binding {
namespace {

// How many of an item's fields are tried as its identity.
constexpr std::size_t identifying_fields = 4;

}  // namespace

Value Pairing::Item::value() const noexcept { return ValueAccess::make(tree, node); }

RONDO_COMPACT bool Pairing::pair(Container container, const Value& old_items,
                                 const Value& new_items) {
    if (!load(old_, old_items) || !load(new_, new_items) ||
        !keys_.reserve(old_.size() + new_.size())) {
        return false;
    }
    if (container == Container::list) pair_unmoved();
    pair_by_text(whole_item, container == Container::map ? Among::last_old : Among::in_order);
    for (Item& item : old_) item.unchanged = item.partner != unpaired;
    if (container == Container::list) {
        for (std::size_t field = 0; field < identifying_fields; ++field) {
            pair_by_text(field, Among::only_unique);
        }
        pair_by_position();
    }
    return true;
}

RONDO_COMPACT bool Pairing::load(Array<Item>& items, const Value& list) {
    for (const Value item : list) {
        if (!items.push_back(
                {ValueAccess::storage(item), ValueAccess::node(item), unpaired, false})) {
            return false;
        }
    }
    return true;
}

int Pairing::compare_keys(const void* left, const void* right) {
    const auto& a = *static_cast<const Key*>(left);
    const auto& b = *static_cast<const Key*>(right);
    if (const int order = a.text.compare(b.text); order != 0) return order;
    if (a.is_new != b.is_new) return a.is_new ? 1 : -1;
    return a.index < b.index ? -1 : a.index > b.index ? 1 : 0;
}

void Pairing::link(std::size_t old_index, std::size_t new_index) noexcept {
    old_[old_index].partner = static_cast<std::uint32_t>(new_index);
    new_[new_index].partner = static_cast<std::uint32_t>(old_index);
}

bool Pairing::link_if_equal(std::size_t old_index, std::size_t new_index) noexcept {
    if (old_[old_index].value().text() != new_[new_index].value().text()) return false;
    link(old_index, new_index);
    return true;
}

// Without this, changing one of many equal items would seem to move the others.
RONDO_COMPACT void Pairing::pair_unmoved() noexcept {
    if (old_.size() == new_.size()) {
        for (std::size_t i = 0; i < old_.size(); ++i) link_if_equal(i, i);
        return;
    }
    const std::size_t shorter = old_.size() < new_.size() ? old_.size() : new_.size();
    std::size_t front = 0;
    while (front < shorter && link_if_equal(front, front)) ++front;
    std::size_t back = 1;
    while (front + back <= shorter && link_if_equal(old_.size() - back, new_.size() - back)) ++back;
}

// An identity is a first field or a string: an ID, a name or a path.
RONDO_COMPACT void Pairing::add_keys(const Array<Item>& items, bool is_new,
                                     std::size_t field) noexcept {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (items[i].partner != unpaired) continue;
        const Value key = field == whole_item ? items[i].value() : items[i].value()[field];
        if (field == whole_item || (field == 0 && key) || key.kind() == Kind::string) {
            static_cast<void>(keys_.push_back({key.text(), is_new, i}));  // room is reserved
        }
    }
}

RONDO_COMPACT void Pairing::pair_by_text(std::size_t field, Among among) noexcept {
    keys_.clear();
    add_keys(old_, false, field);
    add_keys(new_, true, field);
    if (keys_.empty()) return;
    std::qsort(keys_.data(), keys_.size(), sizeof(Key), compare_keys);
    // Each run of one text is [olds, news) from the file, then [news, end) from the object.
    for (const Key* end = keys_.begin(); end != keys_.end();) {
        const Key* const olds = end;
        const Key* news = olds;
        for (; end != keys_.end() && end->text == olds->text; ++end) {
            if (!end->is_new) ++news;
        }
        if (news == end || (among == Among::only_unique && end - olds != 2)) continue;
        const Key* partner = news;
        for (const Key* old = olds; old != news && partner != end; ++old) {
            link(old->index, partner->index);
            if (among != Among::last_old) ++partner;
        }
    }
}

// What is left has changed in place, if it follows the same item as before.
RONDO_COMPACT void Pairing::pair_by_position() noexcept {
    std::size_t candidate = 0;
    for (std::size_t i = 0; i < new_.size(); ++i) {
        if (source_of(i) == unpaired && candidate < old_.size() &&
            target_of(candidate) == unpaired) {
            link(candidate, i);
        }
        if (source_of(i) != unpaired) candidate = source_of(i) + std::size_t{1};
    }
}

}  // namespace rondo::detail::binding
