#include "read/escape.h"

#include <algorithm>
#include <string_view>

#include "rondo/detail/unicode.h"
#include "text/between.h"

namespace rondo::detail {
namespace {

Escape wrong_escape(Fault& fault, const char* at, const char* end, const char* message) noexcept {
    fault = {Problem::invalid_escape, at, end, message};
    return {};
}

// Whether `\xHH` stands at `at`.
bool take_hex_byte(const char*& at, const char* end, Escape& escape) noexcept {
    if (end - at < 4 || at[0] != '\\' || at[1] != 'x') return false;
    if (hex_value(at[2]) == 16 || hex_value(at[3]) == 16) return false;
    escape.bytes[escape.size++] = static_cast<char>(hex_value(at[2]) * 16 + hex_value(at[3]));
    at += 4;
    return true;
}

Escape hex_escape(const char* start, const char* end, Literal literal, Fault& fault) noexcept {
    Escape escape{.end = start};
    if (!take_hex_byte(escape.end, end, escape)) {
        return wrong_escape(fault, start, start + 2, "`\\x` needs two hex digits");
    }
    if (literal == Literal::bytes || literal == Literal::byte) return escape;
    while (decode_utf8(escape.bytes, escape.bytes + escape.size).size == 0) {
        if (literal == Literal::character || escape.size == 4 ||
            !take_hex_byte(escape.end, end, escape)) {
            return wrong_escape(fault, start, escape.end,
                                "`%` is not UTF-8; write a character as `\\u{e9}`, or use bytes");
        }
    }
    return escape;
}

Escape unicode_escape(const char* start, const char* end, Fault& fault) noexcept {
    const char* at = start + 2;
    if (at == end || *at != '{') {
        const char* last = at;
        while (last != end && last - at < 4 && hex_value(*last) < 16) ++last;
        return wrong_escape(fault, start, last, "`%` needs braces, as in `\\u{e9}`");
    }
    const char* digits = ++at;
    char32_t value = 0;
    for (; at != end && at - digits < 6 && hex_value(*at) < 16; ++at) {
        value = value * 16 + hex_value(*at);
    }
    if (at == digits || at == end || *at != '}') {
        return wrong_escape(fault, start, at, "`\\u{` needs one to six hex digits, then `}`");
    }
    if (!is_scalar_value(value)) {
        return wrong_escape(fault, start, at + 1, "`%` is a surrogate or lies beyond Unicode");
    }
    Escape escape{.end = at + 1};
    escape.size = static_cast<std::uint32_t>(encode_utf8(value, escape.bytes) - escape.bytes);
    return escape;
}

}  // namespace

Escape scan_escape(const char* at, const char* end, Literal literal, Fault& fault) noexcept {
    if (const int byte = simple_escape(at[1]); byte >= 0) {
        return {at + 2, {static_cast<char>(byte)}, 1};
    }
    if (at[1] == 'x') return hex_escape(at, end, literal, fault);
    if (at[1] == 'u' && literal == Literal::byte) {
        return wrong_escape(fault, at, at + 2, "a byte cannot be written with `\\u`; use `\\xHH`");
    }
    if (at[1] == 'u') return unicode_escape(at, end, fault);

    const std::string_view rest = text_between(at + 1, end);
    const bool is_string = literal == Literal::string || literal == Literal::bytes;
    if (is_string && (rest.starts_with('\n') || rest.starts_with("\r\n"))) {
        return {rest.data() + std::min(rest.find_first_not_of(" \t\r\n"), rest.size())};
    }
    return wrong_escape(fault, at, at + 1 + decode_utf8(at + 1, end).size,
                        "`%` is no escape; a backslash itself is written `\\\\`");
}

}  // namespace rondo::detail
