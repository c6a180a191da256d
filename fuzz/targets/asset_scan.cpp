// Any history of copies, edits, moves and scans keeps the laws in support/asset_history.h.
//
// Each three bytes are an operation. What follows a byte 0xFF in place of one is a last
// `project.ron`, under which a scan either is refused, or writes a manifest that agrees with the
// files and leaves nothing for a second scan.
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
    const ScanOptions options{.manifest = "manifest.ron", .threads = 1};
    const Result<ScanPlan> plan = plan_scan(history.disk.memory, "", options);
    FUZZ_REQUIRE_WITH(plan || plan.error().place.file == "project.ron", to_string(plan.error()));
    if (!plan) return 0;
    FUZZ_REQUIRE(history.disk.apply(*plan, SIZE_MAX));
    const Result<ScanPlan> second = plan_scan(history.disk.memory, "", options);
    FUZZ_REQUIRE(second && second->changes.empty());

    const Result<AssetIndex> listed =
        AssetIndex::from_manifest(*load_document(history.disk.memory, options.manifest));
    FUZZ_REQUIRE_WITH(listed, to_string(listed.error()));
    const AssetIndex found = history.disk.index();
    FUZZ_REQUIRE(listed->entries().size() == found.entries().size());
    for (const auto& [path, id] : found.entries()) FUZZ_REQUIRE(listed->id_of(path) == id);
    return 0;
}
