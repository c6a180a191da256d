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
            const Values& blamed = entry.one_sided ? *entry.one_sided : entry.values;
            for (const Side side : both_sides) {
                if (blamed[side]) lost_[side].insert(blamed[side].id());
            }
        }
        return std::move(lost_);
    }

private:
    struct Entries {
        Context context;
        Values values;
        Value merged;
        // The outermost entry around them that only one side changed, which a merge takes whole.
        std::optional<Values> one_sided{};
    };

    // A change may rightly go along with its lines, into an entry that the other side renamed or
    // past a bracket that it moved. So it is lost only if its entry is still there, and unchanged.
    bool is_lost(const Entries& entry) {
        const Values& values = entry.values;
        const Value& merged = entry.merged;
        const bool is_strict = policy_.trusts_keys();
        if (!values[base]) return is_strict && !merged;
        const std::optional<Side> author =
            texts_.sole_author({values[base].text(), values[ours].text(), values[theirs].text()});
        if (author && is_strict) return !same(policy_, entry.context, values[*author], merged);
        if (author &&
            results_.are_equal({merged.text(), values[ours].text(), values[theirs].text()}, base,
                               *author)) {
            return false;
        }
        const bool is_untouched =
            ancestors_.are_equal({values[base].text(), merged.text()}, base, ours);
        if (values[ours] && values[theirs] && merged && !is_untouched &&
            look_inside(entry, author && !entry.one_sided ? values : entry.one_sided)) {
            return false;
        }
        const auto is_as_before = [&](const Value& value) {
            return same(policy_, entry.context, value, values[base]);
        };
        if (is_as_before(values[ours]) == is_as_before(values[theirs])) return false;
        return values[ours] && values[theirs] ? is_as_before(merged) : static_cast<bool>(merged);
    }

    bool look_inside(const Entries& entry, const std::optional<Values>& one_sided) {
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
                                values_of(items, match), values_of(result_items, result)[base],
                                one_sided});
        }
        return true;
    }

    const Policy& policy_;
    TextComparer texts_;
    TextComparer results_;
    TextComparer ancestors_;
    std::vector<Entries> pending_;
    ValueIds lost_;
};

}  // namespace

ValueIds find_lost_changes(const Policy& policy, Context root, const Values& roots,
                           const Value& merged) {
    return LossSearch(policy).run(root, roots, merged);
}

}  // namespace rondo::detail::merging
