#include "runtime/recent_changes.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// It is off meanwhile, so that after a failure the next call starts anew.
Result<RecentChanges> ChangeTracker::take(const World& world) {
    const bool was_on = std::exchange(is_on_, false);
    if (std::exchange(has_lost_changes_, false) && was_on) return out_of_memory();
    RecentChanges recent;
    if (was_on) {
        drop_repeated_writes();
        recent.removed.assign(removed_.begin(), removed_.end());
        for (const std::uint32_t number : marked_) {
            if ((marks_[number] & (added | rearranged)) == 0) continue;
            ((marks_[number] & added) != 0 ? recent.added : recent.rearranged)
                .push_back(world.piece(number));
        }
        recent.written.reserve(writes_.size());
        for (const Write& write : writes_) {
            if (world.records[write.number].generation != write.generation) continue;
            recent.written.push_back({world.piece(write.number), write.property->key()});
        }
    } else {
        recent.added.reserve(world.content->size);
        for (const Piece piece : PieceAccess::range(&world, {}, true))
            recent.added.push_back(piece);
    }
    for (const std::uint32_t number : marked_) marks_[number] = 0;
    marked_.clear();
    writes_.clear();
    removed_.clear();
    may_repeat_ = false;
    is_on_ = true;
    return recent;
}

void ChangeTracker::note_removed(std::uint32_t number, PieceId id) noexcept {
    if (!is_on_) return;
    const bool is_marked = number < marks_.size();
    const bool is_known = !is_marked || (marks_[number] & added) == 0;
    if (is_known && !removed_.push_back(id)) has_lost_changes_ = true;
    if (is_marked) marks_[number] &= listed;
}

void ChangeTracker::forget_bits() noexcept {
    for (const std::uint32_t number : marked_) marks_[number] &= ~(added - 1);
    may_repeat_ = true;
}

std::uint64_t ChangeTracker::mark(std::uint32_t number, std::uint64_t marks) noexcept {
    const bool has_room = number < marks_.size() || (marks_.make_room(number + 1 - marks_.size()) &&
                                                     marks_.resize(number + std::size_t{1}));
    if (!has_room || ((marks_[number] & listed) == 0 && !marked_.push_back(number))) {
        has_lost_changes_ = true;
        return UINT64_MAX;
    }
    return std::exchange(marks_[number], marks_[number] | marks | listed);
}

void ChangeTracker::add_write(const World& world, std::uint32_t number,
                              const KeyInfo& property) noexcept {
    const Record& record = world.records[number];
    const std::uint32_t bit = slot_of(*record.prototype, property.key()).bit;
    const std::uint64_t flag = bit < Delta::bit_count ? std::uint64_t{1} << bit : 0;
    if ((mark(number, flag) & (flag | added)) != 0) return;
    may_repeat_ = may_repeat_ || flag == 0;
    if (may_repeat_ && writes_.size() == writes_.capacity()) {
        drop_repeated_writes();
        // Or else nearly every write could sort them again.
        has_lost_changes_ = !writes_.make_room(writes_.size()) || has_lost_changes_;
    }
    if (!writes_.push_back({number, record.generation, &property})) has_lost_changes_ = true;
}

void ChangeTracker::drop_repeated_writes() noexcept {
    if (!may_repeat_) return;
    const auto target = [](const Write& write) {
        return std::tuple(write.number, write.generation, write.property->number);
    };
    std::sort(writes_.begin(), writes_.end(),
              [&](const Write& a, const Write& b) { return target(a) < target(b); });
    const Write* end =
        std::unique(writes_.begin(), writes_.end(),
                    [&](const Write& a, const Write& b) { return target(a) == target(b); });
    writes_.set_size(static_cast<std::size_t>(end - writes_.begin()));
}

}  // namespace rondo::detail::inline scenes
