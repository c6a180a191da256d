#include <algorithm>

#include "support/invariants.h"

namespace rondo::fuzz {
namespace {

bool is_trailing_byte(char c) { return (c & 0xC0) == 0x80; }

const char* place_violation(const Place& place, std::string_view text) {
    if (place.offset + place.length > text.size()) return "a place lies outside the text";
    if (place.line == 0) return place.offset + place.length == 0 ? nullptr : "a place has no line";
    std::string_view before = text.substr(0, static_cast<std::size_t>(place.offset));
    if (place.line !=
        1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'))) {
        return "wrong line";
    }
    if (before.starts_with("\xEF\xBB\xBF")) before.remove_prefix(3);
    before.remove_prefix(before.rfind('\n') + 1);
    if (!is_utf8(before)) return nullptr;
    const auto trailing = std::count_if(before.begin(), before.end(), is_trailing_byte);
    const std::size_t characters = before.size() - static_cast<std::size_t>(trailing);
    return place.column == characters + 1 ? nullptr : "wrong column";
}

bool is_safe_to_print(std::string_view printed) {
    for (std::size_t i = 0; i < printed.size(); ++i) {
        const auto byte = static_cast<std::uint8_t>(printed[i]);
        if ((byte < 0x20 && byte != '\n') || byte == 0x7F) return false;
        // U+0080 to U+009F, the second block of control characters.
        if (i > 0 && printed[i - 1] == '\xC2' && byte < 0xA0) return false;
    }
    return is_utf8(printed);
}

}  // namespace

bool is_utf8(std::string_view text) {
    constexpr std::uint32_t lowest[] = {0, 0x80, 0x800, 0x10000};
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<std::uint8_t>(text[at++]);
        if (lead < 0x80) continue;
        if (lead < 0xC0 || lead > 0xF7) return false;
        const int trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        std::uint32_t value = lead & (0x3FU >> trailing);
        for (int i = 0; i < trailing; ++i) {
            if (at == text.size() || !is_trailing_byte(text[at])) return false;
            value = value << 6 | (static_cast<std::uint8_t>(text[at++]) & 0x3FU);
        }
        if (value < lowest[trailing] || value > 0x10FFFF) return false;
        if (value >= 0xD800 && value <= 0xDFFF) return false;
    }
    return true;
}

std::string find_violation(const Diagnostic& diagnostic, std::string_view text) {
    if (diagnostic.code.empty() ||
        diagnostic.code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != text.npos) {
        return "the code is not kebab-case";
    }
    if (diagnostic.message.empty()) return "no message";
    if (const char* violation = place_violation(diagnostic.place, text)) return violation;
    for (const Note& note : diagnostic.notes) {
        if (note.message.empty()) return "a note has no message";
        if (const char* violation = place_violation(note.place, text)) return violation;
    }
    return is_safe_to_print(to_string(diagnostic)) ? "" : "the printed form has control characters";
}

}  // namespace rondo::fuzz
