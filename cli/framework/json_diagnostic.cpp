#include "framework/json_diagnostic.h"

#include "rondo/writer.h"

namespace rondo::cli {
namespace {

// A file's name can be any bytes, which JSON cannot hold.
std::string as_utf8(std::string_view text) {
    return Writer().value(text).ok() ? std::string(text) : printable(text);
}

std::string json_string(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string out = "\"";
    for (const char c : as_utf8(text)) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7F) {
            out.append("\\u00").append({hex[byte / 16U], hex[byte % 16U]});
            continue;
        }
        if (c == '"' || c == '\\') out += '\\';
        out += c;
    }
    return out + '"';
}

std::string json_place(const Place& place) {
    return "\"file\":" + json_string(place.file) + ",\"line\":" + std::to_string(place.line) +
           ",\"column\":" + std::to_string(place.column);
}

}  // namespace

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
