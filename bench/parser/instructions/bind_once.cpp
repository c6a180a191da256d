// `bind_once bind-read` reads the level's document into structs for Callgrind to count, and
// `bind_once bind-write` writes those structs. Both print the level's size.
#include <cstdio>
#include <string_view>

#include "harness/level.h"
#include "parser/bind/level_structs.h"

using rondo::bench::structs::Level;

extern "C" [[gnu::noinline]] bool counted_read(const rondo::Document* document, Level* level) {
    return rondo::read_into(document->root(), *level).ok();
}

extern "C" [[gnu::noinline]] bool counted_write(const Level* level) {
    return rondo::to_ron(*level).ok();
}

int main(int argc, char** argv) {
    using namespace rondo;
    const std::string_view work = argc > 1 ? argv[1] : "";
    if (work != "bind-read" && work != "bind-write") return 2;
    const std::string text = bench::level_ron(5'000);
    const Result<Document> document = parse(text);
    if (!document) return 1;
    std::printf("%zu\n", text.size());
    Level level;
    if (work == "bind-read") return counted_read(&*document, &level) ? 0 : 1;
    return read_into(document->root(), level) && counted_write(&level) ? 0 : 1;
}
