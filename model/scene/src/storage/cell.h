// Cells that stand for a value in a document, and those that hold one without any text.
#pragma once

#include <array>
#include <cstdint>

#include "level_file/origin.h"
#include "rondo/detail/bit_cast.h"
#include "rondo/detail/piece_record.h"
#include "rondo/writer.h"

namespace rondo::detail::inline scenes {

inline Value value_of(const Cell& cell) noexcept {
    return cell.value == no_index ? Value() : cell.second.origin->document.value(cell.value);
}

// How many values subtree() has.
inline std::uint32_t count_values(const Value& value) noexcept {
    return static_cast<std::uint32_t>(value.subtree().end().node() -
                                      value.subtree().begin().node());
}

// The value that comes `distance` after this one in its subtree(), which must be that large.
inline Value value_after(const Value& value, std::uint32_t distance) noexcept {
    return *value.subtree().begin().skipping(distance);
}

// Whether the cell holds a boolean, a number or a tuple of numbers that has no text.
inline bool is_packed(const Cell& cell) noexcept {
    return cell.value == no_index && cell.form != Cell::Form::missing &&
           cell.form < Cell::Form::other;
}

// Where `part`, which is the cell's value or lies inside it, was written.
inline Author author_of(const Cell& cell, const Value& part) noexcept {
    return part ? cell.second.origin->author_of(part.id(), cell.scope)
                : Author{.scope = cell.scope};
}

// Whether the double also gives the float that the text rounds to.
inline bool read_for_both_widths(const Value& value, double& out) noexcept {
    float narrow = 0;
    return value.read(out) && value.read(narrow) &&
           bit_cast<std::uint32_t>(static_cast<float>(out)) == bit_cast<std::uint32_t>(narrow);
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

inline constexpr std::uint8_t most_shapes_of_a_property = 127;

inline void mark_shape(Cell& cell, const Value& value, std::uint8_t shape_number) noexcept {
    cell.count = shape_number & most_shapes_of_a_property;
    cell.first.node = value.subtree().begin().node();
}

// The cell for a value inside that of `whole`. Missing if `part` is.
inline Cell cell_inside(const Cell& whole, const Value& part) noexcept {
    return part ? make_cell(*whole.second.origin, part, whole.scope) : Cell();
}

// The numbers of a packed cell that holds one, or a tuple of them.
inline std::array<double, 4> numbers_of(const Cell& cell) noexcept {
    if (cell.form == Cell::Form::number) return {cell.first.number};
    if (cell.form == Cell::Form::doubles) return {cell.first.number, cell.second.number};
    return {cell.first.floats[0], cell.first.floats[1], cell.second.floats[0],
            cell.second.floats[1]};
}

Kind kind_of(const Cell& cell) noexcept;
void write_packed(Writer& out, const Cell& cell);

}  // namespace rondo::detail::inline scenes
