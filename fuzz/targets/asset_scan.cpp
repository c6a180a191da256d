// Any history of copies, edits, moves and scans keeps the laws in support/asset_history.h.
//
// Each three bytes are an operation. What follows a byte 0xFF in place of one is a last
// `project.ron`, under which a scan either is refused or leaves nothing for a second one.
#include <algorithm>

#include "support/asset_history.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    constexpr std::size_t step = fuzz::AssetHistory::bytes_per_operation;
    std::size_t end = 0;
    while (end + step <= std::min(size, 64 * step) && data[end] != 0xFF) end += step;

    fuzz::AssetHistory history;
    FUZZ_REQUIRE_NONE(history.run({data, end}));
    if (end == size || data[end] != 0xFF) return 0;

    history.disk.put("project.ron", fuzz::as_text(data, size).substr(end + 1));
    const Result<ScanPlan> plan = plan_scan(history.disk.memory, "", {.threads = 1});
    FUZZ_REQUIRE_WITH(plan || plan.error().place.file == "project.ron", to_string(plan.error()));
    if (!plan) return 0;
    FUZZ_REQUIRE(history.disk.apply(*plan, SIZE_MAX));
    FUZZ_REQUIRE(history.disk.plan().changes.empty());
    return 0;
}
