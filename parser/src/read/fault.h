// Why reading stopped. It is kept this bare so that the reader stays small; diagnose/ does the
// rest.
#pragma once

#include <cstdint>

namespace rondo::detail {

enum class Problem : std::uint8_t {
    none,
    out_of_memory,
    // Something else stands where this was due. diagnose/ works out the likely slip.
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

}  // namespace rondo::detail
