// The fewest digits that read back as a float, in the form `1.25e+02`. Not API.
#pragma once

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <type_traits>

// libc++ has to_chars for floats since version 14, and Apple ships it since macOS 13.3 and
// iOS 16.3.
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
#define RONDO_LACKS_FLOAT_TO_CHARS
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#if __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__ < 130300
#define RONDO_LACKS_FLOAT_TO_CHARS
#endif
#elif defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
#if __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ < 160300
#define RONDO_LACKS_FLOAT_TO_CHARS
#endif
#endif

namespace rondo::detail::writing {

inline constexpr int shortest_room = 32;

// digits * 10^exponent.
struct ScaledDigits {
    unsigned long long digits = 0;
    int exponent = 0;

    static ScaledDigits nearest(double magnitude, int places) noexcept {
        char text[64];
        std::snprintf(text, sizeof text, "%.*e", places, magnitude);
        ScaledDigits out;
        const char* at = text;
        // The point is whatever the locale makes it.
        for (; *at != 'e'; ++at) {
            if (*at < '0' || *at > '9') continue;
            out.digits = out.digits * 10 + static_cast<unsigned>(*at - '0');
        }
        out.exponent = static_cast<int>(std::strtol(at + 1, nullptr, 10)) - places;
        return out;
    }

    template <class Float>
    [[nodiscard]] bool reads_as(Float magnitude) const noexcept {
        char text[64];
        // The text has no point, so the locale plays no part.
        std::snprintf(text, sizeof text, "%llue%d", digits, exponent);
        if constexpr (std::is_same_v<Float, float>) {
            return std::strtof(text, nullptr) == magnitude;
        } else {
            return std::strtod(text, nullptr) == magnitude;
        }
    }

    char* spell(char* at) const noexcept {
        char text[24];
        const int count = static_cast<int>(std::to_chars(text, text + 24, digits).ptr - text);
        int kept = count;
        while (kept > 1 && text[kept - 1] == '0') --kept;
        return at + std::snprintf(at, shortest_room, "%c%s%.*se%+03d", text[0], kept > 1 ? "." : "",
                                  kept - 1, text + 1, digits == 0 ? 0 : exponent + count - 1);
    }
};

// The same text as to_chars gives, found by trying one length after another.
template <class Float>
char* search_shortest(char* at, Float magnitude) noexcept {
    using Limits = std::numeric_limits<Float>;
    // A normal number keeps digits10 digits, so any shorter form shows as zeros at their end.
    for (int places = magnitude < (Limits::min)() ? 0 : Limits::digits10 - 1;; ++places) {
        ScaledDigits tried = ScaledDigits::nearest(static_cast<double>(magnitude), places);
        if (places + 1 == Limits::max_digits10 || tried.reads_as(magnitude)) return tried.spell(at);
        // A power of two has twice as much room above it as below.
        ++tried.digits;
        if (tried.reads_as(magnitude)) return tried.spell(at);
    }
}

// For a finite magnitude that is not negative. Needs `shortest_room` bytes, and returns their end.
template <class Float>
char* spell_shortest(char* at, Float magnitude) noexcept {
#if defined(RONDO_LACKS_FLOAT_TO_CHARS)
    return search_shortest(at, magnitude);
#else
    return std::to_chars(at, at + shortest_room, magnitude, std::chars_format::scientific).ptr;
#endif
}

}  // namespace rondo::detail::writing
