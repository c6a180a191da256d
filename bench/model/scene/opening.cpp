// Opening a level: parsing, checking and resolving it in fresh memory, and freeing it again.
#include "harness/level.h"
#include "harness/random.h"
#include "peers/peers.h"
#include "rondo/memory_file_system.h"
#include "rondo/project.h"

namespace rondo::bench {
namespace {

Side open_level(std::string name, std::size_t count, const MakeText& make) {
    return timed(std::move(name), [count, make] {
        auto files = std::make_unique<MemoryFileSystem>();
        must(files->put("project.ron", reference_types));
        const Project project = must(Project::open("", {.files = files.get()}));
        return [count, project, files = std::move(files), text = make()] {
            const Scene scene = must(project.load(must(parse(Buffer::borrow(text)))));
            require(scene.size() == count && scene.warnings().empty(), "the level opens cleanly");
        };
    });
}

Side open_reference(std::string name, std::size_t count) {
    return open_level(std::move(name), count, [count] { return level_ron(count); });
}

enum class GroupOrder : std::uint8_t { parents_first, children_first };

// Each group is the parent of the next.
Side open_chain(std::string name, std::size_t count, GroupOrder order) {
    const auto make = [count, order] {
        Random random;
        std::vector<std::string> ids(count);
        for (std::string& id : ids) id = to_string(PieceId{random.bits()});
        std::string text = "(\n    version: 1,\n    pieces: [\n";
        for (std::size_t line = 0; line < count; ++line) {
            const std::size_t i = order == GroupOrder::children_first ? count - 1 - line : line;
            text += "        (id: \"" + ids[i] + "\", ";
            if (i > 0) text += "parent: \"" + ids[i - 1] + "\", ";
            text += "type: \"group\"),\n";
        }
        return text + "    ],\n)\n";
    };
    return open_level(std::move(name), count, make).per(static_cast<double>(count));
}

}  // namespace

RONDO_BENCH_ROWS(scene, add_opening_rows) {
    rows.add("open 5,000 pieces, against simdjson's parse", open_reference("Rondo", 5'000),
             simdjson_parse([] { return level_json(5'000); }), at_most(2.2));
    rows.add("open 5,000 pieces, against the crate's parse", open_reference("Rondo", 5'000),
             crate_parse([] { return level_ron(5'000); }), times_as_fast(10));
    rows.add("open 500,000 pieces, per piece", open_reference("500,000", 500'000).per(500'000),
             open_reference("50,000", 50'000).per(50'000), at_most(1.5));
    for (const auto& [name, order] : {std::pair{"parents first", GroupOrder::parents_first},
                                      std::pair{"children first", GroupOrder::children_first}}) {
        rows.add(std::string("open ten times the chain, ") + name + ", per piece",
                 open_chain("100,000", 100'000, order), open_chain("10,000", 10'000, order),
                 at_most(1.5));
    }
}

}  // namespace rondo::bench
