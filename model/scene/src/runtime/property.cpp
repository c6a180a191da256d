#include "level_file/refs.h"
#include "rondo/detail/new_value.h"
#include "rondo/detail/quoting.h"
#include "rondo/piece.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo {
namespace {

template <class T>
bool read_number_tuple(const detail::Cell& cell, T* out, std::size_t count) noexcept {
    if (const Value tuple = value_of(cell)) {
        if (tuple.kind() != Kind::tuple || tuple.size() != count) return false;
        for (const Value item : tuple) {
            if (!item.read(*out++)) return false;
        }
        return true;
    }
    // A pair of doubles is read inline.
    if (cell.form != detail::Cell::Form::floats || cell.count != count) return false;
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = i < 2 ? cell.first.floats[i] : cell.second.floats[i - 2];
    }
    return true;
}

}  // namespace

Kind Property::kind() const noexcept { return kind_of(*cell_); }

Value Property::value() const noexcept { return value_of(*cell_); }

Value Property::written(const detail::Cell* cell) noexcept { return value_of(*cell); }

bool Property::read_numbers(const detail::Cell* cell, float* out, std::size_t count) noexcept {
    return read_number_tuple(*cell, out, count);
}

bool Property::read_numbers(const detail::Cell* cell, double* out, std::size_t count) noexcept {
    return read_number_tuple(*cell, out, count);
}

Diagnostic Property::read_error(Property property, Diagnostic from_value) {
    const Piece& piece = property.piece_;
    if (!piece) return detail::no_such_piece();
    const std::string name = detail::in_backticks(property.key_.name());
    if (!property) {
        Suggestion suggestion(property.key_.name());
        for (const Key key : piece.keys()) suggestion.consider(key.name());
        return {"missing-property", "the piece " + to_string(piece.address()) +
                                        " has no property " + name + suggestion.hint()};
    }
    if (const Value value = property.value()) {
        if (from_value.place.line == 0) from_value.place = value.place();
        return from_value;
    }
    return {"wrong-kind", name + " was set to " + detail::in_backticks(property.to_ron()) +
                              " at run time, which cannot be read as this type"};
}

Piece Property::target() const noexcept { return target(value().unwrapped()); }

Piece Property::target(const Value& ref) const noexcept {
    if (cell_->value == detail::no_index || !detail::is_ref(ref)) return {};
    const detail::World& world = *detail::PieceAccess::world(piece_);
    return world.find(detail::target_id(*this, (*ref.begin()).get_or("")));
}

std::string Property::to_ron() const {
    if (!*this) return {};
    Writer out({.style = Style::one_line, .extensions = detail::extensions_of(value())});
    detail::write_resolved(out, *this);
    return detail::text_of(out);
}

}  // namespace rondo
