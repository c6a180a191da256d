#include "framework/json_diagnostic.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace rondo::cli {
namespace {

using JsonWriter = rapidjson::Writer<rapidjson::StringBuffer>;

bool is_utf8(std::string_view text) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned character = 0;
    while (stream.Tell() < text.size()) {
        if (!rapidjson::UTF8<>::Decode(stream, &character)) return false;
    }
    return true;
}

// A file's name can be any bytes, which JSON cannot hold.
void write_text(JsonWriter& json, const char* key, std::string_view text) {
    const std::string valid = is_utf8(text) ? std::string(text) : printable(text);
    json.Key(key);
    json.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

void write_place(JsonWriter& json, const Place& place) {
    write_text(json, "file", place.file);
    json.Key("line");
    json.Uint(place.line);
    json.Key("column");
    json.Uint(place.column);
}

}  // namespace

std::string to_json_line(const Diagnostic& diagnostic) {
    rapidjson::StringBuffer line;
    JsonWriter json(line);
    json.StartObject();
    write_place(json, diagnostic.place);
    json.Key("offset");
    json.Uint64(diagnostic.place.offset);
    write_text(json, "severity", diagnostic.severity == Severity::error ? "error" : "warning");
    write_text(json, "code", diagnostic.code);
    write_text(json, "message", diagnostic.message);
    json.Key("notes");
    json.StartArray();
    for (const Note& note : diagnostic.notes) {
        json.StartObject();
        write_place(json, note.place);
        write_text(json, "message", note.message);
        json.EndObject();
    }
    json.EndArray();
    json.EndObject();
    return std::string(line.GetString(), line.GetSize()) + '\n';
}

}  // namespace rondo::cli
