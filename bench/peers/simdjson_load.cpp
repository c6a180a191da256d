// Loads one JSON file into simdjson's DOM: the peer of `rondo check`.
#include <simdjson.h>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    simdjson::dom::parser parser;
    return parser.load(argv[1]).error() == simdjson::SUCCESS ? 0 : 1;
}
