// `node time_simdjson.js TWIN` times the parsing of a level's twin, with the parser reused.
#include <simdjson.h>

#include "timing.h"

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const simdjson::padded_string text(rondo::bench::text_of(argv[1]));
    simdjson::dom::parser parser;
    rondo::bench::print_timing([&] {
        simdjson::dom::array pieces;
        return parser.parse(text)["pieces"].get(pieces) == simdjson::SUCCESS ? pieces.size() : 0;
    });
}
