// A piece that one side deleted, or a copy that it unpacked, against what the other side did.
#include "merge/clashes.h"

#include <utility>

#include "level_file/fields.h"

namespace rondo::detail::merging {
namespace {

bool pieces_differ(const Value& a, const Value& b, Hints hints) {
    return !same(LevelPolicy(hints), context_of(Role::piece), a, b);
}

// A resolved ID is a hash, and only one hash in four billion is as short as an ID that is typed.
bool may_be_resolved_id(PieceId id) { return id.value > UINT32_MAX; }

class ClashFinder {
public:
    ClashFinder(const PieceTable& table, bool is_mold) : table_(table), is_mold_(is_mold) {}

    Clashes run() && {
        BySide<SideChanges> changes;
        for (const Side side : both_sides) changes[side] = changes_of(table_, side);
        for (const Side side : both_sides) {
            for (const std::uint32_t piece : changes[side].edited_pieces) check_edit(piece, side);
        }
        for (const Side side : both_sides) {
            for (const Use& use : changes[side].uses) check_use(use, side);
        }
        // Keeping a piece is of no use without the pieces above it.
        while (!kept_.empty()) {
            const auto [piece, side] = kept_.back();
            kept_.pop_back();
            if (auto parent = table_.parent(piece, side))
                check_use({piece, *std::move(parent)}, side);
        }
        for (const Side side : both_sides) flag_unpacked_pieces(changes[side], side);
        add_removals(table_, changes, clashes_);
        add_cycles(table_, changes, clashes_);
        return std::move(clashes_);
    }

private:
    [[nodiscard]] bool is_copy(std::uint32_t piece, Side side) const {
        return static_cast<bool>(optional_field(table_.version(piece, side)[field::mold]));
    }

    [[nodiscard]] bool is_unpacked(std::uint32_t piece, Side side) const {
        return is_copy(piece, base) && table_.has(piece, side) && !is_copy(piece, side);
    }

    // Returns whether this is the piece's first reason.
    bool flag(std::uint32_t piece, std::string_view code, const std::string& what) {
        std::optional<Reason>& whole = clashes_[piece].whole;
        if (whole) return false;
        whole = Reason{code, table_.describe(piece) + " was " + what};
        return true;
    }

    void check_edit(std::uint32_t piece, Side side) {
        const Value own = table_.version(piece, side);
        const Value rival = table_.version(piece, other(side));
        if (!table_.has(piece, base)) {
            if (side == ours && rival && pieces_differ(own, rival, Hints::count)) {
                flag(piece, added_twice, "added on both sides, differently");
            }
        } else if (!rival) {
            flag(piece, deleted_and_edited,
                 "deleted" + in_side(other(side)) + " and edited" + in_side(side));
            kept_.emplace_back(piece, side);
        } else if (is_unpacked(piece, other(side)) && pieces_differ(own, rival, Hints::ignored)) {
            // An unpacked copy holds its mold's values, so its entries cannot be matched with the
            // base's: leaving one out means the type's default there, and the mold's value here.
            flag(piece, deleted_and_edited,
                 is_unpacked(piece, side)
                     ? "unpacked on both sides, differently"
                     : "unpacked" + in_side(other(side)) + " and edited" + in_side(side));
        }
    }

    void check_use(const Use& use, Side side) {
        const PieceId first = use.target.front();
        if (const std::uint32_t piece = table_.find(first); piece != absent) {
            keep(piece, use.target.size() > 1, use.user, side, " needs");
        } else if (!is_mold_ && may_be_resolved_id(first)) {
            check_resolved_id(first, use.user, side);
        }
    }

    // Only the molds could say for certain which copy a resolved ID is in. Unless an override shows
    // it, it may be in any copy that the other side took away.
    void check_resolved_id(PieceId id, std::uint32_t user, Side side) {
        if (!copy_of_inherited_) index_overrides();
        if (const auto found = copy_of_inherited_->find(id.value);
            found != copy_of_inherited_->end()) {
            return keep(found->second, true, user, side, " needs");
        }
        if (std::exchange(has_kept_every_copy_[side], true)) return;
        for (const std::uint32_t piece : table_.in_file_order(side)) {
            if (is_copy(piece, side)) keep(piece, true, user, side, " may need");
        }
    }

    void index_overrides() {
        auto& copies = copy_of_inherited_.emplace();
        for (const Side side : all_sides) {
            for (const std::uint32_t copy : table_.in_file_order(side)) {
                const Value overrides = table_.version(copy, side)[field::overrides].unwrapped();
                for (const Entry entry : overrides.entries()) {
                    const Address address = address_of_override(table_.id(copy), entry.key);
                    copies.emplace(resolved_id(address).value, copy);
                }
            }
        }
    }

    // `user` needs `piece`, or a piece inside that copy, in the version of `side`.
    void keep(std::uint32_t piece, bool is_inside, std::uint32_t user, Side side,
              const char* verb) {
        const bool is_gone =
            table_.has(piece, base) && !table_.has(piece, other(side)) && table_.has(piece, side);
        if (!is_gone && !(is_inside && is_unpacked(piece, other(side)) && is_copy(piece, side))) {
            return;
        }
        const std::string what = (is_gone ? "deleted" : "unpacked") + in_side(other(side)) +
                                 ", but " + table_.describe(user) + verb +
                                 (is_inside ? " a piece inside it" : " it") + in_side(side);
        if (flag(piece, deleted_and_used, what) && is_gone) kept_.emplace_back(piece, side);
    }

    // The pieces that came out of a copy have the IDs of those inside it, so they must go if the
    // other side's copy is chosen. And where both sides unpacked it, a piece that only one side has
    // may be one that the other removed.
    void flag_unpacked_pieces(const SideChanges& changes, Side side) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pending;  // a piece, and its copy
        for (const std::uint32_t piece : changes.edited_pieces) {
            if (!is_unpacked(piece, side)) continue;
            const auto clash = clashes_.find(piece);
            if ((clash != clashes_.end() && clash->second.whole) ||
                is_unpacked(piece, other(side))) {
                pending.emplace_back(piece, piece);
            }
        }
        if (pending.empty()) return;
        HashMap<std::uint32_t, std::vector<std::uint32_t>> new_children;
        for (const std::uint32_t piece : changes.edited_pieces) {
            if (!table_.has(piece, base)) new_children[table_.holder(piece, side)].push_back(piece);
        }
        while (!pending.empty()) {
            const auto [piece, copy] = pending.back();
            pending.pop_back();
            if (!table_.has(piece, other(side))) {
                flag(piece, deleted_and_edited,
                     "added below the unpacked " + table_.describe(copy) + " only" + in_side(side));
            }
            for (const std::uint32_t child : new_children[piece]) pending.emplace_back(child, copy);
        }
    }

    const PieceTable& table_;
    bool is_mold_;
    Clashes clashes_;
    // Deleted pieces that are in conflict, each with the side that still has it.
    std::vector<std::pair<std::uint32_t, Side>> kept_;
    // By the resolved ID of each inherited piece that has an override.
    std::optional<HashMap<std::uint64_t, std::uint32_t>> copy_of_inherited_;
    BySide<bool> has_kept_every_copy_{};
};

}  // namespace

Clashes find_clashes(const PieceTable& table, bool is_mold) {
    return ClashFinder(table, is_mold).run();
}

}  // namespace rondo::detail::merging
