#pragma once

#include <string>
#include <string_view>

#include "support/results.h"

namespace rondo::test {

// A level with these lines as its pieces.
inline std::string level(std::string_view pieces) {
    return "(\n  version: 1,\n  pieces: [\n" + std::string(pieces) + "  ],\n)\n";
}

// `text` with the first `from` replaced.
inline std::string with(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return text.replace(at, from.size(), to);
}

inline const std::string cave_piece = "    (id: \"1\", type: \"group\", name: \"Cave\"),\n";
inline const std::string bat_piece = R"(    // It flies.
    (
      id: "2",
      parent: "1",
      type: "sprite",
      name: "Bat",
      props: (
        speed: 1.0, // slow
        image: (id: "66401c90be1e26a241e250e87b2fe284", path: "bat.png"),
      ),
    ),
)";
inline const std::string room_piece = R"(    (
      id: "3",
      name: "Room",
      mold: (path: "room.mold"),
      overrides: {
        "b1": (props: (speed: 3.0)),
      },
    ),
)";
inline const std::string cave = level(cave_piece + bat_piece + room_piece);

}  // namespace rondo::test
