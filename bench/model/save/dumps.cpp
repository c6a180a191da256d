// Ten times the dump must take about ten times as long to pack.
#include <string>

#include "harness/rows.h"
#include "rondo/parser.h"
#include "rondo/save_dump.h"

namespace rondo::bench {
namespace {

struct DumpShape {
    const char* name;
    const char* start;
    const char* before_number;  // each item is numbered, so that none is a duplicate
    const char* after_number;
    const char* end;
};

Side pack_dump(const char* side, const DumpShape& shape, int count) {
    return timed(side, [shape, count] {
        std::string text = shape.start;
        for (int i = 0; i < count; ++i) {
            text += shape.before_number + std::to_string(i) + shape.after_number + ",\n";
        }
        return [dump = must(parse(text + shape.end)), layout = SlotLayout()] {
            keep(must(pack_save(dump.root(), {.layout = &layout})));
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(save, add_dump_rows) {
    constexpr DumpShape shapes[] = {
        {"banks of another layout", "LevelArchive(levels: [", "(key: \"",
         "\", compression: 0, content: SlotBank(slot_count: 1))", "])"},
        {"properties of a piece", "SceneState(changed: {\"a1\": {", "\"p", "\": 1", "}})"}};
    for (const DumpShape& shape : shapes) {
        rows.add(std::string("pack ten times the ") + shape.name,
                 pack_dump("tenfold", shape, 20'000), pack_dump("once", shape, 2'000), at_most(14));
    }
}

}  // namespace rondo::bench
