#include "compare/opening.h"

#include <algorithm>
#include <string>

namespace rondo::detail::merging {
namespace {

bool are_one_variant(const Policy& policy, Context context, const Values& values) {
    const std::string_view name = values[values[ours] ? ours : theirs].name();
    return std::all_of(values.begin(), values.end(), [&](const Value& value) {
        return !value || (value.kind() == Kind::tuple && wraps_one_value(value) &&
                          value.name() == name && policy.form(context, value) == Form::plain);
    });
}

}  // namespace

std::optional<Opening> find_opening(const Policy& policy, Context context, const Values& values,
                                    bool is_root) {
    Opening opening{.containers = values};
    Values& inner = opening.containers;
    BySide<std::string> wrappers;
    while (true) {
        const bool is_variant = are_one_variant(policy, context, inner);
        bool has_stepped = false;
        for (const Side side : all_sides) {
            if (!inner[side] || (!is_variant && inner[side].kind() != Kind::some)) continue;
            inner[side] = *inner[side].begin();
            wrappers[side] += is_variant ? 'V' : 'S';
            has_stepped = true;
        }
        if (!has_stepped) break;
        opening.variants += is_variant ? 1 : 0;
    }
    if (inner[ours] && inner[theirs] && wrappers[ours] != wrappers[theirs]) {
        if (wrappers[ours] != wrappers[base] && wrappers[theirs] != wrappers[base]) return {};
        opening.wrapper_author = wrappers[ours] == wrappers[base] ? theirs : ours;
    }

    const Form form = form_of(policy, context, {Value(), inner[ours], inner[theirs]});
    opening.is_optional = form == Form::optional;
    if (opening.is_optional && inner[base].kind() == Kind::none) inner[base] = {};
    if (!opening.is_optional && !(inner[ours] && inner[theirs])) return {};
    if (!inner[base] && form == Form::plain && !is_root) return {};
    opening.shape = shape_of(policy, context, inner);
    if (opening.shape == Shape::whole) return {};
    return opening;
}

}  // namespace rondo::detail::merging
