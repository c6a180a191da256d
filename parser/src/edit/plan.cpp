#include "edit/plan.h"

#include <algorithm>

#include "compact.h"
#include "syntax/source.h"

namespace rondo::detail::editing {
namespace {

constexpr EditKey edit_key(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32 | low;
}
constexpr std::uint32_t high_half(EditKey key) { return static_cast<std::uint32_t>(key >> 32); }
constexpr std::uint32_t low_half(EditKey key) { return static_cast<std::uint32_t>(key); }

void sort_keys(Array<EditKey>& keys) {
    if (std::is_sorted(keys.begin(), keys.end())) return;
    // A heap sort is a third of std::sort's code, and sorting is a small part of saving.
    std::make_heap(keys.begin(), keys.end());
    std::sort_heap(keys.begin(), keys.end());
}

}  // namespace

Planner::Planner(const EditLog& edits)
    : log(edits),
      sorted_(log.edits.allocator()),
      scratch_(log.edits.allocator()),
      edited_(log.edits.allocator()),
      old_items_(log.edits.allocator()),
      new_items_(log.edits.allocator()) {}

bool Planner::sort_edits() {
    if (!sorted_.resize(log.edits.size())) return false;
    for (std::uint32_t i = 0; i < sorted_.size(); ++i) sorted_[i] = edit_key(log.edits[i].node, i);
    sort_keys(sorted_);
    return true;
}

const Edit& Planner::edit(EditKey key) const { return log.edits[low_half(key)]; }

std::span<const EditKey> Planner::edits_in(std::uint32_t first, std::uint32_t last) const {
    const EditKey* begin = std::lower_bound(sorted_.begin(), sorted_.end(), edit_key(first, 0));
    return {begin, std::lower_bound(begin, sorted_.end(), edit_key(last, 0))};
}

// `edits` lie in what the edit `cause` removes or replaces, which starts with the value `id`.
RONDO_COMPACT Result<> Planner::verify_discarded(std::span<const EditKey> edits, std::uint32_t id,
                                                 std::uint32_t cause) const {
    const bool is_removal = log.edits[cause].operation == Operation::remove;
    for (const EditKey key : edits) {
        const Operation operation = edit(key).operation;
        if (low_half(key) <= cause || (is_removal && operation == Operation::remove)) continue;
        // These two belong to the item, which outlasts its value.
        const bool is_of_item = operation == Operation::remove || operation == Operation::rename;
        if (!is_removal && is_of_item && high_half(key) == id) continue;
        return edit_error("edit-conflict", value_at(log.source, high_half(key)),
                          {"cannot edit this value, since an earlier edit ",
                           is_removal ? "removed" : "replaced", " it"});
    }
    return {};
}

RONDO_COMPACT Result<> Planner::apply_own_edits(const Value& container,
                                                std::span<const EditKey> edits,
                                                OldItem& item) const {
    // Positions in the log, counted from 1.
    std::uint32_t removed = 0;
    std::uint32_t restored = 0;
    std::uint32_t renamed = 0;
    const auto note = [&](std::uint32_t id) {
        for (const EditKey key : edits_in(id, id + 1)) {
            const Operation operation = edit(key).operation;
            if (operation == Operation::insert || operation == Operation::reorder) continue;
            std::uint32_t& latest = operation == Operation::remove                    ? removed
                                    : operation == Operation::set && id == item.value ? restored
                                                                                      : renamed;
            latest = std::max(latest, low_half(key) + 1);
        }
    };
    if (item.first != item.value) note(item.first);
    note(item.value);

    const Kind kind = container.kind();
    if (removed != 0 && kind == Kind::some) {
        return edit_error("invalid-edit", value_at(log.source, item.value),
                          {"cannot remove the value of `Some`; set it all to `None`"});
    }
    if (renamed != 0 && kind != Kind::structure && kind != Kind::map) {
        return edit_error("invalid-edit", value_at(log.source, item.value),
                          {"cannot rename an item of ", describe(kind)});
    }
    item.is_edited = true;
    item.is_removed = removed > restored;
    if (item.is_removed) return verify_discarded(edits, item.first, removed - 1);
    if (renamed == 0) return {};
    item.new_key = renamed - 1;
    return verify_discarded(edits_in(item.first, item.value), item.first, item.new_key);
}

// `edits` are those inside the container.
Result<> Planner::collect_edited_items(const Value& container, std::span<const EditKey> edits) {
    edited_.clear();
    for (std::uint32_t id = container.id() + 1; !edits.empty();) {
        OldItem item{{id, container.kind() == Kind::map ? next_id(log.source, id) : id}};
        id = next_id(log.source, item.value);
        if (high_half(edits.front()) >= id) continue;
        const std::span<const EditKey> own(
            edits.begin(), std::lower_bound(edits.begin(), edits.end(), edit_key(id, 0)));
        edits = edits.subspan(own.size());
        if (Result<> applied = apply_own_edits(container, own, item); !applied) return applied;
        if (!edited_.push_back(item)) return out_of_memory();
    }
    return {};
}

bool Planner::collect_all_items(const Value& container) {
    const OldItem* edited = edited_.begin();
    ItemReader items(container);
    for (Item item; items.next(item);) {
        OldItem old =
            edited != edited_.end() && edited->first == item.first ? *edited++ : OldItem{};
        static_cast<Item&>(old) = item;
        if (!old_items_.push_back(old)) return false;
    }
    return true;
}

// `edits` are the container's own.
RONDO_COMPACT Result<> Planner::collect_new_items(const Value& container,
                                                  std::span<const EditKey> edits, Plan& plan) {
    scratch_.clear();
    for (const EditKey key : edits) {
        const Edit& own = edit(key);
        if (own.operation == Operation::reorder && !own.text.empty()) {
            plan.order = log.orders.data() + own.text.begin;
        }
        if (own.operation != Operation::insert) continue;
        if (!scratch_.push_back(edit_key(own.index, low_half(key)))) return out_of_memory();
    }
    if (scratch_.empty()) return {};

    const auto size = static_cast<std::uint32_t>(container.size());
    const bool is_keyed = !edit(scratch_[0]).key.empty();
    for (EditKey& key : scratch_) {
        if (high_half(key) == last_index) key = edit_key(size, low_half(key));
        if (high_half(key) > size) {
            return edit_error("invalid-edit", container,
                              {"cannot insert past the end of ", describe(container.kind())});
        }
        if (edit(key).key.empty() == is_keyed) {
            return edit_error("edit-conflict", container,
                              {"cannot add both fields and items without a name"});
        }
    }
    sort_keys(scratch_);
    for (const EditKey key : scratch_) {
        if (!new_items_.push_back({high_half(key), low_half(key)})) return out_of_memory();
    }
    plan.new_count = static_cast<std::uint32_t>(scratch_.size());
    return {};
}

RONDO_COMPACT Result<> Planner::plan(const Value& value, Plan& plan) {
    const std::uint32_t id = value.id();
    const std::span<const EditKey> edits = edits_in(id, next_id(log.source, id));
    std::size_t own_count = 0;
    for (; own_count < edits.size() && high_half(edits[own_count]) == id; ++own_count) {
        const EditKey key = edits[own_count];
        if (edit(key).operation == Operation::set) plan.replacement = low_half(key);
    }
    if (plan.replacement != no_edit) return verify_discarded(edits, id, plan.replacement);

    plan.first_old = static_cast<std::uint32_t>(old_items_.size());
    plan.first_new = static_cast<std::uint32_t>(new_items_.size());
    if (Result<> done = collect_new_items(value, edits.first(own_count), plan); !done) return done;
    if (Result<> done = collect_edited_items(value, edits.subspan(own_count)); !done) return done;
    const std::span<NewItem> added(new_items_.data() + plan.first_new, plan.new_count);
    plan.is_reshaped = plan.order != nullptr || !added.empty();
    bool has_new_keys = !added.empty() && !log.edits[added[0].edit].key.empty();
    for (const OldItem& item : edited_) {
        plan.is_reshaped = plan.is_reshaped || item.is_removed;
        has_new_keys = has_new_keys || item.new_key != no_edit;
    }
    if (plan.is_reshaped || has_new_keys ? !collect_all_items(value)
                                         : !old_items_.append(edited_.data(), edited_.size())) {
        return out_of_memory();
    }
    plan.old_count = static_cast<std::uint32_t>(old_items_.size() - plan.first_old);
    return has_new_keys ? settle_keys(log, value, old_items(plan), added) : Result<>();
}

void Planner::release(const Plan& plan) {
    old_items_.set_size(plan.first_old);
    new_items_.set_size(plan.first_new);
}

}  // namespace rondo::detail::editing
