// The structs that the reference level is read into.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/rows.h"
#include "rondo/bind.h"

namespace rondo::bench::structs {

struct Image {
    std::string id;
    std::string path;

    bool operator==(const Image&) const = default;
};
RONDO_STRUCT(Image, (id, required), (path, required));

struct Props {
    std::array<float, 2> position{};
    std::array<float, 2> scale{1, 1};
    float rotation = 0;
    std::int32_t layer = 0;
    bool visible = true;
    std::vector<std::string> tags;
    Image image;

    bool operator==(const Props&) const = default;
};
RONDO_STRUCT(Props, (position, required), scale, rotation, layer, visible, tags, (image, required));

struct Piece {
    std::string id;
    std::string parent;
    std::string type;
    std::string name;
    Props props;

    bool operator==(const Piece&) const = default;
};
RONDO_STRUCT(Piece, (id, required), parent, (type, required), (name, required), (props, required));

struct Level {
    std::uint32_t version = 0;
    std::vector<Piece> pieces;

    bool operator==(const Level&) const = default;
};
RONDO_STRUCT(Level, (version, required), (pieces, required));

// simdjson On-Demand fills a Level from the twin by hand, and the Level is freed. Its parser is
// reused, and its text is already padded.
Side filled_on_demand(std::size_t count);

}  // namespace rondo::bench::structs
