// `removed: true` on one side, against what the other side did to that piece or below it. Merged,
// such a change would be in the file and not in the scene.
#include "merge/clashes.h"

namespace rondo::detail::merging {
namespace {

// By the ID that the removed piece has in the scene, which serves for each spelling of its address.
using RemovalsById = HashMap<std::uint64_t, Removal>;

RemovalsById index_removals(const PieceTable& table, const SideChanges& changes, Side side) {
    RemovalsById removals;
    for (const Removal& removal : changes.removals) {
        const Address address = address_of_override(table.id(removal.copy), removal.key);
        removals.emplace(resolved_id(address).value, removal);
        // A variant's root adds no step to the addresses of the pieces that it inherits.
        if (!table.parent(removal.copy, side)) {
            removals.emplace(resolved_id(std::span(address).subspan(1)).value, removal);
        }
    }
    return removals;
}

class RemovalChecker {
public:
    RemovalChecker(const PieceTable& table, const BySide<SideChanges>& changes, Side side,
                   Clashes& clashes)
        : table_(table),
          side_(side),
          own_removals_(index_removals(table, changes[side], side)),
          rival_removals_(index_removals(table, changes[other(side)], other(side))),
          is_visited_(table.size()),
          clashes_(clashes) {}

    // Follows `use` up through its address and then through the parents of the file's own pieces.
    void check(Use use, std::string_view code, std::string_view verb) {
        while (true) {
            const std::uint32_t first = table_.find(use.target.front());
            PieceId id{};
            for (const PieceId step : use.target) {
                id = id ? combine(id, step) : step;
                const auto found = rival_removals_.find(id.value);
                if (found == rival_removals_.end() || own_removals_.contains(id.value)) continue;
                if (first == absent || first == found->second.copy) {
                    flag(found->second, code, table_.describe(use.user) + std::string(verb));
                }
            }
            if (first == absent || is_visited_[first]) return;
            is_visited_[first] = true;
            std::optional<Address> parent = merged_parent(first);
            if (!parent) return;
            use.target = *std::move(parent);
        }
    }

private:
    // If `side_` wins every conflict.
    [[nodiscard]] std::optional<Address> merged_parent(std::uint32_t piece) const {
        const std::optional<Address> own = table_.parent(piece, side_);
        const bool is_moved = own != table_.parent(piece, base) || !table_.has(piece, other(side_));
        return is_moved ? own : table_.parent(piece, other(side_));
    }

    void flag(const Removal& removal, std::string_view code, const std::string& change) {
        if (!table_.has(removal.copy, side_)) return;
        const Address address = address_of_override(table_.id(removal.copy), removal.key);
        clashes_[removal.copy].overrides.emplace(
            address_key(removal.key),
            Reason{code, to_string(address) + " was removed" + in_side(other(side_)) + ", but " +
                             change + in_side(side_)});
    }

    const PieceTable& table_;
    Side side_;
    RemovalsById own_removals_;
    RemovalsById rival_removals_;
    std::vector<bool> is_visited_;
    Clashes& clashes_;
};

}  // namespace

void add_removals(const PieceTable& table, const BySide<SideChanges>& changes, Clashes& clashes) {
    for (const Side side : both_sides) {
        if (changes[other(side)].removals.empty()) continue;
        RemovalChecker checker(table, changes, side, clashes);
        for (const Use& use : changes[side].uses) {
            checker.check(use, deleted_and_used, " needs it");
        }
        for (const Use& use : changes[side].edited_overrides) {
            checker.check(use, deleted_and_edited, " has changed overrides on it or below it");
        }
        for (const std::uint32_t piece : changes[side].edited_pieces) {
            checker.check({piece, {table.id(piece)}}, deleted_and_edited, " below it was edited");
        }
    }
}

}  // namespace rondo::detail::merging
