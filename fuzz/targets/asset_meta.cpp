// Any bytes as a `.meta` file: a scan keeps its ID, or reports it and leaves it alone.
#include "rondo/asset_index.h"
#include "rondo/asset_scan.h"
#include "rondo/memory_file_system.h"
#include "support/by_value.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    MemoryFileSystem files{{"a.png", "picture"}, {"a.png.meta", fuzz::as_text(data, size)}};
    const ScanOptions options{.update_cache = false, .threads = 1};
    const AssetId id = AssetIndex::from_project(files, "")->id_of("a.png");
    const Result<ScanPlan> plan = plan_scan(files, "", options);
    FUZZ_REQUIRE(plan && plan->diagnostics.size() == (id ? 0U : 1U));
    FUZZ_REQUIRE(id || plan->changes.empty());
    if (plan->changes.empty()) return 0;

    for (const Result<>& result : apply_scan(files, *plan, options)) FUZZ_REQUIRE(result);
    FUZZ_REQUIRE(AssetIndex::from_project(files, "")->id_of("a.png") == id);
    FUZZ_REQUIRE(plan_scan(files, "", options)->changes.empty());
    return 0;
}

FUZZ_BY_VALUE("")
