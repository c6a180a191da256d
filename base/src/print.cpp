// Diagnostics and users' text, as they go to a terminal.
#include <string>

#include "rondo/detail/hex.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/diagnostic.h"

namespace rondo {
namespace {

// Those that a terminal would obey, or that would hide or reorder the text around them.
bool is_control_character(char32_t c) noexcept {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x061C || c == 0x200B || c == 0x200E ||
           c == 0x200F || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xFEFF;
}

void append_coloured(std::string& out, std::string_view text, const char* style, Colour colour) {
    if (colour == Colour::ansi) out.append("\x1B[").append(style).append("m");
    out += text;
    if (colour == Colour::ansi) out += "\x1B[0m";
}

void append_report(std::string& out, const Place& place, const char* label, const char* style,
                   std::string_view message, Colour colour) {
    std::string where = printable(place.file);
    if (place.line != 0) {
        if (!where.empty()) where += ':';
        where += std::to_string(place.line) + ':' + std::to_string(place.column);
    } else if (place.length != 0 || place.offset != 0) {
        where += (where.empty() ? "byte " : ": byte ") + std::to_string(place.offset);
    }
    if (!where.empty()) append_coloured(out, where + ": ", "1", colour);
    append_coloured(out, label, style, colour);
    out += ' ' + printable(message) + '\n';
    if (place.line == 0 || place.excerpt.empty()) return;
    out += "    " + printable(place.excerpt) + '\n';
    out.append(4 + place.excerpt_caret, ' ');
    append_coloured(out, "^", style, colour);
    out += '\n';
}

}  // namespace

std::string printable(std::string_view text, std::size_t limit) {
    std::string out;
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); at != end; --limit) {
        if (limit == 0) return out + "…";
        const detail::Character c = detail::decode_utf8(at, end);
        if (c.size == 0) {
            out += "\\x" + detail::to_hex(detail::byte_of(*at), 2);
        } else if (c.value == '\n' || c.value == '\r' || c.value == '\t') {
            out += c.value == '\n' ? "\\n" : c.value == '\r' ? "\\r" : "\\t";
        } else if (is_control_character(c.value)) {
            out += "\\u{" + detail::to_hex(c.value, 1) + '}';
        } else {
            out.append(at, c.size);
        }
        at += c.size == 0 ? 1 : c.size;
    }
    return out;
}

std::string detail::in_backticks(std::string_view text, std::size_t limit) {
    return "`" + printable(text, limit) + "`";
}

std::string to_string(const Diagnostic& diagnostic, Colour colour) {
    std::string out;
    const bool is_error = diagnostic.severity == Severity::error;
    append_report(out, diagnostic.place,
                  is_error ? "error:" : "warning:", is_error ? "1;31" : "1;33", diagnostic.message,
                  colour);
    for (const Note& note : diagnostic.notes) {
        append_report(out, note.place, "note:", "1;36", note.message, colour);
    }
    return out;
}

}  // namespace rondo
