// The names in a dump, shared by its writer and its reader.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "mexp/codec/save_layout.h"
#include "rondo/mexp/world.h"

namespace rondo::mexp::detail {

inline constexpr std::string_view dump_name = "TiVariable";

// By EntityType.
inline constexpr std::array<std::string_view, 9> type_names = {
    "Player",         "StandingLog",  "Tree",    "HorizontalLog", "VerticalLog",
    "HorizontalRaft", "VerticalRaft", "Snowman", "Sign"};

// The ground is drawn once for each of its parts, with a character for each value.
struct GroundLayer {
    std::string_view name;
    std::uint8_t unit;  // its lowest bit
    std::string_view alphabet;
};

inline constexpr GroundLayer ground_layers[] = {{"ladder", World::ladder, ".H"},
                                                {"water", World::water, ".~"},
                                                {"stump", World::stump, ".o"},
                                                {"rock", World::rock, ".#"},
                                                {"picture", 16, "0123456789ABCDEF"}};

struct UnitField {
    enum class Type : std::uint8_t { number, entity_type, pair };

    std::string_view name{};
    Type type = Type::number;
};

// A slot of the undo ring: its first one or two bytes, its fields, and then junk.
struct UnitLayout {
    std::string_view name;
    UnitKind kind;
    HeaderKind header;  // if it is a header
    std::array<UnitField, 4> fields;
};

inline constexpr UnitField id_field{"id", UnitField::Type::pair};
inline constexpr UnitField type_field{"type", UnitField::Type::entity_type};

inline constexpr UnitLayout unit_layouts[] = {
    {"UsedUp", UnitKind::header, HeaderKind::used_up, {}},
    {"Turn", UnitKind::header, HeaderKind::turn, {{{"units"}}}},
    {"PlayerMove", UnitKind::header, HeaderKind::player_move, {{{"x"}, {"y"}, {"height"}}}},
    {"Move", UnitKind::move, {}, {{id_field, {"x"}, {"y"}, {"height"}}}},
    {"TypeChange", UnitKind::type_change, {}, {{id_field, type_field}}},
    {"RaftMade", UnitKind::raft_made, {}, {{id_field, type_field}}},
    {"DeletionDetails",
     UnitKind::deletion_details,
     {},
     {{{"owner"}, {"height"}, {"extras", UnitField::Type::pair}}}},
    {"Deletion", UnitKind::deletion, {}, {{type_field, {"x"}, {"y"}, id_field}}},
    {"Creation", UnitKind::creation, {}, {{id_field}}},
    {"RaftSplit",
     UnitKind::raft_split,
     {},
     {{id_field, {"removed", UnitField::Type::pair}, {"was_main"}}}},
};

}  // namespace rondo::mexp::detail
