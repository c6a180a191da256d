// Any bytes XORed over a real cache, and cut to their length: the plan is the same as without it.
// With its checksum repaired the cache is believed, and a scan without it then puts that right.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string>

#include "rondo/asset_scan.h"
#include "rondo/memory_file_system.h"
#include "support/require.h"

namespace {

using namespace rondo;

constexpr std::string_view cache_file = ".rondo/assets.cache";
const ScanOptions keeping_the_cache{.update_cache = false, .threads = 1};

std::string with_sound_checksum(std::string cache) {
    constexpr std::size_t record_size = 48;
    cache.resize(cache.size() / record_size * record_size);
    const XXH128_hash_t hash = XXH3_128bits_withSeed(cache.data(), cache.size(), 1);
    const std::uint64_t halves[] = {hash.high64, hash.low64};
    return cache.append(reinterpret_cast<const char*>(halves), sizeof halves);
}

ScanPlan plan_of(FileSystem& files) {
    Result<ScanPlan> plan = plan_scan(files, "", keeping_the_cache);
    FUZZ_REQUIRE_WITH(plan, to_string(plan.error()));
    return *std::move(plan);
}

void scan_whole(FileSystem& files) {
    for (const Result<>& result : apply_scan(files, plan_of(files), keeping_the_cache)) {
        FUZZ_REQUIRE_WITH(result, to_string(result.error()));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::string_view meta = R"((version: 1, id: "11111111111111111111111111111111",
        hash: "xxh3-128:ce8f15881282a4001982e3a7bb241055"))";
    MemoryFileSystem files{{"a.png", "picture"}, {"b.png", "0"}, {"b.png.meta", meta}};
    const Result<ScanPlan> expected = plan_scan(files, "", {.threads = 1});
    const std::string real(read_file(files, cache_file)->view());
    FUZZ_REQUIRE(expected->changes.size() == 1 && with_sound_checksum(real) == real);

    std::string cache(fuzz::as_text(data, size));
    for (std::size_t i = 0; i < size && i < real.size(); ++i) {
        cache[i] = static_cast<char>(cache[i] ^ real[i]);
    }
    FUZZ_REQUIRE(files.put(cache_file, cache));
    const ScanPlan plan = plan_of(files);
    FUZZ_REQUIRE(plan.diagnostics.empty() && plan.changes.size() == 1);
    FUZZ_REQUIRE(plan.changes[0].edit.after == expected->changes[0].edit.after);
    FUZZ_REQUIRE((plan.hashed_count == 0) == (cache == real));

    FUZZ_REQUIRE(files.put(cache_file, with_sound_checksum(cache)));
    scan_whole(files);
    FUZZ_REQUIRE(files.remove(cache_file));
    scan_whole(files);
    const ScanPlan last = plan_of(files);
    FUZZ_REQUIRE(last.changes.empty() && last.diagnostics.empty());
    return 0;
}
