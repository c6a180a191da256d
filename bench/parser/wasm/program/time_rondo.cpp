// `node time_rondo.js LEVEL` times the parsing of a level, with the parser reused.
#include "rondo/parser.h"
#include "timing.h"

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const std::string text = rondo::bench::text_of(argv[1]);
    rondo::Parser parser;
    rondo::bench::print_timing([&] {
        const rondo::Result<rondo::Value> root = parser.parse(rondo::Buffer::borrow(text));
        return root ? (*root)["pieces"].size() : 0;
    });
}
