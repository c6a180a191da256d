// `rondo check` in a new process, where fresh memory and reading the file count too.
#include "harness/level.h"
#include "harness/rows.h"
#include "harness/system.h"

namespace rondo::bench {
namespace {

using Words = std::vector<std::string>;
// Writes a command's input into the folder, and returns the command.
using SetUpCommand = std::function<Words(const TempFolder&)>;

std::string rondo_command() {
#ifdef RONDO_COMMAND
    return RONDO_COMMAND;
#else
    skip("the command is not built");
#endif
}

// Named .ron: as a .level it would also be opened as a scene, which simdjson has no match for.
Words check_large_level(const TempFolder& folder) {
    write_file(folder / "level.ron", level_ron(50'000));
    return Words{rondo_command(), "check", folder / "level.ron"};
}

Words load_large_twin(const TempFolder& folder) {
    write_file(folder / "level.json", level_json(50'000));
    return {SIMDJSON_LOAD, folder / "level.json"};
}

// Through a shell, to drop the errors and to expect exit status 1.
SetUpCommand check_errors_on_one_line(int count) {
    return [count](const TempFolder& folder) {
        std::string text = "[";
        for (int n = 0; n < count; ++n) text += "1 2, ";
        write_file(folder / "broken.ron", text);
        return Words{"sh", "-c", R"("$0" check --max-diagnostics 0 "$1" 2>&1; test $? = 1)",
                     rondo_command(), folder / "broken.ron"};
    };
}

SetUpCommand check_chain_of_variants(int length) {
    return [length](const TempFolder& folder) {
        write_file(folder / "project.ron", R"((version: 1, types: {"t": (speed: 0)}))");
        std::string base = R"(type: "t")";
        for (int n = 0; n < length; ++n) {
            const std::string name = std::to_string(n) + ".mold";
            write_file(folder / name, R"((version: 1, pieces: [(id: "1", )" + base +
                                          ", props: (speed: " + std::to_string(n) + "))])");
            base = "mold: (path: \"" + name + "\")";
        }
        return Words{rondo_command(), "check", folder.path()};
    };
}

Side process_time(std::string name, const SetUpCommand& set_up) {
    return timed(std::move(name), [set_up] {
        TempFolder folder;
        Words command = set_up(folder);
        return [folder = std::move(folder), command = std::move(command)] { run_program(command); };
    });
}

Side process_memory(std::string name, const SetUpCommand& set_up) {
    return bytes(std::move(name), [set_up] {
        const TempFolder folder;
        return peak_memory_of(set_up(folder));
    });
}

}  // namespace

RONDO_BENCH_ROWS(check, add_command_rows) {
    rows.add("level of 50,000 in a new process, time", process_time("Rondo", check_large_level),
             process_time("simdjson", load_large_twin), at_most(0.7));
    rows.add("level of 50,000 in a new process, peak memory",
             process_memory("Rondo", check_large_level),
             process_memory("simdjson", load_large_twin), at_most(0.7));
    rows.add("ten times the errors on one line, all printed",
             process_time("tenfold", check_errors_on_one_line(100'000)),
             process_time("once", check_errors_on_one_line(10'000)), at_most(12));
    rows.add("ten times the variants in a chain, time",
             process_time("tenfold", check_chain_of_variants(5000)),
             process_time("once", check_chain_of_variants(500)), at_most(12));
    rows.add("ten times the variants in a chain, peak memory",
             process_memory("tenfold", check_chain_of_variants(5000)),
             process_memory("once", check_chain_of_variants(500)), at_most(12));
}

}  // namespace rondo::bench
