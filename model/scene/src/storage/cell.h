// Cells that stand for a value in a document.
#pragma once

#include <bit>
#include <cstdint>

#include "level_file/origin.h"
#include "rondo/detail/piece_record.h"

namespace rondo::detail::inline scenes {

inline Value value_of(const Cell& cell) noexcept {
    return cell.value == no_index ? Value() : cell.second.origin->document.value(cell.value);
}

// Whether the double also gives the float that the text rounds to.
inline bool read_for_both_widths(const Value& value, double& out) noexcept {
    float narrow = 0;
    return value.read(out) && value.read(narrow) &&
           std::bit_cast<std::uint32_t>(static_cast<float>(out)) ==
               std::bit_cast<std::uint32_t>(narrow);
}

inline bool read_float_pair(const Value& tuple, float (&out)[2]) noexcept {
    std::size_t count = 0;
    for (const Value item : tuple) {
        if (count == 2 || !item.read(out[count++])) return false;
    }
    return count == 2;
}

inline Cell make_cell(const Origin& origin, const Value& value, std::uint16_t scope) noexcept {
    Cell cell{.form = Cell::Form::other, .scope = scope, .value = value.id()};
    cell.second.origin = &origin;
    double number = 0;
    float pair[2] = {};
    if (value.kind() == Kind::boolean) {
        cell.form = Cell::Form::boolean;
        cell.first.integer = value.get_or(false) ? 1 : 0;
    } else if (value.read(cell.first.integer)) {
        cell.form = Cell::Form::integer;
    } else if (value.kind() == Kind::floating && read_for_both_widths(value, number)) {
        cell.form = Cell::Form::number;
        cell.first.number = number;
    } else if (value.kind() == Kind::tuple && read_float_pair(value, pair)) {
        cell.form = Cell::Form::floats;
        cell.count = 2;
        cell.first.floats[0] = pair[0];
        cell.first.floats[1] = pair[1];
    }
    return cell;
}

}  // namespace rondo::detail::inline scenes
