// Why reading stopped. It is kept this bare so that the reader stays small; diagnose/ does the
// rest.
#pragma once

#include <cstdint>

namespace rondo::detail {

enum class Problem : std::uint8_t {
    none,
    out_of_memory,
    // Something else stands where this was due. diagnose/ works out the likely typo.
    expected_value,
    expected_field,
    expected_colon,
    expected_separator,
    expected_end,
    // These have a message of their own.
    too_deep,
    invalid_utf8,
    unclosed_string,
    unclosed_comment,
    invalid_escape,
    invalid_character,
    invalid_number,
    integer_out_of_range,
    invalid_range,
    invalid_identifier,
    invalid_some,
    invalid_header,
    unknown_extension,
};

struct Fault {
    Problem problem = Problem::none;
    const char* begin = nullptr;
    const char* end = nullptr;
    const char* message = nullptr;  // `%` stands for the text from `begin` to `end`
    const char* token = nullptr;    // the start of the string, header or field that holds it
};

// The messages of Problem::invalid_some, which the tolerant parse gives too.
inline constexpr const char* some_needs_bracket = "expected `(`: `Some` is written `Some(value)`";
inline constexpr const char* some_needs_value = "`Some` needs a value; no value is `None`";
inline constexpr const char* some_holds_no_fields =
    "`Some` holds one value, so a struct in it needs its own parentheses, or "
    "`#![enable(unwrap_variant_newtypes)]`";
inline constexpr const char* some_holds_one_value =
    "expected `)`: `Some` holds one value, so a tuple in it needs its own parentheses";
// The message of Problem::invalid_range.
inline constexpr const char* range_needs_end = "expected the number that ends the range `..=`";

}  // namespace rondo::detail
