// Adds, moves and removes a world's records as an edit's plan says.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/edit_plan.h"
#include "runtime/way_back.h"

namespace rondo::detail::inline scenes {

class TreeEditor {
public:
    // Takes the memory that run() needs, but for room in `past` and for the new records.
    TreeEditor(World& world, const PiecesEdit& edit, EditPlan& plan, ReplacedPieces& past);

    // The pieces that stay, and get another parent.
    [[nodiscard]] const std::vector<std::uint32_t>& reparented() const noexcept {
        return reparented_;
    }
    // The most steps that run() notes in `past`.
    [[nodiscard]] std::size_t step_count() const noexcept;
    // Gives the record that is added for this entry other values than the files'.
    void start_with(std::uint32_t entry, const Record& values) noexcept {
        deltas_[entry] = values.delta;
    }
    // It completes the plan's `pieces` with their records.
    void run() noexcept;

private:
    void find_reparented();
    void find_parents_of_top();
    void add_record(std::uint32_t entry) noexcept;
    void move_stranded() noexcept;
    void place_inherited() noexcept;
    void place_own() noexcept;
    [[nodiscard]] std::uint32_t next_in_scene(PieceId id, PieceId parent) const noexcept;
    void place(std::uint32_t entry, std::uint32_t parent, std::uint32_t next) noexcept;
    void move(std::uint32_t number, std::uint32_t parent, std::uint32_t next) noexcept;
    void remove_records() noexcept;

    World& world_;
    WorldContent& content_;
    const PiecesEdit& edit_;
    const Table& table_;
    EditPlan& plan_;
    ReplacedPieces& past_;
    std::vector<Delta> deltas_;              // by entry
    std::vector<std::uint32_t> last_child_;  // by entry
    std::vector<std::uint32_t> reparented_;
    // What the pieces at the top of the file name as their `parent`.
    std::vector<PieceId> parents_of_top_;
    // Those that pieces take along to their new IDs.
    std::map<std::uint64_t, Tie> ties_;
    std::map<std::uint64_t, std::string> names_;
};

}  // namespace rondo::detail::inline scenes
