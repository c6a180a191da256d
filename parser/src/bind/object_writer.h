// Writes an object as its table describes.
#pragma once

#include <cstdint>
#include <string_view>

#include "bind/forms.h"
#include "bind/rules.h"
#include "rondo/detail/array.h"

namespace rondo::detail::binding {

struct ListedItem {
    const void* key;  // null outside a map
    const void* item;
};

enum class Purpose : std::uint8_t {
    output,
    comparison,  // a null pointer and a nameless enum value get a text instead of an error
};

// Errors go to the Writer.
class ObjectWriter {
public:
    // `depth` levels of `max_depth` are already in use.
    ObjectWriter(Writer& out, Purpose purpose, std::uint32_t max_depth,
                 std::uint32_t depth = 0) noexcept
        : out_(out),
          extensions_(out.extensions()),
          purpose_(purpose),
          max_depth_(max_depth),
          depth_(depth) {}

    // Writes each value in the form that a file has for its like. `field` is the nearest one around
    // the object.
    void imitate(const Forms& forms, std::string_view field) noexcept {
        forms_ = &forms;
        field_ = field;
    }

    // With `variant`, the text is `variant(...)`, in parentheses that the object shares if it can.
    void write(const BoundType& type, const void* object, std::string_view variant = {});

    // The items of a list or map, in the order in which they are written.
    Array<ListedItem> list_items(const BoundType& type, const void* object,
                                 const Allocator& allocator);

private:
    bool write_like_example(const BoundType& type, const void* object);
    bool write_range(const BoundType& type, const void* object, const Value& example);
    void write_scalar(const BoundType& type, const void* object);
    void write_enum(const BoundType& type, const void* object);
    void write_bare_name(std::string_view name);
    void write_nested(const BoundType& type, const void* object, std::string_view variant);
    void write_members(const BoundType& type, const void* object, std::string_view variant);
    void write_container(const BoundType& type, const void* object);
    void write_optional(const BoundType& type, const void* object, std::string_view variant);
    void write_variant(const BoundType& type, const void* object);
    void write_empty_holder(std::string_view message);
    void sort_items(const BoundType& type, Array<ListedItem>& items);
    [[nodiscard]] std::string_view own_name(const BoundType& type) const noexcept {
        const bool is_named =
            extensions_.explicit_struct_names ||
            (forms_ != nullptr && forms_->nearest(type, field_).name() == type.name);
        return is_named ? type.name : std::string_view();
    }
    [[nodiscard]] bool example_has_some(const BoundType& type) const noexcept;

    Writer& out_;
    Extensions extensions_;
    Purpose purpose_;
    std::uint32_t max_depth_;
    std::uint32_t depth_;
    const Forms* forms_ = nullptr;
    std::string_view field_;
};

// Finishes `out`. Parsing its text is how to find where each item of it lies.
Result<Document> parse_written(Writer& out, const Allocator& allocator);

}  // namespace rondo::detail::binding
