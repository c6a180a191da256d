// The reference level into structs. Every side parses, owns every string, and frees the structs.
#include <string>

#include "harness/level.h"
#include "harness/rows.h"
#include "parser/bind/level_structs.h"
#include "peers/peers.h"
#include "rondo/bind.h"

extern "C" void* ron_peer_bind_level(const char* text, std::size_t size);
extern "C" std::size_t ron_peer_free_level(void* level);

namespace rondo::bench {
namespace {

constexpr std::size_t piece_count = 5'000;

Side rondo_binding() {
    return timed("Rondo", [] {
        return [text = level_ron(piece_count)] {
            const auto level = must(from_ron<structs::Level>(text, {.deny_unknown_fields = true}));
            require(level.pieces.size() == piece_count, "pieces are missing");
        };
    });
}

Side serde_binding() {
    return timed(crate_name() + " with serde derives", [] {
        return [text = level_ron(piece_count)] {
            void* level = ron_peer_bind_level(text.data(), text.size());
            require(level != nullptr, "the level is refused");
            require(ron_peer_free_level(level) == piece_count, "pieces are missing");
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(bind, add_bind_level_rows) {
    rows.add("level of 5,000 into structs, against On-Demand", rondo_binding(),
             structs::filled_on_demand(piece_count), at_most(1.2));
    rows.add("level of 5,000 into structs, against serde", rondo_binding(), serde_binding(),
             times_as_fast(11));
}

}  // namespace rondo::bench
