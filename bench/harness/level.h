// The reference level: sprites under random parents, about 400 bytes each. A given count always
// gives the same level, on every platform.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rondo::bench {

// Its project.ron.
inline constexpr std::string_view reference_types = R"((version: 1, types: {
    "group": (position: (0.0, 0.0)),
    "sprite": (position: (0.0, 0.0), scale: (1.0, 1.0), rotation: 0.0, layer: 0, visible: true,
               tags: [], image: None),
}))";

struct LevelImage {
    std::string id;
    std::string path;
};

// Written as `id`, `parent`, `type: "sprite"`, `name`, and the rest in this order inside `props`.
struct LevelPiece {
    std::string id;
    std::string parent;  // empty for the first piece, and then not written
    std::string name;
    std::array<double, 2> position{};
    std::optional<std::array<double, 2>> scale;
    std::optional<double> rotation;
    std::optional<int> layer;
    std::optional<bool> visible;
    std::vector<std::string> tags;  // not written if empty
    LevelImage image;
};

std::vector<LevelPiece> level_pieces(std::size_t count);

std::string level_ron(const std::vector<LevelPiece>& pieces);
// The twin: the same data as JSON, line for line.
std::string level_json(const std::vector<LevelPiece>& pieces);

inline std::string level_ron(std::size_t count) { return level_ron(level_pieces(count)); }
inline std::string level_json(std::size_t count) { return level_json(level_pieces(count)); }

}  // namespace rondo::bench
