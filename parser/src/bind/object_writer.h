// Writes an object as its table describes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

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
          depth_(depth),
          skips_defaults_(purpose == Purpose::output) {}

    // Writes each value in the form that a file has for its like. `field` is the nearest one around
    // the object.
    void imitate(const Forms& forms, std::string_view field) noexcept {
        forms_ = &forms;
        field_ = field;
    }

    // Writes what follows as buffered, or not: see may_go_bare().
    void set_buffered(bool is_buffered) noexcept { is_buffered_ = is_buffered; }
    // Writes even the fields that have `skip_default`.
    void keep_defaults() noexcept { skips_defaults_ = false; }

    // With `variant`, the text is `variant(...)`, in parentheses that the object shares if it can.
    void write(const BoundType& type, const void* object, std::string_view variant = {});
    // The same for a text that will be read over `initial`. Null stands for a new object.
    void write_over(const BoundType& type, const void* object, const void* initial);
    // Writes an object as fields of the struct or map that is open.
    void write_among(const BoundType& type, const void* object, const void* initial, bool as_map);
    // The same for all the fields of that struct or map. Fails if two of them have one name.
    void write_all_fields(const BoundType& type, const void* object, const void* initial,
                          bool as_map);
    // Fails if reading would refuse this field of the struct `object` for its range.
    void check_range(const BoundType& type, std::uint32_t index, const void* object);

    // The items of a list or map, in the order in which they are written.
    Array<ListedItem> list_items(const BoundType& type, const void* object,
                                 const Allocator& allocator);

private:
    // A field is left out only if it is the same in both of these. Rondo reads a struct over the
    // initialiser that the struct around it gives it, and serde over a new one.
    struct Defaults {
        const void* initial;
        const void* fresh;  // null if nothing is left out
    };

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
    void write_owned(const void* object, std::string_view variant);
    void write_null_pointer();
    void write_valueless_variant();
    void write_empty_holder(std::string_view message);
    void sort_items(const BoundType& type, Array<ListedItem>& items);
    [[nodiscard]] std::string_view own_name(const BoundType& type) const noexcept {
        const bool is_named =
            extensions_.explicit_struct_names ||
            (forms_ != nullptr && forms_->nearest(type, field_).name() == type.name);
        return is_named && !is_buffered_ ? type.name : std::string_view();
    }
    [[nodiscard]] bool needs_some(const BoundType& type, const void* item, bool shared) const;

    // In write_with_rules.cpp.
    template <class Write>
    void with_defaults(const BoundType& type, const void* initial, const Write& write);
    bool is_same(const BoundType& type, const void* a, const void* b);
    bool is_left_out(const BoundType& type, std::uint32_t index, const void* object,
                     Defaults defaults);
    void write_members_with_rules(const BoundType& type, const void* object,
                                  std::string_view variant);
    void claim(std::string_view name, const MemberRules& rules = no_rules);
    void write_key(std::string_view name, bool as_map);
    std::uint32_t write_fields(const BoundType& type, const void* object, const void* initial,
                               bool as_map);
    void write_flattened(const BoundType& type, const void* object, const void* initial,
                         bool as_map);
    void write_variant_among(const BoundType& type, const void* object, bool as_map);
    void write_content(const Payload& payload);
    void write_untagged(const BoundType& type, const void* object);
    void write_tagged(const BoundType& type, const void* object, std::string_view variant);

    Writer& out_;
    Extensions extensions_;
    Purpose purpose_;
    std::uint32_t max_depth_;
    std::uint32_t depth_;
    bool skips_defaults_;
    bool is_buffered_ = false;
    bool omits_name_ = false;        // of the struct or tuple that is written next
    const void* initial_ = nullptr;  // of the same: see write_over()
    const Forms* forms_ = nullptr;
    std::vector<std::string_view>* claimed_ = nullptr;  // by the types that share the open struct
    std::string_view field_;
};

// Finishes `out`. Parsing its text is how to find where each item of it lies.
Result<Document> parse_written(Writer& out, const Allocator& allocator);

}  // namespace rondo::detail::binding
