// Decides what the edits of one value amount to, and finds those that contradict each other.
#include "edit/plan.h"

#include <algorithm>

#include "compact.h"
#include "edit/trivia.h"

namespace rondo::detail::editing {

void sort_keys(Array<EditKey>& keys) {
    if (std::is_sorted(keys.begin(), keys.end())) return;
    // A heap sort is a third of std::sort's code, and sorting is a small part of saving.
    std::make_heap(keys.begin(), keys.end());
    std::sort_heap(keys.begin(), keys.end());
}

Planner::Planner(const EditLog& edits)
    : log(edits),
      trailing_commas(uses_trailing_commas(log.source)),
      steps(log.edits.allocator()),
      old_items(log.edits.allocator()),
      new_items(log.edits.allocator()),
      sorted_(log.edits.allocator()),
      scratch_(log.edits.allocator()) {
    is_out_of_memory_ = !sorted_.resize(log.edits.size());
    for (std::uint32_t i = 0; i < sorted_.size(); ++i) sorted_[i] = edit_key(log.edits[i].node, i);
    sort_keys(sorted_);
}

std::span<const EditKey> Planner::edits_in(std::uint32_t first, std::uint32_t last) const {
    const EditKey* begin = std::lower_bound(sorted_.begin(), sorted_.end(), edit_key(first, 0));
    return {begin, std::lower_bound(begin, sorted_.end(), edit_key(last, 0))};
}

void Planner::push(Step step) {
    if (!steps.push_back(step)) is_out_of_memory_ = true;
}

void Planner::add(Step::Type type, std::string_view text) {
    if (text.empty()) return;
    if (type == Step::Type::text && steps.size() > plan_start_) {
        Step& last = steps.back();
        if (last.type == type && last.data + last.size == text.data()) {
            last.size += text.size();
            return;
        }
    }
    push({text.data(), text.size(), type});
}

void Planner::add_source(std::uint32_t begin, std::uint32_t end) {
    add(Step::Type::text, slice(log.source, begin, end));
}

void Planner::add_value(std::uint32_t id) { push({nullptr, id, Step::Type::value}); }

void Planner::add_item(const OldItem& item, std::uint32_t head) {
    const Value value = value_at(log.source, item.value);
    const bool is_entry = item.first != item.value;
    if (!item.is_edited) {
        add_source(head, value.span().end);
        return;
    }
    if (is_entry || item.new_key != no_edit) {
        const Span key = is_entry ? value_at(log.source, item.first).span() : value.field_span();
        add_source(head, key.begin);
        if (item.new_key != no_edit) {
            add(Step::Type::fragment, log.view(log.edits[item.new_key].text));
        } else {
            add_value(item.first);
        }
        head = key.end;
    }
    add_source(head, value.span().begin);
    add_value(item.value);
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

Result<> Planner::collect_old_items(const Value& container, bool all) {
    const std::uint32_t end = next_id(log.source, container.id());
    std::span<const EditKey> rest = edits_in(container.id() + 1, end);
    old_items.clear();
    for (std::uint32_t id = container.id() + 1; id < end && (all || !rest.empty());) {
        OldItem item{id, container.kind() == Kind::map ? next_id(log.source, id) : id};
        id = next_id(log.source, item.value);
        if (!rest.empty() && high_half(rest.front()) < id) {
            const std::span<const EditKey> own = edits_in(item.first, id);
            rest = rest.subspan(own.size());
            if (Result<> applied = apply_own_edits(container, own, item); !applied) return applied;
        }
        if ((all || item.is_edited) && !old_items.push_back(item)) return out_of_memory();
    }
    return {};
}

RONDO_COMPACT Result<> Planner::collect_new_items(const Value& container) {
    order = nullptr;
    scratch_.clear();
    new_items.clear();
    for (const EditKey key : edits_in(container.id(), container.id() + 1)) {
        const Edit& own = edit(key);
        if (own.operation == Operation::reorder && !own.text.empty()) {
            order = log.orders.data() + own.text.begin;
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
        if (!new_items.push_back({high_half(key), low_half(key)})) return out_of_memory();
    }
    return {};
}

RONDO_COMPACT Result<> Planner::plan_container(const Value& container, std::size_t line) {
    if (Result<> done = collect_new_items(container); !done) return done;
    if (Result<> done = collect_old_items(container, false); !done) return done;
    bool is_reshaped = order != nullptr || !new_items.empty();
    bool has_new_keys = !new_items.empty() && !log.edits[new_items[0].edit].key.empty();
    for (const OldItem& item : old_items) {
        is_reshaped = is_reshaped || item.is_removed;
        has_new_keys = has_new_keys || item.new_key != no_edit;
    }
    if (is_reshaped || has_new_keys) {
        if (Result<> done = collect_old_items(container, true); !done) return done;
    }
    if (has_new_keys) {
        if (Result<> done = settle_keys(*this, container); !done) return done;
    }
    if (is_reshaped) {
        lay_out(*this, container, line);
        return {};
    }
    std::uint32_t at = container.span().begin;
    for (const OldItem& item : old_items) {
        add_item(item, at);
        at = value_at(log.source, item.value).span().end;
    }
    add_source(at, container.span().end);
    return {};
}

RONDO_COMPACT Result<> Planner::plan_value(std::uint32_t id, std::size_t line) {
    std::uint32_t replacement = no_edit;
    for (const EditKey key : edits_in(id, id + 1)) {
        if (edit(key).operation == Operation::set) replacement = low_half(key);
    }
    if (replacement == no_edit) return plan_container(value_at(log.source, id), line);
    add(Step::Type::fragment, log.view(log.edits[replacement].text));
    return verify_discarded(edits_in(id, next_id(log.source, id)), id, replacement);
}

Result<> Planner::plan(std::uint32_t id, std::size_t line) {
    plan_start_ = steps.size();
    Result<> planned = plan_value(id, line);
    if (is_out_of_memory_) return out_of_memory();
    std::reverse(steps.begin() + plan_start_, steps.end());
    return planned;
}

}  // namespace rondo::detail::editing
