#include "storage/default_shape.h"

#include <algorithm>

#include "rondo/detail/quoting.h"

namespace rondo::detail::inline scenes {

bool has_alike_items(const Value& container) {
    const Value first = *container.begin();
    const std::size_t size = first.size();
    return std::all_of(container.begin(), container.end(), [&](const Value& item) {
        const bool has_fixed_size = item.kind() == Kind::structure || item.kind() == Kind::tuple;
        return item.kind() == first.kind() && (!has_fixed_size || item.size() == size);
    });
}

bool kind_serves(Kind wanted, Kind found) noexcept {
    const auto has_fields = [](Kind kind) { return kind == Kind::structure || kind == Kind::unit; };
    return wanted == found || wanted == Kind::none || wanted == Kind::some ||
           (wanted == Kind::floating && found == Kind::integer) ||
           (has_fields(wanted) && has_fields(found));
}

DefaultShape::DefaultShape(const Value& value) : parts_{{value}} {
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds parts.
    for (std::size_t next = 0; next < parts_.size(); ++next) {
        const auto first = static_cast<std::uint32_t>(parts_.size());
        add_parts_of(Value(parts_[next].example));
        parts_[next].first = first;
        parts_[next].count = static_cast<std::uint32_t>(parts_.size()) - first;
    }
}

void DefaultShape::add_parts_of(const Value& example) {
    if (example.empty()) return;
    if (example.kind() == Kind::list || example.kind() == Kind::map) {
        if (has_alike_items(example)) parts_.push_back({*example.begin()});
        return;
    }
    const auto first = static_cast<std::ptrdiff_t>(parts_.size());
    for (const Value item : example) parts_.push_back({item});
    std::stable_sort(parts_.begin() + first, parts_.end(), [](const Part& a, const Part& b) {
        return a.example.field_name() < b.example.field_name();
    });
}

bool DefaultShape::has_depth() const noexcept {
    const Part& top = parts_[0];
    if (top.example.kind() != Kind::tuple) return top.count != 0;
    return parts_.size() > top.count + 1;
}

// Of duplicates, the last counts.
const DefaultShape::Part* DefaultShape::field(const Part& of,
                                              std::string_view name) const noexcept {
    const Part* const first = parts_.data() + of.first;
    const Part* const after = std::partition_point(first, first + of.count, [&](const Part& part) {
        return part.example.field_name() <= name;
    });
    return after != first && after[-1].example.field_name() == name ? after - 1 : nullptr;
}

void ShapeWarner::compare(const Value& value, const DefaultShape& shape) {
    shape_ = &shape;
    paths_.start_at(value, value.field_name());
    waiting_.assign(1, {value, &shape.part(0)});
    while (!waiting_.empty()) {
        const auto [next, part] = waiting_.back();
        waiting_.pop_back();
        const auto before = static_cast<std::ptrdiff_t>(waiting_.size());
        compare_part(next, *part);
        // In file order, paths are cheap to find.
        std::reverse(waiting_.begin() + before, waiting_.end());
    }
}

void ShapeWarner::compare_later(const Value& value, const DefaultShape::Part& part) {
    if (part.count != 0 || part.example.kind() != value.kind()) waiting_.emplace_back(value, &part);
}

void ShapeWarner::compare_part(const Value& value, const DefaultShape::Part& part) {
    const Value& example = part.example;
    const Kind kind = value.kind();
    // `Idle` and `Walk(3)` are two variants of one enum.
    if (!example.name().empty() && !value.name().empty() && value.name() != example.name()) return;
    if (example.kind() == Kind::some) {
        const DefaultShape::Part& inner = shape_->part(part.first);
        if (value.unwrapped().kind() == inner.example.kind())
            compare_later(value.unwrapped(), inner);
    } else if (!kind_serves(example.kind(), kind)) {
        report_.warn("wrong-kind", value.span(), [&] {
            return paths_.prefix_for(value) + "expected " + std::string(describe(example.kind())) +
                   " as in the default, found " + std::string(describe(kind));
        });
    } else if (example.kind() == Kind::structure) {
        compare_fields(value, part);
    } else if (example.kind() == Kind::tuple && value.size() != part.count) {
        report_.warn("wrong-length", value.span(), [&] {
            return paths_.prefix_for(value) + "the default has " + std::to_string(part.count) +
                   (part.count == 1 ? " item" : " items") + ", not " + std::to_string(value.size());
        });
    } else if (part.count != 0) {
        std::uint32_t index = part.first;
        for (const Value item : value) {
            compare_later(item, shape_->part(kind == Kind::tuple ? index++ : index));
        }
    }
}

void ShapeWarner::compare_fields(const Value& value, const DefaultShape::Part& part) {
    for (const Field written : value.fields()) {
        if (const DefaultShape::Part* known = shape_->field(part, written.name)) {
            compare_later(written.value, *known);
            continue;
        }
        report_.warn("unknown-field", written.value.field_span(), [&] {
            Suggestion suggestion(written.name);
            for (const Field field : part.example.fields()) suggestion.consider(field.name);
            return paths_.prefix_for(written.value) + "the default has no field " +
                   in_backticks(written.name, 40) + suggestion.hint();
        });
    }
}

}  // namespace rondo::detail::inline scenes
