// Any bytes XORed over a real cache, and cut to their length: the plan is the same as without it.
#include <string>

#include "rondo/asset_scan.h"
#include "rondo/memory_file_system.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    constexpr std::string_view cache_file = ".rondo/assets.cache";
    MemoryFileSystem files{{"a.png", "picture"}};
    const Result<ScanPlan> expected = plan_scan(files, "", {.threads = 1});
    const Result<Buffer> real = read_file(files, cache_file);
    FUZZ_REQUIRE(real && expected->changes.size() == 1);

    std::string cache(fuzz::as_text(data, size));
    for (std::size_t i = 0; i < size && i < real->size(); ++i) {
        cache[i] = static_cast<char>(cache[i] ^ real->data()[i]);
    }
    FUZZ_REQUIRE(files.put(cache_file, cache));
    const Result<ScanPlan> plan = plan_scan(files, "", {.update_cache = false, .threads = 1});
    FUZZ_REQUIRE(plan && plan->diagnostics.empty() && plan->changes.size() == 1);
    FUZZ_REQUIRE(plan->changes[0].edit.after == expected->changes[0].edit.after);
    FUZZ_REQUIRE((plan->hashed_count == 0) == (cache == real->view()));
    return 0;
}
