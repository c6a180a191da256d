#include "framework/json_diagnostic.h"

#include <algorithm>
#include <bit>
#include <cstdio>

#include "rondo/writer.h"

namespace rondo::cli {
namespace {

// A file's name can be any bytes, which JSON cannot hold.
std::string as_utf8(std::string_view text) {
    return Writer().value(text).ok() ? std::string(text) : printable(text);
}

// JSON's escape for one character of UTF-8, below U+10000.
std::string json_escape(std::string_view character) {
    unsigned value = static_cast<unsigned char>(character[0]);
    if (character.size() > 1) value &= 0x7FU >> character.size();
    for (const char byte : character.substr(1)) {
        value = value << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    char escape[16];
    std::snprintf(escape, sizeof escape, "\\u%04x", value);
    return escape;
}

std::string json_place(const Place& place) {
    return "\"file\":" + json_string(place.file) + ",\"line\":" + std::to_string(place.line) +
           ",\"column\":" + std::to_string(place.column);
}

}  // namespace

// The line may reach a terminal, so it escapes all that a terminal would obey, not only what JSON
// requires.
std::string json_string(std::string_view any_bytes) {
    const std::string text = as_utf8(any_bytes);
    std::string out = "\"";
    for (std::string_view rest = text; !rest.empty();) {
        const int size = std::max(std::countl_one(static_cast<unsigned char>(rest[0])), 1);
        const std::string_view character = rest.substr(0, static_cast<std::size_t>(size));
        rest.remove_prefix(character.size());
        if (character == "\"" || character == "\\") out += '\\';
        out += printable(character) == character ? std::string(character) : json_escape(character);
    }
    return out + '"';
}

std::string to_json_line(const Diagnostic& diagnostic) {
    std::string notes;
    for (const Note& note : diagnostic.notes) {
        notes += notes.empty() ? "{" : ",{";
        notes += json_place(note.place) + ",\"message\":" + json_string(note.message) + "}";
    }
    std::string line = "{" + json_place(diagnostic.place);
    line += ",\"offset\":" + std::to_string(diagnostic.place.offset);
    line += ",\"severity\":" +
            json_string(diagnostic.severity == Severity::error ? "error" : "warning");
    line += ",\"code\":" + json_string(diagnostic.code);
    line += ",\"message\":" + json_string(diagnostic.message);
    return line + ",\"notes\":[" + notes + "]}\n";
}

}  // namespace rondo::cli
