// What holds for every scene, for the targets that make one.
#pragma once

#include <string>

#include "rondo/parser.h"
#include "rondo/project.h"
#include "support/require.h"

namespace rondo::fuzz {

// Every piece's ID, parent, type, name and state, in tree order.
inline std::string scene_shape(const Scene& scene) {
    std::string shape;
    std::size_t count = 0;
    for (const Piece piece : scene.pieces()) {
        FUZZ_REQUIRE(scene.find(piece.id()) == piece);
        FUZZ_REQUIRE(resolved_id(piece.address()) == piece.id());
        shape += to_string(piece.id()) + to_string(piece.parent().id());
        ((shape += piece.type()) += piece.name()) += piece.is_active() ? '+' : '-';
        ++count;
    }
    FUZZ_REQUIRE(count == scene.size());
    return shape;
}

inline void require_resolved_level_loads(const Project& project, const Scene& scene) {
    const Result<Buffer> text = scene.to_resolved_ron();
    if (!text && text.error().code == "extension-mismatch") return;
    FUZZ_REQUIRE_WITH(text, to_string(text.error()));
    const auto flat = project.load(*parse(text->view(), {.file = "flat.level"}));
    FUZZ_REQUIRE_WITH(flat, to_string(flat.error()));
    FUZZ_REQUIRE(scene_shape(*flat) == scene_shape(scene));
}

}  // namespace rondo::fuzz
