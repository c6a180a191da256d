// The inline half of reading a property. Include "rondo/piece.h" instead.
#pragma once

#include "rondo/detail/heap_guard.h"
#include "rondo/piece.h"

namespace rondo {
namespace detail {

template <class T>
inline constexpr bool is_number_array = false;
template <std::size_t count>
inline constexpr bool is_number_array<std::array<float, count>> = true;
template <std::size_t count>
inline constexpr bool is_number_array<std::array<double, count>> = true;

// The plain way to a property's cell. A vacant slot has a missing value, and no bit.
inline const Cell* search_cell(const Prototype& prototype, Delta delta, const std::string* name,
                               std::uint32_t key) noexcept {
    const Slot& slot = prototype.find(name, key);
    const Cell* own = delta.find(slot.bit, name, key);
    return own != nullptr ? own : &slot.cell;
}

RONDO_DETAIL_RARE_READ inline const Cell* search_cell(const Record& record, const std::string* name,
                                                      std::uint32_t key) noexcept {
    return search_cell(*record.prototype, record.delta, name, key);
}

// search_cell(), with a short cut for a key that is in the first slot that it probes.
inline const Cell* find_cell(const Record& record, const std::string* name,
                             std::uint32_t key) noexcept {
    const Slot& slot = record.prototype->table[key & record.prototype->mask];
    const Delta delta = record.delta;
    if (slot.name != name || slot.bit >= Delta::bit_count) [[unlikely]] {
        return search_cell(record, name, key);
    }
    // The property's bit goes to the top, and those above it fall off.
    const std::uint64_t up_to_it = delta.bits << (63 - slot.bit);
    return (up_to_it >> 63) != 0 ? delta.cells + count_bits(up_to_it) - 1 : &slot.cell;
}

}  // namespace detail

inline Property Piece::operator[](Key key) const noexcept {
    Property property;
    property.piece_ = *this;
    property.key_ = key;
    if (*this) [[likely]] {
        property.cell_ = key.number_ >= detail::first_path_number
                             ? &detail::path_cell
                             : detail::find_cell(*record_, key.name_, key.number_);
    }
    return property;
}

template <class T, std::size_t count>
bool Property::read_tuple(std::array<T, count>& out) const noexcept {
    if constexpr (count == 2) {
        if (cell_->form == Form::doubles) {
            out = {static_cast<T>(cell_->first.number), static_cast<T>(cell_->second.number)};
            return true;
        }
        if constexpr (std::is_same_v<T, float>) {
            if (cell_->form == Form::floats && cell_->count == 2) {
                out = {cell_->first.floats[0], cell_->first.floats[1]};
                return true;
            }
        }
    }
    std::array<T, count> numbers;
    if (!read_numbers(cell_, piece_.record_, piece_.world_, key_.name_, numbers.data(), count)) {
        return false;
    }
    out = numbers;
    return true;
}

template <class T>
std::optional<T> Property::read_rare_integer(const detail::Cell* found,
                                             const detail::Record* record,
                                             const detail::World* world,
                                             const std::string* key) noexcept {
    T value{};
    const detail::Cell cell = in_force(found, record, world, key);
    if (cell.form != Form::integer) {
        return written(cell).read(value) ? std::optional<T>(value) : std::nullopt;
    }
    const std::int64_t integer = cell.first.integer;
    if constexpr (std::is_same_v<T, WideInteger>) {
        const auto bits = static_cast<std::uint64_t>(integer);
        return WideInteger{0, integer < 0 ? 0 - bits : bits, integer < 0};
    } else {
        if (!std::in_range<T>(integer)) return std::nullopt;
        return static_cast<T>(integer);
    }
}

template <class T>
bool Property::read(T& out) const {
    if constexpr (detail::is_number_array<T>) {
        return read_tuple(out);
    } else if constexpr (std::is_same_v<T, bool>) {
        if (cell_->form == Form::boolean) [[likely]] {
            out = cell_->first.integer != 0;
            return true;
        }
        const detail::Cell cell = in_force();
        if (cell.form == Form::boolean) out = cell.first.integer != 0;
        return cell.form == Form::boolean;
    } else if constexpr (std::is_floating_point_v<T>) {
        if (cell_->form == Form::number) [[likely]] {
            out = static_cast<T>(cell_->first.number);
            return true;
        }
        const detail::FoundNumber number =
            read_number(cell_, piece_.record_, piece_.world_, key_.name_, std::is_same_v<T, float>);
        if (number.is_found != 0) out = static_cast<T>(number.value);
        return number.is_found != 0;
    } else if constexpr ((std::is_integral_v<T> && !std::is_same_v<T, char32_t>) ||
                         std::is_same_v<T, WideInteger>) {
        if constexpr (std::is_integral_v<T>) {
            if (cell_->form == Form::integer && std::in_range<T>(cell_->first.integer)) [[likely]] {
                out = static_cast<T>(cell_->first.integer);
                return true;
            }
        }
        const std::optional<T> number =
            read_rare_integer<T>(cell_, piece_.record_, piece_.world_, key_.name_);
        if (number) out = *number;
        return number.has_value();
    } else {
        return written(in_force()).read(out);
    }
}

template <class T>
Result<T> Property::get() const RONDO_TRY {
    T out{};
    if (read(out)) return Result<T>(std::move(out));
    if constexpr (detail::is_number_array<T>) {
        return read_error(*this, {"wrong-kind", "expected a tuple of " +
                                                    std::to_string(out.size()) + " numbers"});
    } else {
        return read_error(*this, value().template get<T>().error());
    }
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
