// A variable as RON and back: the pieces that all payloads share, and two functions for each kind.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mexp/codec/payload.h"
#include "rondo/detail/field_reader.h"
#include "rondo/writer.h"

namespace rondo::mexp::detail {

inline constexpr std::string_view dump_name = "TiVariable";

// By EntityType.
inline constexpr std::array<std::string_view, 9> type_names = {
    "Player",         "StandingLog",  "Tree",    "HorizontalLog", "VerticalLog",
    "HorizontalRaft", "VerticalRaft", "Snowman", "Sign"};

void dump_pair(Writer& out, std::uint8_t first, std::uint8_t second);
void dump_type(Writer& out, EntityType type);
void dump_position(Writer& out, Position position);
// Into a struct that is open. The ID is left out if it is `implied`.
void dump_entity(Writer& out, const Entity& entity, std::optional<EntityId> implied = {});
// A string if it is ASCII, else a byte string.
void dump_text(Writer& out, std::string_view text);
// A byte string, or a list of them if it is long.
void dump_bytes(Writer& out, std::string_view bytes);
// A field, unless there are no bytes.
void dump_junk(Writer& out, std::string_view field, std::string_view bytes);
void dump_rows(Writer& out, std::span<const std::uint8_t> tiles, std::size_t width,
               std::size_t height);
void dump_checksums(Writer& out, std::span<const std::uint16_t> checksums);

// Reads the values that are particular to the game: small numbers, calculator text, entities.
class DumpReader : public rondo::detail::FieldReader {
public:
    using Names = std::vector<std::string_view>;

    explicit DumpReader(const Value& root) noexcept : FieldReader(strict(root, "mexp-bad-dump")) {}

    // check_fields(), for a struct that may be a bare name if it leaves out every field.
    void expect_fields(const Value& value, rondo::detail::KnownNames known) {
        if (value.kind() != Kind::name) check_fields(value, known);
    }
    // The list if it has from `least` to `most` items, and else a missing value, which has none.
    Value items(const Value& list, std::size_t least, std::size_t most);
    // The map if it is there and a file could hold it, and else a missing value.
    Value optional_map(const Value& map);

    std::int32_t number(const Value& value, std::int32_t least, std::int32_t most);
    std::size_t count(const Value& value, std::size_t most) {
        return static_cast<std::size_t>(number(value, 0, static_cast<std::int32_t>(most)));
    }
    std::uint8_t u8(const Value& value) { return static_cast<std::uint8_t>(count(value, 255)); }
    std::uint16_t u16(const Value& value) {
        return static_cast<std::uint16_t>(count(value, 65535));
    }
    std::uint8_t optional_u8(const Value& value) { return value ? u8(value) : std::uint8_t{0}; }
    bool optional_flag(const Value& value) {
        return expect(value, Kind::boolean) && value.get_or(false);
    }
    std::array<std::uint8_t, 2> pair(const Value& value);
    // An ASCII string, a byte string, or a list of those.
    std::string bytes(const Value& value, std::size_t most = UINT16_MAX);
    std::string optional_bytes(const Value& value, std::size_t most = UINT16_MAX) {
        return value ? bytes(value, most) : std::string();
    }

    // The row of `table` that has the value's name. Null, after a mistake, if there is none.
    template <class Row, std::size_t size>
    const Row* variant(const Value& value, std::string_view what, const Row (&table)[size]) {
        Names names;
        for (const Row& row : table) {
            if (row.name == value.name()) return &row;
            names.push_back(row.name);
        }
        unknown_variant(value, what, names);
        return nullptr;
    }

    EntityType type(const Value& value);
    EntityId id(const Value& value);
    // From the fields `x`, `y` and `height`.
    Position position(const Value& value);
    // `more` names the struct's other fields. Without an `implied` ID, one is required.
    Entity entity(const Value& value, std::optional<EntityId> implied, Names more = {});
    std::vector<std::uint8_t> rows(const Value& list, std::size_t width, std::size_t height);
    std::array<std::uint16_t, 5> checksums(const Value& list);

private:
    std::string one_string(const Value& value);
};

void dump_payload(Writer& out, const World& world);
void dump_payload(Writer& out, const SaveImage& save);
void dump_payload(Writer& out, const EntityMap& map);
void dump_payload(Writer& out, const EntityTable& table);
void dump_payload(Writer& out, const PointerTable& table);

// Each reads a payload's struct, and gives its bytes.
std::string pack_world(DumpReader& in, const Value& value);
std::string pack_save(DumpReader& in, const Value& value);
std::string pack_entity_map(DumpReader& in, const Value& value);
std::string pack_entities(DumpReader& in, const Value& value);
std::string pack_pointers(DumpReader& in, const Value& value);

}  // namespace rondo::mexp::detail
