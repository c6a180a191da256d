#include "merge/clashes.h"

#include "merge/compare.h"
#include "rondo/detail/field_reader.h"

namespace rondo::detail::merging {
namespace {

bool pieces_differ(const Value& a, const Value& b, Hints hints) {
    bool differ = false;
    for_each_change(Role::piece, a, b, hints,
                    [&](const EntryPath&, const Value&, const Value&) { differ = true; });
    return differ;
}

class ClashFinder {
public:
    explicit ClashFinder(const PieceTable& table) : table_(table) {}

    Clashes run() && {
        for (const Side side : both_sides) {
            for (const std::uint32_t piece : table_.in_file_order(side)) study(piece, side);
        }
        for (const Side side : both_sides) {
            for (const Use& use : uses_[side]) verify(use, side);
        }
        // Keeping a piece is of no use without the pieces above it.
        while (!kept_.empty()) {
            const auto [piece, side] = kept_.back();
            kept_.pop_back();
            const std::uint32_t holder = table_.holder(piece, side);
            if (holder != absent) keep_for(holder, piece, side);
        }
        add_cycles(table_, clashes_);
        return std::move(clashes_);
    }

private:
    // A `parent` or a `Ref` that a side wrote.
    struct Use {
        std::uint32_t user;
        Address target;
    };

    struct HiddenPiece {
        std::uint32_t copy;
        std::string key;
    };

    [[nodiscard]] bool is_deleted(std::uint32_t piece, Side side) const {
        return table_.has(piece, base) && !table_.has(piece, side);
    }

    [[nodiscard]] bool is_copy(std::uint32_t piece, Side side) const {
        return static_cast<bool>(optional_field(table_.version(piece, side)["mold"]));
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

    static std::string on(Side side) { return " in " + std::string(side_name(side)); }

    void keep_for(std::uint32_t piece, std::uint32_t user, Side side) {
        if (!is_deleted(piece, other(side)) || !table_.has(piece, side)) return;
        if (flag(piece, "conflict-deleted-and-used",
                 "deleted" + on(other(side)) + ", but " + table_.describe(user) + " needs it" +
                     on(side))) {
            kept_.emplace_back(piece, side);
        }
    }

    void study(std::uint32_t piece, Side side) {
        const Value before = table_.version(piece, base);
        const Value after = table_.version(piece, side);
        if (before.text() == after.text()) return;
        bool is_edited = false;
        bool has_new_overrides = false;
        for_each_change(Role::piece, before, after, Hints::ignored,
                        [&](const EntryPath& path, const Value&, const Value& value) {
                            is_edited = true;
                            has_new_overrides |= value && path.fields[0] == "overrides";
                            note_change(piece, side, path, value);
                        });
        const Value rival = table_.version(piece, other(side));
        if (!before) {
            if (side == ours && rival && pieces_differ(after, rival, Hints::count)) {
                flag(piece, "conflict-added-twice", "added on both sides, differently");
            }
        } else if (!rival && is_edited) {
            flag(piece, "conflict-deleted-and-edited",
                 "deleted" + on(other(side)) + " and edited" + on(side));
            kept_.emplace_back(piece, side);
        } else if (has_new_overrides && is_copy(piece, side) && is_unpacked(piece, other(side))) {
            flag(piece, "conflict-deleted-and-edited",
                 "unpacked" + on(other(side)) + " and its overrides were edited" + on(side));
        }
    }

    void note_change(std::uint32_t piece, Side side, const EntryPath& path, const Value& value) {
        if (path.is("parent")) {
            if (auto target = parse_address(value.unwrapped().get_or(""))) {
                uses_[side].push_back({piece, std::move(*target)});
            }
        }
        for (const Value inner : value.subtree()) {
            if (auto target = ref_target(inner)) uses_[side].push_back({piece, std::move(*target)});
        }
        if (path.size == 2 && path.fields[1] == "removed" && value.unwrapped().get_or(false)) {
            note_hidden(piece, side, path.override_key);
        }
    }

    void note_hidden(std::uint32_t copy, Side side, const Value& key) {
        const std::optional<Address> address = parse_address(key.get_or(""));
        if (!address) return;
        const HiddenPiece hidden{copy, key_of(Role::overrides, {key, {}})};
        hidden_[side].emplace(to_string(table_.id(copy)) + '/' + to_string(*address), hidden);
        // A variant's root adds no step to the addresses of the pieces that it inherits.
        if (!optional_field(table_.version(copy, side)["parent"]))
            hidden_[side].emplace(to_string(*address), hidden);
    }

    void verify(const Use& use, Side side) {
        const std::uint32_t first = table_.find(use.target.front());
        if (first != absent) {
            keep_for(first, use.user, side);
            if (use.target.size() > 1 && is_unpacked(first, other(side)) && is_copy(first, side)) {
                flag(first, "conflict-deleted-and-used",
                     "unpacked" + on(other(side)) + ", but " + table_.describe(use.user) +
                         " needs a piece inside it" + on(side));
            }
        }
        if (!hidden_[other(side)].empty()) verify_not_hidden(use, side);
    }

    void verify_not_hidden(const Use& use, Side side) {
        const bool starts_in_file = table_.find(use.target.front()) != absent;
        std::string address;
        for (std::size_t i = 0; i < use.target.size() && i < longest_followed_address; ++i) {
            address += (i == 0 ? "" : "/") + to_string(use.target[i]);
            const auto found = hidden_[other(side)].find(address);
            if (found == hidden_[other(side)].end() || hidden_[side].contains(address)) continue;
            const HiddenPiece& hidden = found->second;
            if (starts_in_file && table_.id(hidden.copy) != use.target.front()) continue;
            if (!table_.has(hidden.copy, side)) continue;
            clashes_[hidden.copy].overrides.emplace(
                hidden.key, Reason{"conflict-deleted-and-used",
                                   address + " was removed" + on(other(side)) + ", but " +
                                       table_.describe(use.user) + " needs it" + on(side)});
        }
    }

    // Each step is looked up with all those before it, so without a limit the cost is quadratic.
    static constexpr std::size_t longest_followed_address = 256;

    const PieceTable& table_;
    Clashes clashes_;
    BySide<std::vector<Use>> uses_;
    // The addresses that a side gave `removed: true`.
    BySide<absl::flat_hash_map<std::string, HiddenPiece>> hidden_;
    std::vector<std::pair<std::uint32_t, Side>> kept_;
};

}  // namespace

Clashes find_clashes(const PieceTable& table) { return ClashFinder(table).run(); }

}  // namespace rondo::detail::merging
