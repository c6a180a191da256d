// The real `ron` crate, in this process.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "rondo/document.h"

namespace rondo::oracle {

// Both count from 1.
struct Position {
    std::size_t line = 0;
    std::size_t column = 0;

    friend auto operator<=>(const Position&, const Position&) = default;
};

struct Reading {
    bool accepted = false;
    // Refused for its nesting alone, which takes more than `levels_read` levels.
    bool too_deep = false;
    // The extensions and every value, bit for bit, in a form that is only good for comparing.
    std::string events{};
    std::string error{};
    Position error_start{};
    Position error_end{};
};

inline constexpr std::size_t levels_read = 999;

Reading read(std::string_view text);
std::optional<float> read_float(std::string_view literal);
bool is_xid_start(char32_t code_point);
bool is_xid_continue(char32_t code_point);

// The events that the crate must report for the text of `document`. They hold no names, and do not
// tell a tuple from a list or a struct from a map.
std::string events_of(const Document& document);

}  // namespace rondo::oracle
