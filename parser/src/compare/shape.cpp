#include "compare/shape.h"

#include <algorithm>
#include <cstring>

namespace rondo::detail::merging {
namespace {

std::size_t first_difference(std::string_view a, std::string_view b) {
    constexpr std::size_t block = 256;
    std::size_t at = 0;
    while (a.size() - at > block && std::memcmp(&a[at], &b[at], block) == 0) at += block;
    if (a.substr(at) == b.substr(at)) return a.size();
    while (a[at] == b[at]) ++at;
    return at;
}

// Half of each side's colour or rotation is nobody's.
bool is_one_quantity(const Value& tuple) {
    for (const Value item : tuple) {
        if (!is_number(item)) return false;
    }
    return tuple.name().empty() && tuple.text().find('\n') == std::string_view::npos;
}

Shape own_shape(const Value& value) {
    switch (value.kind()) {
        case Kind::unit:
        case Kind::structure:
            return Shape::fields;
        case Kind::tuple:
            if (value.empty()) return Shape::fields;
            return is_one_quantity(value) ? Shape::whole : Shape::tuple;
        case Kind::list:
            return Shape::list;
        case Kind::map:
            return Shape::map;
        default:
            return Shape::whole;
    }
}

}  // namespace

bool TextComparer::are_equal(const BySide<std::string_view>& texts, Side a, Side b) {
    const std::string_view x = texts[std::min(a, b)];
    const std::string_view y = texts[std::max(a, b)];
    if (x.size() != y.size()) return false;
    const auto x_address = reinterpret_cast<std::uintptr_t>(x.data());
    const auto y_address = reinterpret_cast<std::uintptr_t>(y.data());
    auto& [in_x, in_y] = last_difference_[std::size_t{a} + b - 1];
    if (in_x - x_address < x.size() && in_x - x_address == in_y - y_address) return false;
    const std::size_t at = first_difference(x, y);
    if (at == x.size()) return true;
    in_x = x_address + at;
    in_y = y_address + at;
    return false;
}

std::optional<Side> TextComparer::sole_author(const BySide<std::string_view>& texts) {
    if (are_equal(texts, theirs, base) || are_equal(texts, theirs, ours)) return ours;
    if (are_equal(texts, ours, base)) return theirs;
    return {};
}

Form form_of(const Policy& policy, Context context, const Values& values) {
    std::optional<Form> common;
    for (const Value& value : values) {
        if (!value) continue;
        const Form form = policy.form(context, value);
        if (form == Form::whole) return form;
        common = common.value_or(form) == form ? form : Form::plain;
    }
    return common.value_or(Form::plain);
}

Shape shape_of(const Policy& policy, Context context, const Values& values) {
    const Form form = form_of(policy, context, values);
    if (form == Form::whole) return Shape::whole;
    const Value* first = nullptr;
    Shape shape = Shape::whole;
    std::string_view name;
    for (const Value& value : values) {
        if (!value) continue;
        if (first == nullptr) shape = own_shape(*(first = &value));
        if (own_shape(value) != shape) return Shape::whole;
        if (shape == Shape::tuple && value.size() != first->size()) return Shape::whole;
        // A struct may be written without its name, but two names are two variants.
        if (form != Form::plain || value.name().empty()) continue;
        if (!name.empty() && name != value.name()) return Shape::whole;
        name = value.name();
    }
    return shape;
}

bool wraps_one_value(const Value& value) {
    if (value.kind() != Kind::tuple || value.empty()) return value.kind() == Kind::some;
    auto item = value.begin();
    return ++item == value.end();
}

ItemList::ItemList(const Value& container) : container_(container) {
    if (container.empty()) return;
    const Node* const first = ValueAccess::node(container);
    const bool is_map = container.kind() == Kind::map;
    for (const Node* item = first + 1; item != first->next();
         item = is_map ? item->next()->next() : item->next()) {
        nodes_.push_back(item);
    }
}

Values values_of(const Items& items, const Match& match) {
    Values values;
    for (const Side side : all_sides) {
        if (match.is_in(side)) values[side] = items[side][match.index[side]].value;
    }
    return values;
}

}  // namespace rondo::detail::merging
