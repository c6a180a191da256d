// Common typos, each with a message of its own.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "diagnose/failure.h"

namespace rondo::detail {

// The code and message of an error.
struct Cause {
    std::string_view code;  // empty if none was found
    std::string message;
};

// The common typo that explains the failure, if one does.
Cause find_typo(const Failure& failure);

// Whether a line starts at `offset`, with one of the markers that Git puts around a conflict.
bool is_conflict_marker_at(std::string_view text, std::uint32_t offset) noexcept;

}  // namespace rondo::detail
