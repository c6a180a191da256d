#include <algorithm>

#include "mexp/text/dump.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"
#include "rondo/mexp/tools.h"

namespace rondo::mexp {
namespace detail {
namespace {

Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

void dump_payload(Writer& out, std::string_view raw) { dump_bytes(out, raw); }

void dump_envelope(Writer& out, const Envelope& envelope) {
    dump_text(out.field("comment"), envelope.comment);
    out.field("product", envelope.product);
    if (envelope.old_header) {
        out.field("old_header", true);
        return;
    }
    out.field("version", envelope.version);
    out.field("archived", (envelope.flags & Envelope::archived) != 0);
    const int other_flags = envelope.flags & ~Envelope::archived;
    if (other_flags != 0) out.field("other_flags", other_flags);
}

}  // namespace

void dump_pair(Writer& out, std::uint8_t first, std::uint8_t second) {
    out.begin_tuple().value(first).value(second).end();
}

void dump_type(Writer& out, EntityType type) {
    const auto number = static_cast<std::size_t>(type);
    if (number < type_names.size()) {
        out.name(type_names[number]);
    } else {
        out.value(number);
    }
}

void dump_position(Writer& out, Position position) {
    out.field("x", position.x).field("y", position.y).field("height", position.height);
}

void dump_entity(Writer& out, const Entity& entity, std::optional<EntityId> implied) {
    dump_type(out.field("type"), entity.type);
    if (entity.id != implied) dump_pair(out.field("id"), entity.id.island, entity.id.index);
    dump_position(out, entity.position);
    if (entity.type == EntityType::sign || entity.type == EntityType::snowman) {
        out.field("string", entity.string_number());
    } else if (entity.string_number() != 0) {
        dump_pair(out.field(entity.is_raft() ? "other_log" : "extras"), entity.extras[0],
                  entity.extras[1]);
    }
}

void dump_text(Writer& out, std::string_view text) {
    if (std::all_of(text.begin(), text.end(), rondo::detail::is_ascii)) {
        out.value(text);
    } else {
        out.value(as_bytes(text));
    }
}

void dump_bytes(Writer& out, std::string_view bytes) {
    constexpr std::size_t line = 24;
    if (bytes.size() <= line) {
        out.value(as_bytes(bytes));
        return;
    }
    out.begin_list();
    for (std::size_t at = 0; at < bytes.size(); at += line)
        out.value(as_bytes(bytes.substr(at, line)));
    out.end();
}

void dump_junk(Writer& out, std::string_view field, std::string_view bytes) {
    if (!bytes.empty()) dump_bytes(out.field(field), bytes);
}

void dump_rows(Writer& out, std::span<const std::uint8_t> tiles, std::size_t width,
               std::size_t height) {
    out.begin_list();
    for (std::size_t y = 0; y < height; ++y) {
        out.begin_list(Layout::one_line);
        for (const std::uint8_t tile : tiles.subspan(y * width, width)) out.value(tile);
        out.end();
    }
    out.end();
}

void dump_checksums(Writer& out, std::span<const std::uint16_t> checksums) {
    out.begin_list(Layout::one_line);
    for (const std::uint16_t checksum : checksums) out.value(Number(checksum).hex(4));
    out.end();
}

}  // namespace detail

Result<std::string> dump(std::string_view bytes, std::string_view file) RONDO_TRY {
    using namespace detail;
    const Result<Variable> variable = read_variable(bytes, file);
    if (!variable) return variable.error();
    const Result<Payload> payload = decode_payload(*variable, file);
    if (!payload) return payload.error();
    Writer out;
    dump_text(out.begin_struct(dump_name).field("name"), variable->name);
    dump_envelope(out, variable->envelope);
    std::visit([&](const auto& content) { dump_payload(out.field("payload"), content); }, *payload);
    const Result<std::string_view> text = out.end().text();
    if (!text) return text.error();
    return std::string(*text);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
