// Many values can be written in several forms that all read the same here, though not always in
// Rust: bytes as `b"a"` or `[97]`, a struct with or without its name, 255 as `0xFF`. Writing back
// keeps the form that the file has.
#pragma once

#include <string_view>

#include "rondo/detail/array.h"
#include "rondo/detail/bind_table.h"
#include "rondo/document.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo::detail::binding {

// The first value that a file has of each type in each field, for new values to imitate.
class Forms {
public:
    explicit Forms(const Allocator& allocator) noexcept : examples_(allocator) {}

    // `field` names the nearest field around the value. False if memory ran out.
    [[nodiscard]] bool add(const BoundType& type, std::string_view field, const Value& value);
    // A missing value if the file has no example.
    [[nodiscard]] Value in_field(const BoundType& type, std::string_view field) const;
    // The same, or failing that an example from another field.
    [[nodiscard]] Value nearest(const BoundType& type, std::string_view field) const;

private:
    struct Example {
        const BoundType* type;
        std::string_view field;
        Value value;
    };

    Array<Example> examples_;
};

// Whether a number, string or byte string is spelt otherwise than a Writer would spell it.
bool has_own_spelling(const Value& example);

// The value that a Writer spelt as `plain`, spelt like `example`: with its base, padding, grouping
// and suffix, as a byte or as a raw string. It stays plain where that spelling cannot hold it.
Result<Document> spelt_like(std::string_view plain, const Value& example);

// Whether the Rust crate reads this text as a bound of a range literal.
inline bool is_plain_bound(std::string_view text) {
    return text.find_first_not_of("0123456789-.e") == text.npos;
}

}  // namespace rondo::detail::binding
