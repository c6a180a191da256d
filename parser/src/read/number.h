// The spelling of a number, and its value.
#pragma once

#include <string_view>

#include "read/fault.h"
#include "rondo/detail/inlining.h"
#include "rondo/value.h"

namespace rondo::detail {

struct ScannedNumber {
    const char* suffix = nullptr;  // where the suffix starts; `end` without one
    const char* end = nullptr;
    bool is_float = false;
    WideInteger integer;
    double floating = 0;
};

// Whether an integer type of this width and signedness holds `integer`.
bool fits_bits(WideInteger integer, unsigned bits, bool is_signed) noexcept;
// The width of the integer type that a suffix such as `u8` names, or 0 if it names none.
unsigned integer_suffix_bits(std::string_view suffix) noexcept;

// Whether `word` is `inf` or `NaN`, with or without a suffix.
bool is_float_word(std::string_view word) noexcept;

// Reads the integer or float that starts at `at`. Byte literals are the lexer's.
bool scan_number(const char* at, const char* end, ScannedNumber& number, Fault& fault) noexcept;

// The nearest T to a decimal that scan_number() accepted, given without its suffix.
template <class T>
RONDO_NOINLINE T round_decimal(const char* at, const char* end) noexcept;

// The nearest T to an integer.
template <class T>
T round_integer(WideInteger integer) noexcept;

}  // namespace rondo::detail
