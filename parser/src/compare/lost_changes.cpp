#include "compare/line_merge.h"

#include "compare/align.h"
#include "compare/shape.h"

namespace rondo::detail::merging {
namespace {

// It follows only keys that are certain. In a list without them, Git's reading of which item is
// which is as good as ours.
class LossSearch {
public:
    explicit LossSearch(const Policy& policy) : policy_(policy) {}

    ValueIds run(Context root, const Values& roots, const Value& merged) && {
        for (pending_.push_back({root, roots, merged}); !pending_.empty();) {
            const Entries entry = pending_.back();
            pending_.pop_back();
            if (!is_lost(entry)) continue;
            for (const Side side : both_sides) {
                if (entry.values[side]) lost_[side].insert(entry.values[side].id());
            }
        }
        return std::move(lost_);
    }

private:
    struct Entries {
        Context context;
        Values values;
        Value merged;
    };

    bool is_lost(const Entries& entry) {
        const auto& [context, values, merged] = entry;
        // A new entry may be a renamed one, which rightly gets the other side's edits.
        if (!values[base]) return !merged;
        if (const std::optional<Side> author = texts_.sole_author(texts_of(values))) {
            return !same(policy_, context, values[*author], merged);
        }
        if (values[ours] && values[theirs] && merged && look_inside(entry)) return false;
        for (const Side side : both_sides) {
            if (same(policy_, context, values[other(side)], values[base])) {
                return !same(policy_, context, values[side], merged);
            }
        }
        return false;
    }

    static BySide<std::string_view> texts_of(const Values& values) {
        return {values[base].text(), values[ours].text(), values[theirs].text()};
    }

    bool look_inside(const Entries& entry) {
        const Context context = entry.context;
        Values containers = entry.values;
        for (Value& container : containers) container = container.unwrapped();
        // With the result in the place of the base.
        const Values results{entry.merged.unwrapped(), containers[ours], containers[theirs]};
        const Shape shape = shape_of(policy_, context, containers);
        if (shape == Shape::whole || shape_of(policy_, context, results) != shape) return false;
        const Items items = items_of(containers);
        const Items result_items = items_of(results);
        const std::optional<Alignment> sides = align_by_keys(policy_, context, shape, items);
        const std::optional<Alignment> found = align_by_keys(policy_, context, shape, result_items);
        if (!sides || !found) return false;
        for (const Match& match : sides->matches) {
            const Side side = match.is_in(ours) ? ours : theirs;
            if (match.repeats != absent || !match.is_in(side)) continue;
            const Match& result = found->matches[found->match_at[side][match.index[side]]];
            pending_.push_back({policy_.enter(context, items[side][match.index[side]]),
                                values_of(items, match), values_of(result_items, result)[base]});
        }
        return true;
    }

    const Policy& policy_;
    TextComparer texts_;
    std::vector<Entries> pending_;
    ValueIds lost_;
};

}  // namespace

ValueIds find_lost_changes(const Policy& policy, Context root, const Values& roots,
                           const Value& merged) {
    return LossSearch(policy).run(root, roots, merged);
}

}  // namespace rondo::detail::merging
