// The eight-byte entity of MExp, a puzzle game for the TI-83+ and TI-84+.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

namespace rondo::mexp {

// An entity's first byte. A file can hold other values too, which are kept.
enum class EntityType : std::uint8_t {
    player,
    standing_log,
    tree,
    horizontal_log,
    vertical_log,
    horizontal_raft,
    vertical_raft,
    snowman,
    sign,
};

// The island that an entity starts on, and its place in that island's list. Both count from 1.
struct EntityId {
    std::uint8_t island = 0;
    std::uint8_t index = 0;

    friend constexpr auto operator<=>(EntityId, EntityId) noexcept = default;
};

inline constexpr EntityId player_id{0, 0};

struct Position {
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    std::uint8_t height = 0;

    friend constexpr bool operator==(Position, Position) noexcept = default;
};

struct Entity {
    EntityType type = EntityType::player;
    EntityId id{};
    Position position{};
    // They mean something on a raft, a snowman and a sign, and can be stale on any type.
    std::array<std::uint8_t, 2> extras{};

    // Whether it is a raft, lying either way.
    [[nodiscard]] constexpr bool is_raft() const noexcept {
        return type == EntityType::horizontal_raft || type == EntityType::vertical_raft;
    }
    // A raft's second log, or (0, 0).
    [[nodiscard]] constexpr EntityId other_log() const noexcept { return {extras[0], extras[1]}; }
    // What a snowman or a sign says: one of the world's strings, from 1, or 0 for nothing.
    [[nodiscard]] constexpr std::uint16_t string_number() const noexcept {
        return static_cast<std::uint16_t>(extras[0] | (extras[1] << 8));
    }

    friend constexpr bool operator==(const Entity&, const Entity&) noexcept = default;
};

}  // namespace rondo::mexp
