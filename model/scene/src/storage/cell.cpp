#include "storage/cell.h"

namespace rondo::detail::inline scenes {

Kind kind_of(const Cell& cell) noexcept {
    switch (cell.form) {
        case Cell::Form::boolean:
            return Kind::boolean;
        case Cell::Form::integer:
            return Kind::integer;
        case Cell::Form::number:
            return Kind::floating;
        case Cell::Form::floats:
        case Cell::Form::doubles:
            return Kind::tuple;
        default:
            return value_of(cell).kind();
    }
}

void write_packed(Writer& out, const Cell& cell) {
    const auto write_number = [&](double number) {
        out.value(cell.is_float ? Number(static_cast<float>(number)) : Number(number));
    };
    if (cell.form == Cell::Form::boolean) {
        out.value(cell.first.integer != 0);
    } else if (cell.form == Cell::Form::integer) {
        out.value(cell.first.integer);
    } else if (cell.form == Cell::Form::number) {
        write_number(cell.first.number);
    } else {
        const std::array<double, 4> numbers = numbers_of(cell);
        out.begin_tuple();
        for (std::size_t i = 0; i < cell.count; ++i) write_number(numbers[i]);
        out.end();
    }
}

}  // namespace rondo::detail::inline scenes
