// Mapping a file against reading it. Both sides parse, since a mapping costs when it is touched.
#include "harness/level.h"
#include "harness/rows.h"
#include "harness/system.h"
#include "rondo/files.h"

namespace rondo::bench {
namespace {

Side load_level(std::size_t pieces, bool map) {
    return timed(map ? "mapped" : "read", [pieces, map] {
        TempFolder folder;
        write_file(folder / "a.level", level_ron(pieces));
        return [folder = std::move(folder), map, parser = Parser()]() mutable {
            Buffer text = must(read_file(native_file_system(), folder / "a.level", {.map = map}));
            keep(must(parser.parse(std::move(text))));
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(io, add_mapping_rows) {
    rows.add("load a level of 5,000", load_level(5'000, true), load_level(5'000, false));
    rows.add("load a level of 50,000", load_level(50'000, true), load_level(50'000, false));
}

}  // namespace rondo::bench
