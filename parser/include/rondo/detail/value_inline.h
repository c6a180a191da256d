// The inline half of Value: iteration and reads. Include "rondo/value.h" instead.
#pragma once

#include "rondo/detail/bit_cast.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/value.h"

namespace rondo {
namespace detail {

template <Stride stride>
class Iterator {
public:
    using value_type =
        std::conditional_t<stride == Stride::fields, Field,
                           std::conditional_t<stride == Stride::entries, Entry, Value>>;
    using difference_type = std::ptrdiff_t;

    Iterator() noexcept = default;
    // With `keyed`, `node` is a map's key, and the item is the value after it.
    Iterator(const Tree* tree, const Node* node, bool keyed) noexcept
        : tree_(tree), node_(node), keyed_(keyed) {}

    value_type operator*() const noexcept {
        // Each Value is made in its place, since a copy would move all of its 48 bytes.
        if constexpr (stride == Stride::fields) {
            return {Value(tree_, node_).field_name(), Value(tree_, node_)};
        } else if constexpr (stride == Stride::entries) {
            return {Value(tree_, node_), Value(tree_, item())};
        } else {
            return Value(tree_, item());
        }
    }
    Iterator& operator++() noexcept {
        node_ = stride == Stride::subtree ? node_ + 1 : item()->next();
        return *this;
    }
    Iterator operator++(int) noexcept {
        const Iterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const Iterator& other) const noexcept { return node_ == other.node_; }
    [[nodiscard]] const Node* node() const noexcept { return node_; }
    // The iterator that is this many nodes further on.
    [[nodiscard]] Iterator skipping(std::size_t count) const noexcept {
        return {tree_, node_ + count, keyed_};
    }

private:
    [[nodiscard]] const Node* item() const noexcept { return keyed_ ? node_->next() : node_; }

    const Tree* tree_ = nullptr;
    const Node* node_ = nullptr;
    bool keyed_ = false;
};

template <Stride stride>
class Sequence {
public:
    Sequence(const Tree* tree, const Node* first, const Node* last) noexcept
        : tree_(tree), first_(first), last_(last) {}

    [[nodiscard]] Iterator<stride> begin() const noexcept { return at(first_); }
    [[nodiscard]] Iterator<stride> end() const noexcept { return at(last_); }

private:
    [[nodiscard]] Iterator<stride> at(const Node* node) const noexcept {
        return {tree_, node, stride == Stride::entries};
    }

    const Tree* tree_;
    const Node* first_;
    const Node* last_;
};

// Whether narrowing `value` gives the float nearest to the decimal that it was rounded from.
// Only a double halfway between two floats can mislead; subnormal floats have other halfway bits.
inline bool narrows_exactly(double value) noexcept {
    const auto bits = detail::bit_cast<std::uint64_t>(value);
    const std::uint64_t exponent = (bits >> 52) & 0x7FF;
    const bool is_normal_float = exponent > 1023 - 127 && exponent < 1023 + 127;
    return (is_normal_float && (bits & 0x1FFFFFFF) != 0x10000000) || (bits << 1) == 0;
}

}  // namespace detail

inline detail::Iterator<detail::Stride::items> Value::begin() const noexcept {
    return {tree_, node_ + 1, kind() == Kind::map};
}

inline detail::Iterator<detail::Stride::items> Value::end() const noexcept {
    return {tree_, node_ + (kind() >= Kind::some ? node_->extent.extra : 1), false};
}

inline detail::Sequence<detail::Stride::fields> Value::fields() const noexcept {
    return {tree_, node_ + 1, node_ + (kind() == Kind::structure ? node_->extent.extra : 1)};
}

inline detail::Sequence<detail::Stride::entries> Value::entries() const noexcept {
    return {tree_, node_ + 1, node_ + (kind() == Kind::map ? node_->extent.extra : 1)};
}

inline detail::Sequence<detail::Stride::subtree> Value::subtree() const noexcept {
    return {tree_, node_, *this ? node_->next() : node_};
}

template <class T>
constexpr Value::Wanted Value::wanted() noexcept {
    if constexpr (std::is_same_v<T, bool>) {
        return {Kind::boolean};
    } else if constexpr (std::is_same_v<T, char32_t>) {
        return {Kind::character};
    } else if constexpr (std::is_same_v<T, WideInteger>) {
        return {Kind::integer};
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, char>) {
        return {Kind::integer, sizeof(T) * 8, std::is_signed_v<T>};
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return {Kind::floating};
    } else if constexpr (std::is_same_v<T, Bytes>) {
        return {Kind::bytes};
    } else {
        static_assert(std::is_same_v<T, std::string_view> || std::is_same_v<T, std::string>,
                      "Value reads the types listed at get(); for others see rondo/bind.h");
        return {Kind::string};
    }
}

template <class T>
bool Value::read_integer(T& out) const noexcept {
    if (node_->is_plain(Kind::integer)) {
        const std::int64_t value = node_->integer;
        if (std::is_unsigned_v<T> && value < 0) return false;
        if (static_cast<std::int64_t>(static_cast<T>(value)) != value) return false;
        out = static_cast<T>(value);
        return true;
    }
    if constexpr (std::is_unsigned_v<T> && sizeof(T) == 8) {
        if (kind() != Kind::integer) return false;
        const WideInteger wide = wide_integer(tree_, node_);
        if (wide.negative || wide.high != 0) return false;
        out = wide.low;
        return true;
    } else {
        return false;
    }
}

template <class T>
bool Value::read(T& out) const {
    constexpr Wanted want = wanted<T>();
    if constexpr (want.bits != 0) {
        return read_integer(out);
    } else if constexpr (want.kind == Kind::floating) {
        constexpr bool is_double = std::is_same_v<T, double>;
        if (kind() == Kind::floating && (is_double || detail::narrows_exactly(node_->floating))) {
            out = static_cast<T>(node_->floating);
        } else if (kind() != Kind::floating && kind() != Kind::integer) {
            return false;
        } else if constexpr (is_double) {
            out = rounded_to_double(tree_, node_);
        } else {
            out = rounded_to_float(tree_, node_);
        }
        return true;
    } else {
        if (kind() != want.kind) return false;
        if constexpr (want.kind == Kind::string) {
            out = node_->is_plain(Kind::string)
                      ? std::string_view(tree_->text + node_->begin + 1,
                                         node_->extent.end - node_->begin - 2)
                      : content(tree_, node_);
        } else if constexpr (want.kind == Kind::bytes) {
            const std::string_view bytes = content(tree_, node_);
            out = Bytes(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
        } else if constexpr (want.kind == Kind::integer) {
            out = wide_integer(tree_, node_);
        } else {
            out = static_cast<T>(node_->extent.extra);
        }
        return true;
    }
}

template <class T>
Result<T> Value::get() const RONDO_TRY {
    T value{};
    if (read(value)) return Result<T>(std::move(value));
    return read_error(*this, wanted<T>());
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
