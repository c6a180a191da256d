// The reference level into structs. Both sides parse, own every string, and free all of it.
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/level.h"
#include "harness/rows.h"
#include "peers/peers.h"
#include "rondo/bind.h"

extern "C" std::size_t ron_peer_bind_level(const char* text, std::size_t size);

namespace rondo::bench {
namespace {

struct Image {
    std::string id;
    std::string path;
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
};
RONDO_STRUCT(Props, (position, required), scale, rotation, layer, visible, tags, (image, required));

struct Piece {
    std::string id;
    std::string parent;
    std::string type;
    std::string name;
    Props props;
};
RONDO_STRUCT(Piece, (id, required), parent, (type, required), (name, required), (props, required));

struct Level {
    std::uint32_t version = 0;
    std::vector<Piece> pieces;
};
RONDO_STRUCT(Level, (version, required), (pieces, required));

Side rondo_binding(std::size_t count) {
    return timed("Rondo", [count] {
        return [count, text = level_ron(count)] {
            const Level level = must(from_ron<Level>(text, {.deny_unknown_fields = true}));
            require(level.pieces.size() == count, "pieces are missing");
            keep(level);
        };
    });
}

Side serde_binding(std::size_t count) {
    return timed(crate_name() + " with serde derives", [count] {
        return [count, text = level_ron(count)] {
            require(ron_peer_bind_level(text.data(), text.size()) == count, "ron refuses it");
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(bind, add_bind_level_rows) {
    rows.add("level of 5,000 into structs", rondo_binding(5'000), serde_binding(5'000),
             times_as_fast(8));
}

}  // namespace rondo::bench
