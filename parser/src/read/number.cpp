#include "read/number.h"

#include <cstddef>
#include <cstdint>

#include "rondo/detail/unicode.h"
#include "text/between.h"

namespace rondo::detail {
namespace {

// Appends a digit to the magnitude, in 32-bit halves since not every compiler has 128 bits.
bool append_digit(WideInteger& integer, unsigned base, unsigned digit) noexcept {
    std::uint64_t carry = digit;
    for (std::uint64_t* word : {&integer.low, &integer.high}) {
        const std::uint64_t low = (*word & 0xFFFFFFFF) * base + carry;
        const std::uint64_t high = (*word >> 32) * base + (low >> 32);
        *word = high << 32 | (low & 0xFFFFFFFF);
        carry = high >> 32;
    }
    return carry == 0;
}

class NumberScanner {
public:
    NumberScanner(const char* at, const char* end, ScannedNumber& number, Fault& fault) noexcept
        : start_(at), at_(at), end_(end), number_(number), fault_(fault) {}

    bool scan() noexcept {
        if (peek() == '+' || peek() == '-') ++at_;
        if (is_letter(peek())) return scan_word();
        if (peek() == '0' && peek(1) == 'x') return scan_in_base(16);
        if (peek() == '0' && peek(1) == 'o') return scan_in_base(8);
        if (peek() == '0' && peek(1) == 'b') return scan_in_base(2);
        return scan_decimal();
    }

private:
    [[nodiscard]] char peek(std::ptrdiff_t ahead = 0) const noexcept {
        return end_ - at_ > ahead ? at_[ahead] : '\0';
    }
    [[nodiscard]] std::string_view word() const noexcept {
        return text_between(at_, skip_identifier_characters(at_, end_, false));
    }
    bool fail(const char* message) noexcept {
        fault_ = {Problem::invalid_number, at_, at_ + word().size(), message};
        return false;
    }

    // Digits, and underscores after the first. False if there is no digit.
    bool take_digits(unsigned base) noexcept {
        if (hex_value(peek()) >= base) return false;
        for (; peek() == '_' || hex_value(peek()) < base; ++at_) {
            if (*at_ != '_' && !append_digit(number_.integer, base, hex_value(*at_))) {
                too_wide_ = true;
            }
        }
        return true;
    }

    bool scan_word() noexcept {
        const std::string_view name = word();
        if (!is_float_word(name)) return fail("expected digits, `inf` or `NaN` after the sign");
        at_ += 3;
        return finish(true, false);
    }

    bool scan_in_base(unsigned base) noexcept {
        at_ += 2;
        const bool has_digits = take_digits(base);
        if (has_digits && hex_value(peek()) == 16) return finish(false, false);
        return fail(base == 16  ? "expected a hex digit after `0x`"
                    : base == 8 ? "an octal number has the digits 0 to 7"
                                : "a binary number has the digits 0 and 1");
    }

    bool scan_decimal() noexcept {
        bool has_digits = take_digits(10);
        bool is_float = false;
        // A number stops at the first `..`.
        if (peek() == '.' && peek(1) != '.') {
            ++at_;
            is_float = true;
            if (peek() == '_') return fail("`_` cannot come right after the decimal point");
            has_digits = take_digits(10) || has_digits;
        }
        if (!has_digits) return fail("expected a digit");
        if (peek() == 'e' || peek() == 'E') {
            is_float = true;
            if (!take_exponent()) return fail("the exponent has no digits");
        }
        return finish(is_float, true);
    }

    bool take_exponent() noexcept {
        ++at_;
        while (peek() == '_') ++at_;
        if (peek() == '+' || peek() == '-') ++at_;
        while (peek() == '_') ++at_;
        return take_digits(10);
    }

    bool finish(bool is_float, bool is_decimal) noexcept {
        const std::string_view suffix = word();
        number_.suffix = at_;
        number_.end = at_ + suffix.size();
        WideInteger& integer = number_.integer;
        integer.negative = *start_ == '-' && (integer.high | integer.low) != 0;
        const bool is_wide = too_wide_ || !fits_bits(integer, 128, integer.negative);

        const bool has_float_suffix = suffix == "f32" || suffix == "f64";
        if (has_float_suffix || (suffix.empty() && (is_float || (is_decimal && is_wide)))) {
            number_.is_float = true;
            number_.floating = suffix == "f32" ? round_decimal<float>(start_, at_)
                                               : round_decimal<double>(start_, at_);
            return true;
        }
        const unsigned bits = integer_suffix_bits(suffix);
        if (!suffix.empty() && is_float) return fail("a float's suffix is `f32` or `f64`, not `%`");
        if (!suffix.empty() && bits == 0) {
            return fail("`%` is no number suffix, such as `u8`, `i32` or `f64`");
        }
        if (!is_wide && (bits == 0 || fits_bits(integer, bits, suffix[0] == 'i'))) return true;
        fault_ = {Problem::integer_out_of_range, start_, number_.end,
                  bits == 0 ? "`%` does not fit in 128 bits"
                            : "`%` does not fit the type that its suffix names"};
        return false;
    }

    const char* start_;
    const char* at_;
    const char* end_;
    ScannedNumber& number_;
    Fault& fault_;
    bool too_wide_ = false;
};

}  // namespace

bool fits_bits(WideInteger integer, unsigned bits, bool is_signed) noexcept {
    if (integer.negative && (integer.high | integer.low) != 0) {
        if (!is_signed) return false;
        // The most negative value is one further from zero than the most positive.
        integer.high -= integer.low-- == 0 ? 1 : 0;
    }
    const unsigned width = is_signed ? bits - 1 : bits;
    if (width < 64) return integer.high == 0 && integer.low >> width == 0;
    return width == 128 || integer.high >> (width - 64) == 0;
}

unsigned integer_suffix_bits(std::string_view suffix) noexcept {
    if (!suffix.starts_with('i') && !suffix.starts_with('u')) return 0;
    unsigned bits = 8;
    for (const std::string_view width : {"8", "16", "32", "64", "128"}) {
        if (suffix.substr(1) == width) return bits;
        bits *= 2;
    }
    return 0;
}

bool is_float_word(std::string_view word) noexcept {
    if (!word.starts_with("inf") && !word.starts_with("NaN")) return false;
    word.remove_prefix(3);
    return word.empty() || word == "f32" || word == "f64";
}

bool scan_number(const char* at, const char* end, ScannedNumber& number, Fault& fault) noexcept {
    return NumberScanner(at, end, number, fault).scan();
}

}  // namespace rondo::detail
