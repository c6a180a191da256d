#include "runtime/loops.h"

#include <bit>
#include <utility>

#include "runtime/world.h"

namespace rondo {
namespace detail::inline scenes {

template <class Visit>
void Loops::for_each_iterator(const Visit& visit) noexcept {
    for (unsigned left = used_lists_.load(std::memory_order_relaxed); left != 0; left &= left - 1) {
        LoopList& list = lists_[static_cast<unsigned>(std::countr_zero(left))];
        if (list.newest.load(std::memory_order_acquire) == nullptr) continue;
        const std::lock_guard lock(list.mutex);
        for (const Iterator* each = list.newest; each != nullptr; each = each->older_) visit(*each);
    }
}

Loops::~Loops() {
    for_each_iterator([](const Iterator& each) { each.list_ = nullptr; });
}

void Loops::join(const Iterator& iterator) noexcept {
    // Iterators lie on their threads' stacks, which are far from each other.
    const auto region =
        static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(&iterator) >> 16);
    const unsigned index = (region * 0x9E3779B1U) >> 29;
    const unsigned flag = 1U << index;
    if ((used_lists_.load(std::memory_order_relaxed) & flag) == 0) used_lists_ |= flag;
    LoopList& list = lists_[index];
    const std::lock_guard lock(list.mutex);
    iterator.list_ = &list;
    iterator.newer_ = nullptr;
    iterator.older_ = list.newest.load(std::memory_order_relaxed);
    if (iterator.older_ != nullptr) iterator.older_->newer_ = &iterator;
    list.newest.store(&iterator, std::memory_order_release);
}

void Loops::leave(const Iterator& iterator) noexcept {
    LoopList* list = std::exchange(iterator.list_, nullptr);
    if (list == nullptr) return;
    const std::lock_guard lock(list->mutex);
    if (iterator.older_ != nullptr) iterator.older_->newer_ = iterator.newer_;
    if (iterator.newer_ != nullptr) {
        iterator.newer_->older_ = iterator.older_;
    } else {
        list->newest.store(iterator.older_, std::memory_order_release);
    }
}

void Loops::step_around_destroyed(const World& world, std::uint32_t parent,
                                  std::uint32_t previous) noexcept {
    for_each_iterator([&](const Iterator& each) {
        LoopPosition& at = each.position_;
        const std::uint32_t anchor = at.piece != no_index ? at.piece : at.parent;
        if (at.is_over || anchor == no_index || is_live(world.records[anchor])) return;
        // A loop over the children of a destroyed piece has nothing left to visit.
        at = {previous, parent, at.descends, true, !at.descends && parent != at.parent};
    });
}

void Loops::step_around_moved(const World& world, std::uint32_t number) noexcept {
    for_each_iterator([&](const Iterator& each) {
        LoopPosition& at = each.position_;
        const std::uint32_t anchor = at.piece != no_index ? at.piece : at.parent;
        if (at.is_over || !(at.descends ? world.lies_within(anchor, number) : at.piece == number))
            return;
        at = {world.previous_sibling(number), world.records[number].parent, at.descends, true};
    });
}

void Loops::step_around_reloaded(const World& world, const World& fresh) noexcept {
    const auto counterpart = [&](std::uint32_t number) {
        return fresh.find({world.records[number].id});
    };
    const auto stays = [&](std::uint32_t number) {
        const Piece piece = counterpart(number);
        return piece && piece.parent().id() == world.piece(number).parent().id();
    };
    for_each_iterator([&](const Iterator& each) {
        LoopPosition& at = each.position_;
        while (!at.is_over) {
            if (at.piece != no_index) {
                at.parent = world.records[at.piece].parent;
                if (stays(at.piece)) return;
                at.piece = world.previous_sibling(at.piece);
            } else {
                if (at.parent == no_index || counterpart(at.parent)) return;
                at.is_over = !at.descends;
                at.piece = at.parent;
            }
            at.is_in_gap = true;
        }
    });
}

}  // namespace detail::inline scenes

PieceRange::Iterator::Iterator(const PieceRange& range) noexcept
    : position_{.parent = detail::PieceAccess::number(range.parent_), .descends = range.descends_} {
    if (range.empty()) return;
    position_.piece = range.world_->first_child(position_.parent);
    current_ = range.world_->piece(position_.piece);
    range.world_->loops.join(*this);
}

PieceRange::Iterator& PieceRange::Iterator::operator=(const Iterator& other) noexcept {
    if (this == &other) return *this;
    leave();
    current_ = other.current_;
    position_ = other.position_;
    if (other.list_ != nullptr) detail::PieceAccess::world(current_)->loops.join(*this);
    return *this;
}

void PieceRange::Iterator::leave() noexcept { detail::Loops::leave(*this); }

PieceRange::Iterator& PieceRange::Iterator::operator++() noexcept {
    using detail::no_index;
    if (list_ == nullptr || position_.is_over) return *this = Iterator();
    const detail::World& world = *detail::PieceAccess::world(current_);
    detail::LoopPosition& at = position_;
    std::uint32_t next = no_index;
    if (at.descends && !at.is_in_gap) {
        next = world.following(at.piece, no_index);
    } else {
        next = at.piece != no_index ? world.records[at.piece].next : world.first_child(at.parent);
        if (next == no_index && at.descends) next = world.following_subtree(at.parent, no_index);
    }
    if (next == no_index) return *this = Iterator();
    at.piece = next;
    at.is_in_gap = false;
    current_ = world.piece(next);
    return *this;
}

bool PieceRange::empty() const noexcept {
    if (world_ == nullptr || (parent_ != Piece() && !parent_)) return true;
    return world_->first_child(detail::PieceAccess::number(parent_)) == detail::no_index;
}

}  // namespace rondo
