// Walks two versions of a value side by side.
#include <deque>

#include "compare/align.h"

namespace rondo::detail::merging {
namespace {

using Type = ValueDifference::Type;

class DifferenceWalk {
public:
    DifferenceWalk(const Policy& policy, const std::function<bool(const Finding&)>& report)
        : policy_(policy), report_(report) {}

    void run(Context context, const Value& before, const Value& after) {
        compare(context, {before, after, Value()});
        while (goes_on_ && !open_.empty()) {
            Containers& containers = open_.back();
            for (std::vector<PathStep>& path : paths_) path.resize(open_.size() - 1);
            if (containers.next == containers.items[base].size() + containers.items[ours].size()) {
                open_.pop_back();
            } else {
                take_next(containers);
            }
        }
    }

private:
    struct Containers {
        Context context;
        Items items;
        Alignment alignment{};
        std::vector<bool> moved{};  // for the items of a list's new version
        std::uint32_t next = 0;     // counts the old version's items, and then the new one's
    };

    void report(Type type, const Values& values) {
        goes_on_ =
            goes_on_ && report_({type, paths_[base], paths_[ours], values[base], values[ours]});
    }

    void take_next(Containers& containers) {
        const Items& items = containers.items;
        const Side side = containers.next < items[base].size() ? base : ours;
        const std::uint32_t index = containers.next++ - (side == ours ? items[base].size() : 0);
        const Match& match =
            containers.alignment.matches[containers.alignment.match_at[side][index]];
        if (match.repeats != absent || (side == base && match.is_in(ours))) return;
        for (const Side each : {base, ours}) {
            const Side source = match.is_in(each) ? each : side;
            paths_[each].push_back(items[source].step_to(match.index[source]));
        }
        const Values values = values_of(items, match);
        if (side == ours && !containers.moved.empty() && containers.moved[index]) {
            report(Type::moved, values);
        }
        compare(policy_.enter(containers.context, items[side][index]), values);
    }

    void compare(Context context, const Values& values) {
        if (texts_.are_equal({values[base].text(), values[ours].text()}, base, ours)) return;
        Values inner = values;
        while (inner[base].kind() == Kind::some && inner[ours].kind() == Kind::some) {
            inner = {inner[base].unwrapped(), inner[ours].unwrapped()};
        }
        const Values unwrapped{inner[base].unwrapped(), inner[ours].unwrapped()};
        const bool is_built_in = form_of(policy_, context, unwrapped) >= Form::built_in;
        if (is_built_in) {
            inner = unwrapped;
        } else if (!values[base] || !values[ours]) {
            return report(values[base] ? Type::removed : Type::added, values);
        }
        const Shape shape = shape_of(policy_, context, inner);
        if (shape == Shape::whole) {
            if (!policy_.are_same(context, inner[base], inner[ours])) report(Type::changed, values);
            return;
        }
        if (!is_built_in && inner[base].name() != inner[ours].name()) report(Type::renamed, values);
        open_.push_back({context, items_of(inner)});
        Containers& containers = open_.back();
        containers.alignment = align_items(policy_, context, shape, containers.items, prints_);
        if (shape != Shape::list) return;
        std::vector<std::uint32_t> old_positions;
        for (const std::uint32_t match : containers.alignment.match_at[ours]) {
            old_positions.push_back(containers.alignment.matches[match].index[base]);
        }
        containers.moved = find_moved(old_positions);
    }

    const Policy& policy_;
    const std::function<bool(const Finding&)>& report_;
    bool goes_on_ = true;
    TextComparer texts_;
    BySide<Fingerprints> prints_;
    std::deque<Containers> open_;  // outermost first
    std::array<std::vector<PathStep>, 2> paths_;
};

}  // namespace

void find_differences(const Policy& policy, Context context, const Value& before,
                      const Value& after, const std::function<bool(const Finding&)>& report) {
    if (before.text() != after.text()) DifferenceWalk(policy, report).run(context, before, after);
}

bool same(const Policy& policy, Context context, const Value& a, const Value& b) {
    if (!a || !b) return !a && !b;
    bool is_same = true;
    find_differences(policy, context, a, b, [&](const Finding&) { return is_same = false; });
    return is_same;
}

std::vector<std::string_view> changed_headers(const Document& a, const Document& b) {
    std::vector<std::string_view> paths;
    if (a.extensions() != b.extensions()) paths.emplace_back("#![enable]");
    if (a.type_header() != b.type_header()) paths.emplace_back("#![type]");
    if (a.schema_header() != b.schema_header()) paths.emplace_back("#![schema]");
    return paths;
}

}  // namespace rondo::detail::merging
