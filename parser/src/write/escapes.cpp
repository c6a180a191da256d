#include "write/escapes.h"

#include "rondo/detail/unicode.h"

namespace rondo::detail::writing {
namespace {

// Control characters, and those that break or reorder a line without being seen.
bool is_unseen(char32_t c) noexcept {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF;
}

// The letter of a two-character escape, or 0.
char escape_letter(char32_t c, Quoting quoting) noexcept {
    switch (c) {
        case '\n':
            return 'n';
        case '\r':
            return 'r';
        case '\t':
            return 't';
        case '\0':
            return quoting == Quoting::json ? '\0' : '0';
        case '"':
        case '\'':
        case '\\':
            return static_cast<char>(c);
        default:
            return 0;
    }
}

void put_hex(Output& out, std::string_view prefix, char32_t value, int digits) noexcept {
    out.put(prefix);
    while (digits-- > 0) out.put("0123456789abcdef"[value >> (4 * digits) & 0xF]);
}

void put_escape(Output& out, char32_t c, Quoting quoting) noexcept {
    if (const char letter = escape_letter(c, quoting)) {
        out.put('\\');
        out.put(letter);
    } else if (quoting == Quoting::bytes) {
        put_hex(out, "\\x", c, 2);
    } else if (quoting == Quoting::json) {
        put_hex(out, "\\u", c, 4);
    } else {
        put_hex(out, "\\u{", c, c > 0xFF ? 4 : 2);
        out.put('}');
    }
}

// The end of the characters from `at` that need no escape.
const char* skip_literal(const char* at, const char* end, Quoting quoting, char quote) noexcept {
    const bool in_comment = quoting == Quoting::comment;
    while (at != end) {
        if (byte_of(*at) >= 0x20 && byte_of(*at) < 0x7F) {
            if ((*at == quote || *at == '\\') && !in_comment) break;
            ++at;
        } else {
            const Character next = decode_utf8(at, end);
            const bool shows = !is_unseen(next.value) || (in_comment && *at == '\t');
            if (!shows || next.size == 0 || quoting == Quoting::bytes) break;
            at += next.size;
        }
    }
    return at;
}

}  // namespace

bool put_quoted(Output& out, std::string_view text, Quoting quoting) noexcept {
    const char quote = quoting == Quoting::character ? '\'' : '"';
    if (quoting == Quoting::bytes) out.put('b');
    if (quoting != Quoting::comment) out.put(quote);
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        const char* const stop = skip_literal(at, end, quoting, quote);
        out.put({at, static_cast<std::size_t>(stop - at)});
        if (stop == end) break;
        const Character next = decode_utf8(stop, end);
        if (next.size != 0 && quoting != Quoting::bytes) {
            put_escape(out, next.value, quoting);
            at = stop + next.size;
        } else if (quoting == Quoting::bytes || quoting == Quoting::comment) {
            put_escape(out, byte_of(*stop), Quoting::bytes);
            at = stop + 1;
        } else {
            return false;
        }
    }
    if (quoting != Quoting::comment) out.put(quote);
    return true;
}

void put_character(Output& out, char32_t code_point) noexcept {
    char bytes[4];
    const auto size = static_cast<std::size_t>(encode_utf8(code_point, bytes) - bytes);
    put_quoted(out, {bytes, size}, Quoting::character);
}

}  // namespace rondo::detail::writing
