// Saving takes one edited value at a time and plans it: it lists the steps that write the value,
// with a single step for each edited value inside it. The steps wait on a stack, not in calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "edit/log.h"
#include "rondo/detail/item_layout.h"

namespace rondo::detail::editing {

inline constexpr std::uint32_t no_edit = UINT32_MAX;

struct Step {
    enum class Type : std::uint8_t {
        text,      // `size` bytes from `data`
        fragment,  // the same, with marks
        value,     // the edited value whose id is `size`
        line,      // a line break and the indentation of the output's line that starts at `size`
    };

    const char* data;
    std::size_t size;
    Type type;
};

// An item that the container had.
struct OldItem {
    std::uint32_t first = 0;  // the id of an entry's key, or `value` again
    std::uint32_t value = 0;
    std::uint32_t new_key = no_edit;  // the edit that holds it
    bool is_edited = false;
    bool is_removed = false;
    ItemLayout layout{};
};

// An item that the container gets.
struct NewItem {
    std::uint32_t index;
    std::uint32_t edit;  // no_edit once it has been folded into an earlier one
};

// Edits are sorted as one number: the id of the value, then the edit's position in the log.
using EditKey = std::uint64_t;
constexpr EditKey edit_key(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32 | low;
}
constexpr std::uint32_t high_half(EditKey key) { return static_cast<std::uint32_t>(key >> 32); }
constexpr std::uint32_t low_half(EditKey key) { return static_cast<std::uint32_t>(key); }
void sort_keys(Array<EditKey>& keys);

class Planner {
public:
    explicit Planner(const EditLog& edits);

    // Puts the steps for a value on `steps`, the first on top. `line` is where the output's
    // current line starts.
    Result<> plan(std::uint32_t id, std::size_t line);

    void add(Step::Type type, std::string_view text);
    void add_source(std::uint32_t begin, std::uint32_t end);
    void add_line(std::size_t line) { push({nullptr, line, Step::Type::line}); }
    // Writes what lies between `item`'s head and the end of its value.
    void add_item(const OldItem& item, std::uint32_t head);

    const EditLog& log;
    const bool trailing_commas;
    Array<Step> steps;

    // Of the container that is being planned.
    Array<OldItem> old_items;
    Array<NewItem> new_items;  // by index, then in the order they were made
    const std::uint32_t* order = nullptr;

private:
    [[nodiscard]] std::span<const EditKey> edits_in(std::uint32_t first, std::uint32_t last) const;
    [[nodiscard]] const Edit& edit(EditKey key) const { return log.edits[low_half(key)]; }
    [[nodiscard]] Result<> verify_discarded(std::span<const EditKey> edits, std::uint32_t id,
                                            std::uint32_t cause) const;
    void push(Step step);
    void add_value(std::uint32_t id);
    Result<> plan_value(std::uint32_t id, std::size_t line);
    Result<> plan_container(const Value& container, std::size_t line);
    Result<> collect_old_items(const Value& container, bool all);
    Result<> collect_new_items(const Value& container);
    Result<> apply_own_edits(const Value& container, std::span<const EditKey> edits,
                             OldItem& item) const;

    Array<EditKey> sorted_;
    Array<EditKey> scratch_;
    std::size_t plan_start_ = 0;
    bool is_out_of_memory_ = false;
};

// Folds insertions that override one another, and refuses keys that the container already has.
Result<> settle_keys(Planner& planner, const Value& container);
// Adds the steps for a container whose items are added, removed or reordered.
void lay_out(Planner& planner, const Value& container, std::size_t line);

}  // namespace rondo::detail::editing
