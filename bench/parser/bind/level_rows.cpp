// The reference level into structs. Both sides parse and own every string; ours also frees
// its document. Freeing the structs afterwards is timed only in the row that says so.
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/level.h"
#include "harness/rows.h"
#include "peers/peers.h"
#include "rondo/bind.h"

extern "C" void* ron_peer_bind_level(const char* text, std::size_t size);
extern "C" std::size_t ron_peer_free_level(void* level);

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

constexpr std::size_t piece_count = 5'000;

void* bind_level(const char* text, std::size_t size) {
    return new Level(must(from_ron<Level>({text, size}, {.deny_unknown_fields = true})));
}

std::size_t free_level(void* level) {
    return std::unique_ptr<Level>(static_cast<Level*>(level))->pieces.size();
}

Side binding(std::string name, void* (*bind)(const char*, std::size_t), std::size_t (*drop)(void*),
             bool with_freeing) {
    return self_timed(std::move(name), [=] {
        return [=, text = level_ron(piece_count)] {
            void* level = nullptr;
            const double reading = seconds_of([&] { level = bind(text.data(), text.size()); });
            require(level != nullptr, "the level is refused");
            const double freeing =
                seconds_of([&] { require(drop(level) == piece_count, "pieces are missing"); });
            return with_freeing ? reading + freeing : reading;
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(bind, add_bind_level_rows) {
    for (const bool with_freeing : {false, true}) {
        rows.add(std::string("level of 5,000 into structs") + (with_freeing ? ", and freed" : ""),
                 binding("Rondo", bind_level, free_level, with_freeing),
                 binding(crate_name() + " with serde derives", ron_peer_bind_level,
                         ron_peer_free_level, with_freeing),
                 with_freeing ? Target{} : times_as_fast(8));
    }
}

}  // namespace rondo::bench
