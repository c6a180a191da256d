// The inline half of reading a property. Include "rondo/piece.h" instead.
#pragma once

#include "rondo/piece.h"

namespace rondo {
namespace detail {

template <class T>
inline constexpr bool is_number_array = false;
template <std::size_t count>
inline constexpr bool is_number_array<std::array<float, count>> = true;
template <std::size_t count>
inline constexpr bool is_number_array<std::array<double, count>> = true;

}  // namespace detail

inline Property Piece::operator[](Key key) const noexcept {
    Property property;
    property.piece_ = *this;
    property.key_ = key;
    if (*this) [[likely]] {
        // A vacant slot has a missing value, and a bit that no piece sets.
        const detail::Slot& slot = record_->prototype->find(key.name_, key.number_);
        const detail::Cell* own = record_->delta.find(slot.bit);
        property.cell_ = own != nullptr ? own : &slot.cell;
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
    std::array<T, count> numbers{};
    if (!read_numbers(cell_, numbers.data(), count)) return false;
    out = numbers;
    return true;
}

template <class T>
bool Property::read_written(const detail::Cell* cell, T& out) {
    T value{};
    if (!written(cell).read(value)) return false;
    out = std::move(value);
    return true;
}

template <class T>
bool Property::read(T& out) const {
    if constexpr (detail::is_number_array<T>) {
        return read_tuple(out);
    } else {
        if constexpr (std::is_floating_point_v<T>) {
            if (cell_->form == Form::number) [[likely]] {
                out = static_cast<T>(cell_->first.number);
                return true;
            }
        }
        if constexpr (std::is_same_v<T, bool>) {
            if (cell_->form == Form::boolean) out = cell_->first.integer != 0;
            return cell_->form == Form::boolean;
        } else if constexpr (std::is_same_v<T, WideInteger>) {
            if (cell_->form != Form::integer) return read_written(cell_, out);
            const auto bits = static_cast<std::uint64_t>(cell_->first.integer);
            const bool negative = cell_->first.integer < 0;
            out = {0, negative ? 0 - bits : bits, negative};
            return true;
        } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, char32_t>) {
            if (cell_->form != Form::integer) return read_written(cell_, out);
            if constexpr (std::is_integral_v<T>) {
                if (!std::in_range<T>(cell_->first.integer)) return false;
            }
            out = static_cast<T>(cell_->first.integer);
            return true;
        } else {
            return read_written(cell_, out);
        }
    }
}

template <class T>
Result<T> Property::get() const {
    T out{};
    if (read(out)) return Result<T>(std::move(out));
    if constexpr (detail::is_number_array<T>) {
        return read_error(*this, {"wrong-kind", "expected a tuple of " +
                                                    std::to_string(out.size()) + " numbers"});
    } else {
        return read_error(*this, written(cell_).template get<T>().error());
    }
}

}  // namespace rondo
