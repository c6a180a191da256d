#include "level_file/refs.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "rondo/detail/quoting.h"
#include "rondo/piece.h"
#include "runtime/quick_values.h"
#include "runtime/values.h"
#include "runtime/world.h"
#include "storage/patched_value.h"

namespace rondo {
namespace {

template <class T>
RONDO_NOINLINE bool read_tuple_in_force(const detail::Cell& found, const detail::Record& record,
                                        const detail::World* world, const std::string* key, T* out,
                                        std::size_t count) noexcept {
    const bool may_have_parts = found.form >= detail::Cell::Form::other;
    const detail::Cell cell =
        may_have_parts ? cell_in_force(*world, record, detail::info_of(key)) : found;
    if (const Value tuple = value_of(cell)) {
        if (tuple.kind() != Kind::tuple || tuple.size() != count) return false;
        for (const Value item : tuple) {
            if (!item.read(*out++)) return false;
        }
        return true;
    }
    if (cell.count != count) return false;
    const std::array<double, 4> numbers = numbers_of(cell);
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<T>(numbers[i]);
    return true;
}

template <class T>
bool read_number_in(const detail::Cell& cell, T& out) noexcept {
    if (cell.form == detail::Cell::Form::number) {
        out = static_cast<T>(cell.first.number);
    } else if (cell.form == detail::Cell::Form::integer) {
        out = static_cast<T>(cell.first.integer);
    } else {
        return value_of(cell).read(out);
    }
    return true;
}

template <class T>
RONDO_NOINLINE detail::FoundNumber read_any_number(const detail::Cell& found,
                                                   const detail::Record& record,
                                                   const detail::World* world,
                                                   const std::string* key) noexcept {
    T number = 0;
    const bool is_path = found.form == detail::Cell::Form::path;
    const bool is_found = read_number_in(
        is_path ? cell_in_force(*world, record, detail::info_of(key)) : found, number);
    return {number, is_found};
}

template <class T>
RONDO_INLINE detail::FoundNumber read_number_as(const detail::Cell& found,
                                                const detail::Record& record,
                                                const detail::World* world,
                                                const std::string* key) noexcept {
    T number = 0;
    if (found.form == detail::Cell::Form::path &&
        read_float_quickly(*world, record, detail::info_of(key), number)) {
        return {number, 1};
    }
    return read_any_number<T>(found, record, world, key);
}

// Why a key finds nothing.
std::string absence_of(const Piece& piece, const detail::KeyInfo& key) {
    const detail::PartSearch search =
        find_part(*detail::PieceAccess::world(piece), detail::PieceAccess::record(piece), key);
    if (search.step != nullptr) {
        return ": " +
               absence_in(*search.step->parent(), value_of(search.container), search.step->step());
    }
    const detail::PieceType& type = *detail::PieceAccess::record(piece).prototype->declared;
    if (std::string hint = type.new_name_hint(*key.property()); !hint.empty()) return hint;
    if (!key.path_hint().empty()) return std::string(key.path_hint());
    Suggestion suggestion(*key.property());
    for (const Key known : piece.keys()) suggestion.consider(known.name());
    return suggestion.hint();
}

}  // namespace

Kind Property::kind() const noexcept { return kind_of(in_force()); }

Value Property::value() const noexcept { return value_of(in_force()); }

Value Property::written(const Cell& cell) noexcept { return value_of(cell); }

PropertySource Property::source() const noexcept {
    if (!*this) return PropertySource::type;
    const detail::KeyInfo& key = detail::info_of(key_);
    if (has_changes_inside(*piece_.world_, *piece_.record_, key)) return PropertySource::run_time;
    const Cell cell = in_force();
    const detail::Author author = author_of(cell, value_of(cell));
    if (author.scope == Cell::run_time) return PropertySource::run_time;
    if (author.scope == Cell::type_default) return PropertySource::type;
    return author.origin->root ? PropertySource::mold : PropertySource::level;
}

std::string_view Property::source_file() const noexcept {
    const PropertySource layer = source();
    if (layer != PropertySource::mold && layer != PropertySource::level) return {};
    const Cell cell = in_force();
    return static_cast<const detail::Source*>(author_of(cell, value_of(cell)).origin)->path;
}

bool Property::path_finds(const Record* record, const World* world,
                          const std::string* key) noexcept RONDO_TRY {
    const detail::KeyInfo& path = detail::info_of(key);
    return world->content->deltas.find_leaf(record->delta, path) != nullptr ||
           world->unchanged_node(*record, path) != nullptr ||
           find_part(*world, *record, path).cell.form != Form::missing;
}
RONDO_ON_OUT_OF_MEMORY(return false)

detail::Cell Property::in_force(const Cell* found, const Record* record, const World* world,
                                const std::string* key) noexcept {
    if (found->form < Form::other || (found->form == Form::other && record->delta.layout() == 0))
        return *found;
    return cell_in_force(*world, *record, detail::info_of(key));
}

RONDO_FLATTEN detail::FoundNumber Property::read_number(const Cell* found, const Record* record,
                                                        const World* world, const std::string* key,
                                                        bool is_float) noexcept {
    return is_float ? read_number_as<float>(*found, *record, world, key)
                    : read_number_as<double>(*found, *record, world, key);
}

RONDO_FLATTEN bool Property::read_numbers(const Cell* found, const Record* record,
                                          const World* world, const std::string* key, float* out,
                                          std::size_t count) noexcept {
    if (found->form == Form::missing) return false;
    return read_floats_quickly(*world, *record, detail::info_of(key), *found, out, count) ||
           read_tuple_in_force(*found, *record, world, key, out, count);
}

bool Property::read_numbers(const Cell* found, const Record* record, const World* world,
                            const std::string* key, double* out, std::size_t count) noexcept {
    return read_tuple_in_force(*found, *record, world, key, out, count);
}

Diagnostic Property::read_error(Property property, Diagnostic from_value) {
    const Piece& piece = property.piece_;
    if (!piece) return detail::no_such_piece();
    const std::string name = detail::in_backticks(property.key_.name());
    if (!property) {
        const std::string cause =
            property.key_ == Key() ? "" : absence_of(piece, detail::info_of(property.key_));
        return {"missing-property",
                "the piece " + to_string(piece.address()) + " has no property " + name + cause};
    }
    const Cell cell = property.in_force();
    if (cell.form == Form::missing) return out_of_memory();
    if (const Value value = value_of(cell)) {
        from_value.place = place_of(property, cell, value);
        return from_value;
    }
    return {"wrong-kind", name + " was set to " + detail::in_backticks(property.to_ron()) +
                              " at run time, which cannot be read as this type"};
}

Piece Property::target() const noexcept { return target(value().unwrapped()); }

Piece Property::target(const Value& ref) const noexcept {
    const Cell cell = detail::is_ref(ref) ? in_force() : Cell();
    if (cell.value == detail::no_index) return {};
    return piece_.world_->find(detail::target_id(detail::held_by(*this, cell), *ref.begin()));
}

std::string Property::to_ron() const {
    if (!*this) return {};
    Writer out({.style = Style::one_line, .extensions = detail::extensions_of(value())});
    detail::write_resolved(out, *this);
    return detail::text_of(out);
}

}  // namespace rondo
