// An MExp world, the variable MEXPWORL: what never changes during play.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/mexp/entity.h"
#include "rondo/mexp/variable.h"
#include "rondo/result.h"

namespace rondo::mexp {

// Each `junk` holds bytes that mean nothing, kept so that a file is written as it was read.

struct Island {
    Position respawn{};
    std::uint8_t first = 0;  // not 0 on the island where play starts
    std::uint8_t previous = 0;
    std::uint8_t next = 0;
    std::uint8_t unused = 0;
    std::vector<Entity> entities{};  // up to 255
    std::string junk{};
};

// What a sign or a snowman says, in the calculator's character set. No page holds a NUL, and only
// the first may be empty.
struct Text {
    std::vector<std::string> pages{};
    std::string junk{};
};

struct World {
    // The bits of a `ground` tile. The high four are its picture.
    static constexpr std::uint8_t ladder = 1;
    static constexpr std::uint8_t water = 2;
    static constexpr std::uint8_t stump = 4;
    static constexpr std::uint8_t rock = 8;

    std::uint8_t width = 0;
    std::uint8_t height = 0;
    // Each has a byte for each tile, at `y * width + x`.
    std::vector<std::uint8_t> island_map{};  // the island, from 1, or 0 for none
    std::vector<std::uint8_t> height_map{};
    std::vector<std::uint8_t> ground{};

    std::vector<Island> islands{};  // up to 255
    std::vector<Text> strings{};
    // One for each section. They cannot be computed: a save copies them to recognise its world.
    std::array<std::uint16_t, 5> checksums{};
    Envelope envelope{};

    struct Junk {
        std::string height_map_size{};  // two bytes in place of the width and height, or none
        std::string ground_size{};
        std::string before_islands{};
        std::string before_strings{};
        std::array<std::string, 5> after_sections{};
    } junk{};
};

// Reads a world from a whole `.8xv` file. `file` names it in diagnostics.
RONDO_API Result<World> read_world(std::string_view bytes, std::string_view file = {});
// A world as a whole `.8xv` file. What read_world() gave is written as the same bytes.
RONDO_API Result<std::string> write_world(const World& world);

}  // namespace rondo::mexp
