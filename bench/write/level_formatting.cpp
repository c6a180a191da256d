// Formatting the reference level, and converting it to JSON. Every side starts from a parsed
// document, and allocates and frees its text in each run.
#include <cstddef>
#include <string>

#include "harness/level.h"
#include "harness/rows.h"
#include "peers/peers.h"
#include "rondo/format.h"
#include "rondo/json.h"
#include "rondo/parser.h"

namespace rondo::bench {
namespace {

constexpr std::size_t formatted_pieces = 5'000;

Side formatting(const std::string& name, const MakeText& make) {
    return timed(name, [make] {
        return [document = must(parse(make()))] { keep(must(format(document))); };
    });
}

Side converting(const std::string& name, std::size_t pieces) {
    return timed(name, [pieces] {
        return
            [document = must(parse(level_ron(pieces)))] { keep(must(to_json(document.root()))); };
    });
}

// The row fails unless both sides write the same text.
Side converting_as_yyjson_does() {
    Side side = converting("Rondo", formatted_pieces);
    side.prepare = [prepare = side.prepare] {
        const Document level = must(parse(level_ron(formatted_pieces)));
        require(must(to_json(level.root())).view() ==
                    yyjson_pretty(level_json(formatted_pieces)) + "\n",
                "yyjson writes another text");
        return prepare();
    };
    return side;
}

MakeText level_text(std::size_t pieces) {
    return [pieces] { return level_ron(pieces); };
}

// Every line has a value and a comment in a column, and a second line of that comment.
MakeText aligned_text(std::size_t lines) {
    return [lines] {
        std::string text = "{\n";
        for (std::size_t line = 0; line < lines; ++line) {
            std::string key = std::to_string(line) + ":";
            key.resize(10, ' ');
            text += "  " + key + "Value,  // first\n" + std::string(20, ' ') + "// second\n";
        }
        return text + "}\n";
    };
}

}  // namespace

RONDO_BENCH_ROWS(format, add_formatting_rows) {
    const Side yyjson = yyjson_write_pretty([] { return level_json(formatted_pieces); });
    const MakeText minified = [] {
        return std::string(
            must(format(must(parse(level_ron(formatted_pieces))), {.compact = true})).view());
    };
    rows.add("level of 5,000, against JSON written pretty",
             formatting("Rondo", level_text(formatted_pieces)), yyjson, at_most(4));
    rows.add("minified level of 5,000, against JSON written pretty", formatting("Rondo", minified),
             yyjson, at_most(4));
    rows.add("level of 5,000 to JSON, against JSON written pretty", converting_as_yyjson_does(),
             yyjson, at_most(1.5));
    rows.add("ten times the level", formatting("Rondo, 5000 pieces", level_text(5'000)),
             formatting("Rondo, 500 pieces", level_text(500)), at_most(12));
    rows.add("ten times the aligned lines", formatting("Rondo, 20000 lines", aligned_text(20'000)),
             formatting("Rondo, 2000 lines", aligned_text(2'000)), at_most(12));
    rows.add("ten times the level to JSON", converting("Rondo, 5000 pieces", 5'000),
             converting("Rondo, 500 pieces", 500), at_most(12));
}

}  // namespace rondo::bench
