#include "write/escapes.h"

#include <algorithm>

#include "rondo/detail/unicode.h"
#include "write/words.h"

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

// The longest escape, `\u{2028}`, and the most that one byte can become, `\u{1f}`.
constexpr std::size_t longest_escape = 8;
constexpr std::size_t most_per_byte = 6;

char* spell_hex(char* to, std::string_view prefix, char32_t value, int digits) noexcept {
    to = std::copy(prefix.begin(), prefix.end(), to);
    while (digits-- > 0) *to++ = "0123456789abcdef"[value >> (4 * digits) & 0xF];
    return to;
}

char* spell_escape(char* to, char32_t c, Quoting quoting) noexcept {
    if (const char letter = escape_letter(c, quoting)) {
        to[0] = '\\';
        to[1] = letter;
        return to + 2;
    }
    if (quoting == Quoting::bytes) return spell_hex(to, "\\x", c, 2);
    if (quoting == Quoting::json) return spell_hex(to, "\\u", c, 4);
    to = spell_hex(to, "\\u{", c, c > 0xFF ? 4 : 2);
    *to = '}';
    return to + 1;
}

// Spells the character at `at` and moves past it. Null if it is not UTF-8 and must be.
RONDO_INLINE char* spell_next(char* to, const char*& at, const char* end,
                              Quoting quoting) noexcept {
    const bool in_comment = quoting == Quoting::comment;
    const char quote = quoting == Quoting::character ? '\'' : '"';
    const char c = *at;
    if (byte_of(c) >= 0x20 && byte_of(c) < 0x7F) {
        ++at;
        if ((c == quote || c == '\\') && !in_comment) *to++ = '\\';
        *to = c;
        return to + 1;
    }
    const Character next = decode_utf8(at, end);
    if (next.size == 0 || quoting == Quoting::bytes) {
        ++at;
        return quoting == Quoting::bytes || in_comment
                   ? spell_escape(to, byte_of(c), Quoting::bytes)
                   : nullptr;
    }
    const std::string_view bytes(at, next.size);
    at += next.size;
    return !is_unseen(next.value) || (in_comment && c == '\t')
               ? copy_short(to, bytes)
               : spell_escape(to, next.value, quoting);
}

// Writes in place, a stretch at a time, so that the room it asks for stays small.
bool put_escaped(Output& out, std::string_view text, Quoting quoting) noexcept {
    constexpr std::ptrdiff_t stretch = 32;
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        const char* const stop = at + std::min(end - at, stretch);
        if (!out.make_room(static_cast<std::size_t>(stop - at) * most_per_byte + longest_escape))
            break;
        char* to = out.at();
        while (at < stop) {
            to = spell_next(to, at, end, quoting);
            if (to == nullptr) return false;
        }
        out.advance_to(to);
    }
    return true;
}

}  // namespace

bool put_quoted(Output& out, std::string_view text, Quoting quoting) noexcept {
    const char quote = quoting == Quoting::character ? '\'' : '"';
    if (quoting == Quoting::bytes) out.put('b');
    if (quoting != Quoting::comment) out.put(quote);
    if (!put_escaped(out, text, quoting)) return false;
    if (quoting != Quoting::comment) out.put(quote);
    return true;
}

void put_character(Output& out, char32_t code_point) noexcept {
    char bytes[4];
    const auto size = static_cast<std::size_t>(encode_utf8(code_point, bytes) - bytes);
    put_quoted(out, {bytes, size}, Quoting::character);
}

}  // namespace rondo::detail::writing
