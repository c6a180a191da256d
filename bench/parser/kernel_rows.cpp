// The level with the kernels that a default build on this processor does not choose.
#include "parser/sides.h"

namespace rondo::bench {

RONDO_BENCH_ROWS(kernels, add_kernel_rows) {
    const Workload level = level_workload(5);
    const auto add = [&](const std::string& name, Kernel kernel, const Side& peer, Target target) {
        if (!is_supported(kernel)) return;
        const std::string ours = "Rondo, " + std::string(kernel_name(kernel)) + " kernel";
        rows.add(level.name + ", " + name, rondo_parse(one_text(level.ron), ours, kernel), peer,
                 target);
    };
    add("no vector kernel", Kernel::swar, simdjson_fallback_parse(level.json), at_most(1.0));
    add("no vector kernel, against yyjson", Kernel::swar, yyjson_parse(level.json), {});
    add("the plain reader", Kernel::portable, simdjson_fallback_parse(level.json), {});
    add("SSE2, against simdjson's best kernel", Kernel::sse2, simdjson_parse(level.json), {});
}

}  // namespace rondo::bench
