// Decimals and integers to the nearest float or double.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include <fast_float/fast_float.h>

#include "read/number.h"
#include "rondo/detail/bit_cast.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace {

// The same decimal as `digits` `e` `exponent`, in a fixed space however long its spelling is.
// This drops the underscores, and keeps fast_float from exponents that it would cut short.
class TidyDecimal {
public:
    TidyDecimal(const char* at, const char* end) noexcept {
        const char* mark = std::find_if(at, end, [](char c) { return c == 'e' || c == 'E'; });
        const std::int64_t exponent = take_digits(at, mark) + written_exponent(mark, end);
        if (end_ == text_) *end_++ = '0';
        *end_++ = 'e';
        end_ = std::to_chars(end_, end_ + 8, std::clamp<std::int64_t>(exponent, -9999, 9999)).ptr;
    }

    [[nodiscard]] const char* begin() const noexcept { return text_; }
    [[nodiscard]] const char* end() const noexcept { return end_; }

private:
    // No boundary between two doubles has more than 767 significant digits. Beyond them, it
    // matters only whether any digit is not zero.
    static constexpr std::ptrdiff_t kept_digits = 780;

    // Returns the power of ten that the kept digits stand for.
    std::int64_t take_digits(const char* at, const char* end) noexcept {
        std::int64_t exponent = 0;
        bool in_fraction = false;
        for (; at != end; ++at) {
            in_fraction = in_fraction || *at == '.';
            if (!is_digit(*at)) continue;
            if (in_fraction) --exponent;
            if (end_ - text_ == kept_digits) {
                ++exponent;
                if (*at != '0') end_[-1] = '1';
            } else if (*at != '0' || end_ != text_) {
                *end_++ = *at;
            }
        }
        return exponent;
    }

    static std::int64_t written_exponent(const char* at, const char* end) noexcept {
        std::int64_t value = 0;
        bool negative = false;
        for (; at != end; ++at) {
            negative = negative || *at == '-';
            if (is_digit(*at) && value < std::int64_t{1} << 40) value = value * 10 + (*at - '0');
        }
        return negative ? -value : value;
    }

    char text_[kept_digits + 16];
    char* end_ = text_;
};

// Through the bits, so that -ffast-math cannot lose the sign of a zero or a NaN.
template <class T>
T with_sign(T magnitude, bool negative) noexcept {
    using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
    const Bits sign = Bits{negative} << (sizeof(T) * 8 - 1);
    return detail::bit_cast<T>(static_cast<Bits>(detail::bit_cast<Bits>(magnitude) | sign));
}

}  // namespace

template <class T>
T round_decimal(const char* at, const char* end) noexcept {
    const bool negative = *at == '-';
    if (negative || *at == '+') ++at;
    if (*at == 'i') return with_sign(std::numeric_limits<T>::infinity(), negative);
    if (*at == 'N') return with_sign(std::numeric_limits<T>::quiet_NaN(), negative);
    T value = 0;
    if (end - at > 64 || fast_float::from_chars(at, end, value).ptr != end) {
        const TidyDecimal tidy(at, end);
        fast_float::from_chars(tidy.begin(), tidy.end(), value);
    }
    return with_sign(value, negative);
}

template <class T>
T round_integer(WideInteger integer) noexcept {
    // Keep the top 64 bits, and fold the rest into the lowest, which is enough to round once.
    int dropped = 0;
    for (; integer.high != 0; integer.high >>= 1, ++dropped) {
        integer.low = integer.high << 63 | integer.low >> 1 | (integer.low & 1);
    }
    const auto rounded = static_cast<T>(integer.low);
    return with_sign(dropped == 0 ? rounded : std::ldexp(rounded, dropped), integer.negative);
}

template float round_decimal<float>(const char*, const char*) noexcept;
template double round_decimal<double>(const char*, const char*) noexcept;
template float round_integer<float>(WideInteger) noexcept;
template double round_integer<double>(WideInteger) noexcept;

}  // namespace rondo::detail
