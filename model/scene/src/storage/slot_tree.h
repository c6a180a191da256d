// The properties of a piece or prototype that have no place in its bitmap.
//
// They lie in a digital search tree: two bits of a key's number choose the way at each node, so no
// path has more than 17 nodes. A tree that is made from another shares all that it does not change.
#pragma once

#include <cstddef>

#include "rondo/detail/piece_record.h"
#include "storage/arena.h"

namespace rondo::detail::inline scenes {

// Calls `visit` with each slot of the tree, in no useful order.
template <class Visit>
void for_each_slot(const SlotNode* tree, const Visit& visit) {
    if (tree == nullptr) return;
    visit(tree->slot);
    for (const SlotNode* child : tree->children) for_each_slot(child, visit);
}

// Makes nodes. It changes its own in place, and copies those of another pool first. So each node
// that it makes must stay in one tree for as long as that tree is changed through this pool.
class SlotNodePool {
public:
    explicit SlotNodePool(Arena& arena) noexcept : arena_(&arena) {}

    // Adds `slot` to the tree, or replaces the one of its name. False without memory.
    [[nodiscard]] bool put(SlotNode*& tree, const Slot& slot) noexcept;
    // Takes out a slot that put() added, as opposed to one that it replaced in a shared tree.
    void erase(SlotNode*& tree, const Slot& slot) noexcept;
    // Takes back this pool's nodes in the tree.
    void release(SlotNode* tree) noexcept;

    [[nodiscard]] std::size_t nodes_made() const noexcept { return nodes_made_; }

private:
    SlotNode* make(const SlotNode& model) noexcept;

    Arena* arena_;
    SlotNode* first_free_ = nullptr;  // a list through each node's first child
    std::size_t nodes_made_ = 0;
};

}  // namespace rondo::detail::inline scenes
