#include "compare/pairing.h"

#include "compact.h"
#include "storage.h"

namespace rondo::detail {
namespace {

// How many of an item's fields are tried as its identity.
constexpr std::size_t identifying_fields = 4;

}  // namespace

Value Pairing::Item::value() const noexcept { return ValueAccess::make(tree, node); }

RONDO_COMPACT bool Pairing::pair(Container container, const Value& old_items,
                                 const Value& new_items) {
    if (!load(old_, old_items) || !load(new_, new_items) ||
        !keys_.reserve(old_.size() + new_.size()) || !matches_.reserve(keys_.capacity())) {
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
RONDO_COMPACT void Pairing::add_keys(const Array<Item>& items, std::uint32_t version,
                                     std::size_t field) noexcept {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (items[i].partner != unpaired) continue;
        const Value key = field == whole_item ? items[i].value() : items[i].value()[field];
        if (field == whole_item || (field == 0 && key) || key.kind() == Kind::string) {
            static_cast<void>(keys_.push_back({key.text(), version, i}));  // room is reserved
        }
    }
}

RONDO_COMPACT void Pairing::pair_by_text(std::size_t field, Among among) noexcept {
    keys_.clear();
    add_keys(old_, 0, field);
    add_keys(new_, 1, field);
    const Repeated order = among == Among::last_old ? Repeated::from_last : Repeated::from_first;
    const std::size_t count = match_by_key({keys_.data(), keys_.size()}, order, matches_.data());
    for (std::size_t i = 0; i < count; ++i) {
        const Match& match = matches_[i];
        const bool is_repeat = match.repeats != Match::absent;
        const bool is_unique =
            !is_repeat && (i + 1 == count || matches_[i + 1].repeats == Match::absent);
        if (!match.is_in(0) || (among == Among::only_unique && !is_unique)) continue;
        if (match.is_in(1)) {
            link(match.index[0], match.index[1]);
        } else if (among == Among::last_old && is_repeat) {
            old_[match.index[0]].partner = matches_[match.repeats].index[1];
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

}  // namespace rondo::detail
