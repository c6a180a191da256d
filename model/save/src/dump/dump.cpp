#include "dump/dump.h"

#include <string>

#include "header.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace {

bool is_plain_text(std::string_view rest) {
    while (!rest.empty()) {
        const Character next = decode_utf8(rest.data(), rest.data() + rest.size());
        if (next.value == 0) return false;
        rest.remove_prefix(next.size);
    }
    return true;
}

}  // namespace

void begin_dump(Writer& out, std::string_view name, std::string_view bytes) {
    out.begin_struct(name).field("version", format_version_of(bytes));
    out.field("game_version", read_save_header(bytes)->game_version);
}

std::uint32_t read_dump_versions(FieldReader& in, const Value& dump, std::uint32_t newest) {
    if (const std::uint32_t version = in.get_or(dump["version"], 1U);
        version == 0 || version > newest) {
        in.reject(dump["version"], std::string("this release writes only version ") +
                                       (newest == 1 ? "1" : "1 or 2") + " of the format");
    }
    return in.get_or<std::uint32_t>(dump["game_version"], 0);
}

void write_text_or_bytes(Writer& out, std::string_view bytes) {
    if (is_plain_text(bytes)) {
        out.value(bytes);
    } else {
        out.value(Bytes(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
    }
}

std::string_view read_text_or_bytes(FieldReader& in, const Value& value) {
    if (value.kind() != Kind::bytes) return in.get<std::string_view>(value);
    const auto content = in.get<Bytes>(value);
    return {reinterpret_cast<const char*>(content.data()), content.size()};
}

}  // namespace rondo::detail
