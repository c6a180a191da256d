#include <vector>

#include "level_file/fields.h"
#include "merge/clashes.h"

namespace rondo::detail::merging {
namespace {

// Undoing a move can close another cycle. After this many rounds, every move is a conflict.
constexpr int most_cycle_rounds = 16;
constexpr std::size_t most_named_in_cycle = 4;

class CycleFinder {
public:
    CycleFinder(const PieceTable& table, const BySide<SideChanges>& changes, Clashes& clashes)
        : table_(table), clashes_(clashes) {
        // Reading a piece is slow, so those that a side left alone are read once, in the base.
        holders_[base].resize(table.size(), absent);
        for (const std::uint32_t piece : table.in_file_order(base)) {
            holders_[base][piece] = table.holder(piece, base);
        }
        for (const Side side : both_sides) {
            holders_[side].resize(table.size(), absent);
            for (const std::uint32_t piece : table.in_file_order(side)) {
                holders_[side][piece] = holders_[base][piece];
            }
            for (const std::uint32_t piece : changes[side].edited_pieces) {
                holders_[side][piece] = table.holder(piece, side);
            }
        }
    }

    void run() {
        for (int round = 0; round < most_cycle_rounds; ++round) {
            // Both are searched before either is acted on, so that the order of sides is no matter.
            std::vector<Cycle> cycles;
            for (const Side winner : both_sides) find_cycles(winner, cycles);
            bool has_flagged = false;
            for (const Cycle& cycle : cycles) has_flagged |= flag_moves(cycle);
            if (!has_flagged) return;
        }
        for (std::uint32_t piece = 0; piece < table_.size(); ++piece) {
            if (is_moved(piece)) flag(clashes_[piece].parent, {piece});
        }
    }

private:
    using Cycle = std::vector<std::uint32_t>;

    [[nodiscard]] bool is_on_both_sides(std::uint32_t piece) const {
        return table_.has(piece, ours) && table_.has(piece, theirs);
    }

    [[nodiscard]] bool is_moved(std::uint32_t piece) const {
        return holders_[ours][piece] != holders_[theirs][piece] && is_on_both_sides(piece);
    }

    // In the merged level, if `winner` wins every conflict.
    [[nodiscard]] std::uint32_t merged_holder(std::uint32_t piece, Side winner) const {
        const std::uint32_t own = holders_[winner][piece];
        const std::uint32_t rival = holders_[other(winner)][piece];
        if (own == rival) return own;
        const auto clash = clashes_.find(piece);
        if (clash != clashes_.end() && (clash->second.whole || clash->second.parent)) return own;
        if (!is_on_both_sides(piece)) {
            return table_.has(piece, base) ? absent : table_.has(piece, winner) ? own : rival;
        }
        return is_same_address(table_.version(piece, base)[field::parent],
                               table_.version(piece, winner)[field::parent])
                   ? rival
                   : own;
    }

    // A cycle that one side already had is not the merge's doing.
    void find_cycles(Side winner, std::vector<Cycle>& cycles) const {
        std::vector<std::uint32_t> reached_from(table_.size(), absent);
        for (std::uint32_t start = 0; start < table_.size(); ++start) {
            std::uint32_t piece = start;
            for (; piece != absent && reached_from[piece] == absent;
                 piece = merged_holder(piece, winner)) {
                reached_from[piece] = start;
            }
            if (piece == absent || reached_from[piece] != start) continue;
            Cycle cycle;
            BySide<bool> had_it{false, true, true};
            do {
                cycle.push_back(piece);
                const std::uint32_t holder = merged_holder(piece, winner);
                for (const Side side : both_sides) had_it[side] &= holders_[side][piece] == holder;
                piece = holder;
            } while (piece != cycle.front());
            if (!had_it[ours] && !had_it[theirs]) cycles.push_back(std::move(cycle));
        }
    }

    bool flag_moves(const Cycle& cycle) {
        bool has_flagged = false;
        bool has_moves = false;
        for (const std::uint32_t piece : cycle) {
            if (!is_moved(piece)) continue;
            has_moves = true;
            has_flagged |= flag(clashes_[piece].parent, cycle);
        }
        if (has_moves) return has_flagged;
        // Then new pieces of both sides name each other.
        for (const std::uint32_t piece : cycle) {
            if (!is_on_both_sides(piece)) has_flagged |= flag(clashes_[piece].whole, cycle);
        }
        return has_flagged;
    }

    bool flag(std::optional<Reason>& reason, const Cycle& cycle) const {
        if (reason) return false;
        std::string message = "together, the two sides' moves form a cycle of parents: ";
        for (std::size_t i = 0; i < cycle.size() && i < most_named_in_cycle; ++i) {
            message += table_.describe(cycle[i]) + " -> ";
        }
        if (cycle.size() > most_named_in_cycle || cycle.size() == 1) message += "... -> ";
        reason = Reason{"conflict-cycle", message + table_.describe(cycle.front())};
        return true;
    }

    const PieceTable& table_;
    Clashes& clashes_;
    BySide<std::vector<std::uint32_t>> holders_;
};

}  // namespace

void add_cycles(const PieceTable& table, const BySide<SideChanges>& changes, Clashes& clashes) {
    CycleFinder(table, changes, clashes).run();
}

}  // namespace rondo::detail::merging
