// Spells numbers. Each function needs `number_room` bytes at `at`, and returns the end.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rondo/result.h"
#include "rondo/value.h"
#include "rondo/writer.h"

namespace rondo::detail::writing {

// A sign, 39 digits and a suffix.
inline constexpr std::size_t number_room = 48;

char* spell_decimal(char* at, std::uint64_t value) noexcept;
char* spell_integer(char* at, WideInteger value, unsigned base, unsigned least_digits) noexcept;
char* spell_float(char* at, float value) noexcept;
char* spell_float(char* at, double value) noexcept;

}  // namespace rondo::detail::writing

namespace rondo::detail {

struct NumberSpelling {
    static bool is_absent(const Number& number) noexcept {
        return number.type_ == Number::Type::none;
    }
    // Whether RON can hold the number with the spelling that it asks for.
    static Result<> validate(const Number& number);
    static char* spell(char* at, const Number& number) noexcept;
};

}  // namespace rondo::detail
