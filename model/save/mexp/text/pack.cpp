#include <algorithm>

#include "mexp/text/dump.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"
#include "rondo/mexp/tools.h"

namespace rondo::mexp {
namespace detail {
namespace {

struct PayloadKind {
    std::string_view name;
    std::string (*pack)(DumpReader&, const Value&);
};

constexpr PayloadKind payload_kinds[] = {{"World", pack_world},
                                         {"Save", pack_save},
                                         {"EntityMap", pack_entity_map},
                                         {"Entities", pack_entities},
                                         {"Pointers", pack_pointers}};

std::string pack_payload(DumpReader& in, const Value& value) {
    if (value.kind() != Kind::structure && value.name().empty()) return in.bytes(value);
    const PayloadKind* kind = in.variant(value, "payload", payload_kinds);
    return kind != nullptr ? kind->pack(in, value) : std::string();
}

Envelope read_envelope(DumpReader& in, const Value& root) {
    Envelope envelope{.comment = in.optional_bytes(root["comment"], comment_size),
                      .product = in.optional_u8(root["product"]),
                      .version = in.optional_u8(root["version"]),
                      .old_header = in.optional_flag(root["old_header"])};
    if (const Value flags = root["other_flags"]) {
        envelope.flags = static_cast<std::uint8_t>(in.count(flags, Envelope::archived - 1));
    }
    if (in.optional_flag(root["archived"])) envelope.flags |= Envelope::archived;
    if (envelope.old_header && (envelope.version != 0 || envelope.flags != 0)) {
        in.reject(root["old_header"], "the old header has no room for a version or flags");
    }
    return envelope;
}

}  // namespace

Value DumpReader::items(const Value& list, std::size_t least, std::size_t most) {
    if (!require(list, Kind::list)) return {};
    const std::size_t size = list.size();
    if (size >= least && size <= most) return list;
    reject(list, std::string(least == most ? "expected " : "expected at most ") +
                     std::to_string(most) + " items, found " + std::to_string(size));
    return {};
}

Value DumpReader::optional_map(const Value& map) {
    if (!expect(map, Kind::map)) return {};
    if (map.size() <= UINT16_MAX) return map;
    reject(map, "there are more entries than a file could hold");
    return {};
}

std::int32_t DumpReader::number(const Value& value, std::int32_t least, std::int32_t most) {
    std::int32_t number = 0;
    if (!require(value, Kind::integer)) return least;
    if (value.read(number) && number >= least && number <= most) return number;
    reject(value, "expected a number from " + std::to_string(least) + " to " +
                      std::to_string(most) + ", found " + printable(value.text(), 40));
    return least;
}

std::array<std::uint8_t, 2> DumpReader::pair(const Value& value) {
    if (value.kind() != Kind::tuple || value.size() != 2)
        reject(value, "expected a pair, as (1, 2)");
    if (!ok()) return {};
    return {u8(value[std::size_t{0}]), u8(value[1])};
}

std::string DumpReader::one_string(const Value& value) {
    if (Bytes raw; value.kind() == Kind::bytes && value.read(raw)) return {raw.begin(), raw.end()};
    if (!require(value, Kind::string)) return {};
    const std::string_view text = value.get_or("");
    if (!std::all_of(text.begin(), text.end(), rondo::detail::is_ascii)) {
        reject(
            value,
            "a calculator does not use Unicode: give what is not ASCII in its own codes, in a byte "
            "string such as b\"caf\\x96\"");
    }
    return std::string(text);
}

std::string DumpReader::bytes(const Value& value, std::size_t most) {
    std::string all;
    if (value.kind() == Kind::list) {
        for (const Value item : value) all += one_string(item);
    } else {
        all = one_string(value);
    }
    if (all.size() > most) {
        reject(value, "expected at most " + std::to_string(most) + " bytes, found " +
                          std::to_string(all.size()));
    }
    return ok() ? all : std::string();
}

EntityType DumpReader::type(const Value& value) {
    if (value.kind() == Kind::integer) return static_cast<EntityType>(u8(value));
    const auto number =
        std::find(type_names.begin(), type_names.end(), value.name()) - type_names.begin();
    if (require(value, Kind::name) && number == std::ssize(type_names)) {
        unknown_variant(value, "type", type_names);
    }
    return static_cast<EntityType>(number);
}

EntityId DumpReader::id(const Value& value) {
    const auto [island, index] = pair(value);
    return {island, index};
}

Position DumpReader::position(const Value& value) {
    return {u8(value["x"]), u8(value["y"]), u8(value["height"])};
}

Entity DumpReader::entity(const Value& value, std::optional<EntityId> implied, Names more) {
    more.insert(more.begin(), {"type", "id", "x", "y", "height", "string", "other_log", "extras"});
    expect_fields(value, more);
    Entity entity{.type = type(value["type"]),
                  .id = implied && !value["id"] ? *implied : id(value["id"]),
                  .position = position(value)};
    bool has_extras = false;
    for (const std::string_view name : {"string", "other_log", "extras"}) {
        const Value extras = value[name];
        if (!extras) continue;
        if (std::exchange(has_extras, true)) {
            reject(extras, "`string`, `other_log` and `extras` are the same two bytes: give one");
        } else if (name == "string") {
            const std::uint16_t number = u16(extras);
            entity.extras = {static_cast<std::uint8_t>(number),
                             static_cast<std::uint8_t>(number >> 8)};
        } else {
            entity.extras = pair(extras);
        }
    }
    return entity;
}

std::vector<std::uint8_t> DumpReader::rows(const Value& list, std::size_t width,
                                           std::size_t height) {
    std::vector<std::uint8_t> tiles;
    for (const Value row : items(list, height, height)) {
        for (const Value tile : items(row, width, width)) tiles.push_back(u8(tile));
    }
    return tiles;
}

std::array<std::uint16_t, 5> DumpReader::checksums(const Value& list) {
    std::array<std::uint16_t, 5> all{};
    std::size_t i = 0;
    for (const Value item : items(list, all.size(), all.size())) all[i++] = u16(item);
    return all;
}

}  // namespace detail

bool is_dump(const Value& root) noexcept { return root.name() == detail::dump_name; }

Result<std::string> pack(const Value& root) RONDO_TRY {
    using namespace detail;
    DumpReader in(root);
    if (!is_dump(root)) in.reject(root, "expected the dump of a .8xv file: `TiVariable(...)`");
    in.expect_fields(root, {"name", "comment", "product", "version", "archived", "other_flags",
                            "old_header", "payload"});
    const Variable variable{.name = in.bytes(root["name"], name_size),
                            .payload = pack_payload(in, root["payload"]),
                            .envelope = read_envelope(in, root)};
    if (!in.ok()) return in.error();
    Result<std::string> bytes = write_variable(variable);
    if (bytes) return bytes;
    return Diagnostic{bytes.error().code, bytes.error().message, root["payload"].place()};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
