// The structs that the reference level is read into.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/rows.h"

namespace rondo::bench::structs {

struct Image {
    std::string id;
    std::string path;

    bool operator==(const Image&) const = default;
};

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

struct Piece {
    std::string id;
    std::string parent;
    std::string type;
    std::string name;
    Props props;

    bool operator==(const Piece&) const = default;
};

struct Level {
    std::uint32_t version = 0;
    std::vector<Piece> pieces;

    bool operator==(const Level&) const = default;
};

// The level of `count` pieces, as Rondo reads it.
Level read_by_rondo(std::size_t count);

// simdjson On-Demand fills a Level from the twin by hand, and the Level is freed. Its parser is
// reused, and its text is already padded.
Side filled_on_demand(std::size_t count);

}  // namespace rondo::bench::structs
