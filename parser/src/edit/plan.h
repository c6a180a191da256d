// Decides what the edits of one value amount to, and finds those that contradict each other.
#pragma once

#include <cstdint>
#include <span>

#include "edit/log.h"
#include "rondo/detail/item_layout.h"

namespace rondo::detail::editing {

inline constexpr std::uint32_t no_edit = UINT32_MAX;

// An item that the container had. It has a layout if all items of the container are listed.
struct OldItem : Item {
    std::uint32_t new_key = no_edit;  // the edit that holds it
    bool is_edited = false;
    bool is_removed = false;
};

// An item that the container gets.
struct NewItem {
    std::uint32_t index;
    std::uint32_t edit;  // no_edit once it has been folded into an earlier one
};

struct Plan {
    std::uint32_t replacement = no_edit;  // the edit that replaces the value whole
    // Where its items are in the Planner.
    std::uint32_t first_old = 0;
    std::uint32_t old_count = 0;
    std::uint32_t first_new = 0;
    std::uint32_t new_count = 0;
    bool is_reshaped = false;  // items are added, removed or reordered
    const std::uint32_t* order = nullptr;
};

// Edits are sorted as one number: the id of the value, then the edit's position in the log.
using EditKey = std::uint64_t;

class Planner {
public:
    explicit Planner(const EditLog& edits);
    // Must come before plan(). False if memory ran out.
    [[nodiscard]] bool sort_edits();

    Result<> plan(const Value& value, Plan& plan);
    // Frees the items of the latest plan that still has them.
    void release(const Plan& plan);

    // All items if the container is reshaped or gets keys, and otherwise the edited ones.
    [[nodiscard]] std::span<const OldItem> old_items(const Plan& plan) const {
        return {old_items_.data() + plan.first_old, plan.old_count};
    }
    // By index, then in the order they were made.
    [[nodiscard]] std::span<const NewItem> new_items(const Plan& plan) const {
        return {new_items_.data() + plan.first_new, plan.new_count};
    }

    const EditLog& log;

private:
    [[nodiscard]] std::span<const EditKey> edits_in(std::uint32_t first, std::uint32_t last) const;
    [[nodiscard]] const Edit& edit(EditKey key) const;
    [[nodiscard]] Result<> verify_discarded(std::span<const EditKey> edits, std::uint32_t id,
                                            std::uint32_t cause) const;
    Result<> apply_own_edits(const Value& container, std::span<const EditKey> edits,
                             OldItem& item) const;
    Result<> collect_edited_items(const Value& container, std::span<const EditKey> edits);
    bool collect_all_items(const Value& container);
    Result<> collect_new_items(const Value& container, std::span<const EditKey> edits, Plan& plan);

    Array<EditKey> sorted_;
    Array<EditKey> scratch_;
    Array<OldItem> edited_;  // of the container that is being planned
    Array<OldItem> old_items_;
    Array<NewItem> new_items_;
};

// Folds insertions that override one another, and refuses keys that the container already has.
Result<> settle_keys(const EditLog& log, const Value& container, std::span<const OldItem> old_items,
                     std::span<NewItem> new_items);

}  // namespace rondo::detail::editing
