// The level under Node, against simdjson built by the same Emscripten with the same flags.
#include <sstream>

#include "harness/level.h"
#include "harness/rows.h"
#include "harness/system.h"

namespace rondo::bench {
namespace {

#ifdef RONDO_WASM_DIR

std::string describe_wasm() { return "WebAssembly: " RONDO_WASM_TOOLS; }

const bool wasm_is_described = register_description(describe_wasm);

// Without its baseline compiler, Node optimises each function before the first call.
std::string run_under_node(const std::string& program, const std::string& file) {
    run_program({RONDO_NODE, "--no-liftoff", RONDO_WASM_DIR "/" + program + ".js", file},
                file + ".printed");
    return read_file(file + ".printed");
}

#else

std::string run_under_node(const std::string& /*program*/, const std::string& /*file*/) {
    skip("Emscripten, Node or simdjson's source is absent");
}

#endif

Side under_node(std::string name, const std::string& program, std::string (*level)(std::size_t)) {
    return self_timed(std::move(name), [program, level] {
        constexpr std::size_t piece_count = 5'000;
        TempFolder folder;
        write_file(folder / "level", level(piece_count));
        return [folder = std::move(folder), program] {
            double seconds = 0;
            std::size_t pieces = 0;
            std::istringstream(run_under_node(program, folder / "level")) >> seconds >> pieces;
            require(pieces == piece_count, program + " did not find every piece");
            return seconds;
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(kernels, add_node_rows) {
    rows.add("level of 5,000, WebAssembly under Node", under_node("Rondo", "time_rondo", level_ron),
             under_node("simdjson", "time_simdjson", level_json), at_most(1.0));
}

}  // namespace rondo::bench
