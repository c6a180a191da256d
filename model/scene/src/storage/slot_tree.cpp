#include "storage/slot_tree.h"

#include <algorithm>
#include <iterator>
#include <new>
#include <utility>

namespace rondo::detail::inline scenes {

SlotNode* SlotNodePool::make(const SlotNode& model) noexcept {
    void* block = first_free_ != nullptr ? std::exchange(first_free_, first_free_->children[0])
                                         : arena_->allocate((sizeof(SlotNode) + 7) / 8 * 8);
    if (block == nullptr) return nullptr;
    ++nodes_made_;
    auto* node = new (block) SlotNode(model);
    node->pool = this;
    return node;
}

bool SlotNodePool::put(SlotNode*& tree, const Slot& slot) noexcept {
    SlotNode** link = &tree;
    for (std::uint32_t way = slot.key;; way /= 4) {
        if (*link == nullptr || (*link)->pool != this) {
            SlotNode* own = make(*link != nullptr ? **link : SlotNode{slot});
            if (own == nullptr) return false;
            *link = own;
        }
        if ((*link)->slot.name == slot.name) break;
        link = &(*link)->children[way % 4];
    }
    (*link)->slot = slot;
    return true;
}

// Any leaf below the slot may take its place. An added slot lies below every shared node, so all
// the nodes on the way to that leaf are this pool's.
void SlotNodePool::erase(SlotNode*& tree, const Slot& slot) noexcept {
    SlotNode** link = &tree;
    for (std::uint32_t way = slot.key; (*link)->slot.name != slot.name; way /= 4) {
        link = &(*link)->children[way % 4];
    }
    Slot& hole = (*link)->slot;
    while (true) {
        auto& children = (*link)->children;
        SlotNode** child = std::find_if(std::begin(children), std::end(children),
                                        [](const SlotNode* each) { return each != nullptr; });
        if (child == std::end(children)) break;
        link = child;
    }
    hole = (*link)->slot;
    release(std::exchange(*link, nullptr));
}

void SlotNodePool::release(SlotNode* tree) noexcept {
    if (tree == nullptr || tree->pool != this) return;
    for (SlotNode* child : tree->children) release(child);
    tree->children[0] = std::exchange(first_free_, tree);
}

}  // namespace rondo::detail::inline scenes
