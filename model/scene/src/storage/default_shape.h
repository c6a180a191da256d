// What a property's default says about its values, where the property has no schema.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rondo/detail/collector.h"
#include "rondo/detail/path_finder.h"

namespace rondo::detail::inline scenes {

// Whether a value of the kind `found` may stand where the default is of the kind `wanted`.
bool kind_serves(Kind wanted, Kind found) noexcept;

// Whether the items of a list or map that is not empty look alike. Only then does its first item
// say what other items should look like.
bool has_alike_items(const Value& container);

// A default with its fields sorted, so that comparing a value takes time only for that value.
class DefaultShape {
public:
    struct Part {
        Value example;
        // The parts inside it: a struct's fields by name, a tuple's items, what `Some` holds, or
        // one that stands for all the items of a list or a map.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    explicit DefaultShape(const Value& value);

    // Whether there is anything to compare below the top, which DeclaredProperty::takes() judges.
    [[nodiscard]] bool has_depth() const noexcept;
    [[nodiscard]] const Part& part(std::uint32_t index) const noexcept { return parts_[index]; }
    // Null if the struct has no such field.
    [[nodiscard]] const Part* field(const Part& of, std::string_view name) const noexcept;

private:
    void add_parts_of(const Value& example);

    std::vector<Part> parts_;
};

// Warns of what differs from the default inside the values of one document.
class ShapeWarner {
public:
    explicit ShapeWarner(Collector& report) noexcept : report_(report) {}

    void compare(const Value& value, const DefaultShape& shape);

private:
    void compare_part(const Value& value, const DefaultShape::Part& part);
    void compare_fields(const Value& value, const DefaultShape::Part& part);
    void compare_later(const Value& value, const DefaultShape::Part& part);

    Collector& report_;
    PathFinder paths_;
    const DefaultShape* shape_ = nullptr;
    std::vector<std::pair<Value, const DefaultShape::Part*>> waiting_;
};

}  // namespace rondo::detail::inline scenes
