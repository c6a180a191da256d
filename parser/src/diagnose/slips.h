// Common slips, each with a message of its own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "read/cursor.h"
#include "read/fault.h"
#include "rondo/value.h"

namespace rondo::detail {

// The scene of a fault.
struct Failure {
    std::string_view text;
    Problem problem;
    Span span;
    std::uint32_t token;  // Fault::token, or the span's start
    Context context;
    Value previous;  // the last whole item of the open container, if any
    bool is_first;   // whether that is its only one

    [[nodiscard]] std::string_view before() const { return text.substr(0, span.begin); }
    [[nodiscard]] std::string_view rest() const { return text.substr(span.begin); }
    // Whether a token is out of place, as opposed to wrong in itself.
    [[nodiscard]] bool is_unexpected() const {
        return problem >= Problem::expected_value && problem <= Problem::expected_end;
    }
};

struct Cause {
    std::string_view code;  // empty if none was found
    std::string message;
};

Cause find_slip(const Failure& failure);

}  // namespace rondo::detail
