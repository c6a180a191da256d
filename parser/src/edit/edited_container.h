// Writes one container that has edits, stopping at each edited value inside it. The containers that
// are waiting for a value lie on a stack, not in calls.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "edit/plan.h"
#include "rondo/detail/container_writer.h"

namespace rondo::detail::editing {

class EditedContainer {
public:
    // Writes the container up to its opening bracket.
    EditedContainer(const Planner& planner, const Plan& plan, const Value& container,
                    TextWriter& out);

    // Writes on to the next edited value, which the caller must write, and returns its id. Returns
    // nothing once the container is closed.
    std::optional<std::uint32_t> advance();

    [[nodiscard]] const Plan& plan() const { return plan_; }

private:
    enum class Stop : std::uint8_t { none, at_key, at_value };

    [[nodiscard]] const Storage& source() const { return planner_->log.source; }
    [[nodiscard]] const OldItem& place() const { return planner_->old_items(plan_)[index_]; }
    [[nodiscard]] const OldItem& item() const;
    [[nodiscard]] Space space_of(const OldItem& item) const;
    [[nodiscard]] Space separator(const OldItem& neighbour) const;
    [[nodiscard]] bool new_items_fit_line() const;
    bool has_new_item(std::uint32_t index);

    void study_items();
    void copy_to(std::uint32_t end);
    std::uint32_t stop_at(Stop stop, std::uint32_t id);
    void begin_item();
    void end_item();
    Space put_comments(std::uint32_t end);
    void put_new_items(std::uint32_t index, Space space, const Space& between);
    void close();

    const Planner* planner_;
    TextWriter* out_;
    Plan plan_;
    std::optional<ContainerWriter> writer_;  // only if items are added, removed or reordered
    std::uint32_t at_;                       // how far the source has been copied
    std::uint32_t end_;
    std::uint32_t index_ = 0;
    std::uint32_t next_new_ = 0;
    Stop stop_ = Stop::none;

    // How the container separates its items.
    std::string_view colon_ = ": ";
    Space same_line_{{}, " "};
    Space next_line_{.new_line = Space::NewLine::inner};
};

}  // namespace rondo::detail::editing
