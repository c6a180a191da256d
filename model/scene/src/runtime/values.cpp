#include "runtime/values.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "level_file/refs.h"
#include "project/project_state.h"
#include "runtime/world.h"

namespace rondo {

PropertyValue::PropertyValue(const Piece& target)
    : form(Form::ron), text(target ? "Ref(\"" + to_string(target.id()) + "\")" : "None") {}

PropertyValue PropertyValue::from_ron(std::string_view ron) {
    PropertyValue value(ron);
    value.form = Form::ron;
    return value;
}

}  // namespace rondo

namespace rondo::detail::inline scenes {
namespace {

bool is_exactly_a_float(double number) noexcept {
    return std::abs(number) <= std::numeric_limits<float>::max() &&
           static_cast<double>(static_cast<float>(number)) == number;
}

}  // namespace

std::optional<Cell> pack_value(const PropertyValue& value) noexcept {
    using Form = PropertyValue::Form;
    Cell cell{.scope = Cell::run_time};
    const std::array<double, 4>& numbers = value.numbers;
    if (value.form == Form::boolean) {
        cell.form = Cell::Form::boolean;
        cell.first.integer = value.integer != 0 ? 1 : 0;
    } else if (value.form == Form::integer) {
        cell.form = Cell::Form::integer;
        cell.first.integer = value.integer;
    } else if (value.form == Form::number) {
        cell.form = Cell::Form::number;
        cell.first.number = numbers[0];
    } else if (value.form == Form::numbers && value.count == 2) {
        cell.form = Cell::Form::doubles;
        cell.count = 2;
        cell.first.number = numbers[0];
        cell.second.number = numbers[1];
    } else if (value.form == Form::numbers && (value.count == 3 || value.count == 4) &&
               std::all_of(numbers.begin(), numbers.end(), is_exactly_a_float)) {
        cell.form = Cell::Form::floats;
        cell.count = value.count;
        cell.first.floats[0] = static_cast<float>(numbers[0]);
        cell.first.floats[1] = static_cast<float>(numbers[1]);
        cell.second.floats[0] = static_cast<float>(numbers[2]);
        cell.second.floats[1] = static_cast<float>(numbers[3]);
    } else {
        return std::nullopt;
    }
    return cell;
}

PropertyValue unpack_value(const Cell& cell) {
    if (const Value written = value_of(cell)) {
        return written.kind() == Kind::string ? PropertyValue(written.get_or(""))
                                              : PropertyValue::from_ron(written.text());
    }
    if (cell.form == Cell::Form::boolean) return cell.first.integer != 0;
    if (cell.form == Cell::Form::integer) return cell.first.integer;
    if (cell.form == Cell::Form::number) return cell.first.number;
    if (cell.form == Cell::Form::doubles) return std::array{cell.first.number, cell.second.number};
    PropertyValue value = std::array{cell.first.floats[0], cell.first.floats[1],
                                     cell.second.floats[0], cell.second.floats[1]};
    value.count = cell.count;
    return value;
}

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

void write_value(Writer& out, const PropertyValue& value) {
    using Form = PropertyValue::Form;
    if (value.form == Form::boolean) {
        out.value(value.integer != 0);
    } else if (value.form == Form::integer) {
        out.value(value.integer);
    } else if (value.form == Form::number) {
        out.value(value.numbers[0]);
    } else if (value.form == Form::string) {
        out.value(value.text);
    } else if (value.form == Form::numbers && value.count >= 2 && value.count <= 4) {
        out.begin_tuple();
        for (const double number : std::span(value.numbers).first(value.count)) out.value(number);
        out.end();
    } else {
        out.fail({"wrong-kind", "a tuple of numbers has 2, 3 or 4 of them"});
    }
}

bool has_refs(const Value& value) {
    const auto values = value.subtree();
    return std::any_of(values.begin(), values.end(), is_ref);
}

Result<Document> resolved_document(const Property& property, bool only_live) {
    const Cell& cell = PieceAccess::cell(property);
    const Piece& piece = PieceAccess::piece(property);
    const World& world = *PieceAccess::world(piece);
    if (cell.value == no_index) {
        Writer out({.style = Style::one_line});
        write_value(out, unpack_value(cell));
        return parse(text_of(out));
    }
    const std::string text = rewrite_refs(value_of(cell), [&](std::string_view address) {
        const PieceId id = world.target_of(PieceAccess::record(piece), cell, address);
        // Left as it is written, a mold's dangling Ref could name a piece of the level.
        const bool stays = only_live && !world.find(id) && !world.find(fold_address(address).id);
        return id && !stays ? to_string(id) : std::string();
    });
    return parse(text, {.extensions = cell.second.origin->document.extensions()});
}

void write_resolved(Writer& out, const Property& property) {
    const Value written = property.value();
    if (!written) {
        write_value(out, unpack_value(PieceAccess::cell(property)));
    } else if (!has_refs(written)) {
        out.value(written, Layout::one_line);
    } else if (const Result<Document> resolved = resolved_document(property, true)) {
        out.value(resolved->root(), Layout::one_line);
    } else {
        out.fail(resolved.error());
    }
}

std::string text_of(Writer& out) { return std::string(*out.text()); }

std::string on_one_line(const Value& value) {
    Writer out({.style = Style::one_line});
    return text_of(out.value(value));
}

}  // namespace rondo::detail::inline scenes
