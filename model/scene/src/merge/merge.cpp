#include "rondo/merge.h"

#include "level_file/fields.h"
#include "merge/headers.h"
#include "rondo/detail/heap_guard.h"

namespace rondo {
namespace detail::merging {
namespace {

// Tells the engine where the clashes are. A context's owner is the number of a piece.
class LevelMergePolicy : public LevelPolicy {
public:
    LevelMergePolicy(const PieceTable& table, const Clashes& clashes)
        : table_(table), clashes_(clashes) {}

    [[nodiscard]] Context enter(Context container, const Entry& item) const override {
        Context context = LevelPolicy::enter(container, item);
        if (role_of(context) == Role::piece) context.owner = table_.find(written_id(item.value));
        return context;
    }

    [[nodiscard]] const Policy* lenient() const override { return &without_hints_; }

    [[nodiscard]] const Reason* conflict_at(Context context, const Entry& item) const override {
        const Clash* clash = clash_of(context);
        if (clash == nullptr) return nullptr;
        const Role role = role_of(context);
        if (role == Role::piece && clash->whole) return &*clash->whole;
        if (role == Role::address && item.value.field_name() == field::parent && clash->parent) {
            return &*clash->parent;
        }
        if (role != Role::one_override) return nullptr;
        const auto found = clash->overrides.find(address_key(item.key));
        return found == clash->overrides.end() ? nullptr : &found->second;
    }

    [[nodiscard]] bool holds_conflict(Context context) const override {
        const Role role = role_of(context);
        if (role == Role::file || role == Role::pieces) return !clashes_.empty();
        const Clash* clash = clash_of(context);
        return clash != nullptr &&
               (role == Role::piece || (role == Role::overrides && !clash->overrides.empty()));
    }

    [[nodiscard]] std::string describe_owner(Context context) const override {
        return " of " + (context.owner == absent ? "the file" : table_.describe(context.owner));
    }

    [[nodiscard]] bool trusts_keys() const override { return true; }

    [[nodiscard]] bool accepts(const Document& merged) const override {
        return PieceTable().add(ours, merged).ok();
    }

private:
    [[nodiscard]] const Clash* clash_of(Context context) const {
        const auto found = clashes_.find(context.owner);
        return found == clashes_.end() ? nullptr : &found->second;
    }

    const PieceTable& table_;
    const Clashes& clashes_;
    LevelPolicy without_hints_{Hints::ignored};
};

Result<Merged> merge_level_documents(const BySide<const Document*>& documents,
                                     const MergeOptions& options) {
    PieceTable table;
    for (const Side side : {ours, theirs, base}) {
        if (side != base && !documents[side]->root()) return documents[side]->root().error();
        if (const Result<> added = table.add(side, *documents[side]); !added) return added.error();
    }
    const bool is_mold = documents[ours]->root()[field::id] && documents[theirs]->root()[field::id];
    const Clashes clashes = find_clashes(table, is_mold);
    if (const Result<> safe = require_same_meanings(documents, table, clashes); !safe) {
        return safe.error();
    }
    return merge_with(LevelMergePolicy(table, clashes), context_of(Role::file), documents, options);
}

}  // namespace
}  // namespace detail::merging

bool are_levels(std::initializer_list<const Document*> versions) noexcept {
    using namespace detail;
    bool all_have_ids = true;
    bool is_any_present = false;
    for (const Document* version : versions) {
        const Value root = version->root();
        if (!root) continue;
        const Value pieces = root.kind() == Kind::structure ? root[field::pieces] : Value();
        bool has_ids = pieces.kind() == Kind::list;
        // Then the other versions are levels too, and a broken one has to be refused.
        if (has_ids && written_id(pieces[0]) && root[field::version]) return true;
        for (const Value piece : pieces) has_ids = has_ids && written_id(piece);
        all_have_ids &= has_ids;
        is_any_present = true;
    }
    return all_have_ids && is_any_present;
}

Result<Merged> merge_levels(const Document& base, const Document& ours, const Document& theirs,
                            const MergeOptions& options) RONDO_TRY {
    const detail::HeapWatch heap;
    return heap.checked(detail::merging::merge_level_documents({&base, &ours, &theirs}, options));
}
RONDO_OR_OUT_OF_MEMORY

Result<Merged> merge(const Document& base, const Document& ours, const Document& theirs) {
    return merge_levels(base, ours, theirs, {});
}

}  // namespace rondo
