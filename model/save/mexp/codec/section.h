// A part of a file that knows where it lies, and the pieces that all of the formats share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bytes.h"
#include "rondo/detail/quoting.h"
#include "rondo/mexp/entity.h"
#include "rondo/mexp/variable.h"

namespace rondo::mexp::detail {

using rondo::detail::byte_error;
using rondo::detail::in_backticks;
using rondo::detail::load_le;
using rondo::detail::store_le;

inline constexpr std::size_t most_islands = 255;
inline constexpr std::size_t most_on_island = 255;
inline constexpr std::size_t entity_size = 8;

// Offsets count from the section's start. Test has() before reading.
struct Section {
    std::string_view bytes;
    std::size_t base = 0;  // in the file
    std::string_view file;

    [[nodiscard]] std::size_t size() const { return bytes.size(); }
    [[nodiscard]] bool has(std::size_t at, std::size_t count) const {
        return at <= size() && count <= size() - at;
    }
    [[nodiscard]] std::uint8_t u8(std::size_t at) const {
        return static_cast<std::uint8_t>(bytes[at]);
    }
    [[nodiscard]] std::uint16_t u16(std::size_t at) const {
        return static_cast<std::uint16_t>(u8(at) | (u8(at + 1) << 8));
    }
    [[nodiscard]] Section part(std::size_t at, std::size_t count) const {
        return {bytes.substr(at, count), base + at, file};
    }
    [[nodiscard]] std::string between(std::size_t begin, std::size_t end) const {
        return std::string(bytes.substr(begin, end - begin));
    }
    [[nodiscard]] Diagnostic error(std::string_view code, std::string message, std::size_t at,
                                   std::size_t length = 2) const {
        return byte_error(code, std::move(message), file, base + at, length);
    }
    [[nodiscard]] Diagnostic cut_short(std::string_view what) const {
        return error("mexp-truncated", "the data ends inside " + std::string(what), size(), 1);
    }
};

// Callers have checked that the number fits, or check the size of the whole afterwards.
inline void put_u8(std::string& out, std::size_t number) { out += static_cast<char>(number); }
inline void put_u16(std::string& out, std::size_t number) {
    rondo::detail::append_le<std::uint16_t>(out, static_cast<std::uint16_t>(number));
}
inline void set_u16(char* at, std::size_t number) {
    store_le<std::uint16_t>(at, static_cast<std::uint16_t>(number));
}

inline Entity load_entity(const char* at) {
    const auto byte = [at](int i) { return static_cast<std::uint8_t>(at[i]); };
    return {.type = static_cast<EntityType>(byte(0)),
            .id = {byte(3), byte(4)},
            .position = {byte(1), byte(2), byte(5)},
            .extras = {byte(6), byte(7)}};
}

inline void store_entity(char* at, const Entity& entity) {
    const auto& [type, id, position, extras] = entity;
    for (const std::uint8_t byte : {static_cast<std::uint8_t>(type), position.x, position.y,
                                    id.island, id.index, position.height, extras[0], extras[1]}) {
        *at++ = static_cast<char>(byte);
    }
}

// A count, an offset for each item, the bytes `before_items`, and the items.
template <class Item, class PutItem>
std::string encode_items(const std::vector<Item>& items, std::string_view before_items,
                         PutItem put_item) {
    std::string out;
    put_u16(out, items.size());
    out.append(2 * items.size(), '\0').append(before_items);
    for (std::size_t i = 0; i < items.size(); ++i) {
        set_u16(&out[2 + (2 * i)], out.size());
        put_item(out, items[i]);
    }
    return out;
}

// For messages.
inline std::string pair_text(int first, int second) {
    return "(" + std::to_string(first) + ", " + std::to_string(second) + ")";
}
inline std::string name_of(EntityId id) {
    return id == player_id ? "the player" : "entity " + pair_text(id.island, id.index);
}
inline std::string tile_name(Position position) {
    return "tile " + pair_text(position.x, position.y);
}

// The container.

inline constexpr std::string_view world_name = "MEXPWORL";
inline constexpr std::string_view save_name = "MEXPSAVE";

inline constexpr std::size_t comment_size = 42;
inline constexpr std::size_t name_size = 8;

inline std::size_t payload_offset(const Envelope& envelope) {
    return envelope.old_header ? 72 : 74;
}
inline Section payload_of(const Variable& variable, std::string_view file) {
    return {variable.payload, payload_offset(variable.envelope), file};
}
// read_variable(), and an error unless it is the world or the save, as `name` says.
Result<Variable> read_named_variable(std::string_view bytes, std::string_view file,
                                     std::string_view name);
// Rewrites the last two bytes of a whole file.
void update_checksum(char* file, std::size_t size) noexcept;

}  // namespace rondo::mexp::detail
