// The pull reader gives the values, the error code and the place that parse() gives, from a buffer
// and from a stream that is cut at any point. What a skip accepts depends on neither the cut nor
// the kernel.

#include "support/pull_invariants.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string_view text = fuzz::as_text(data, size);
    // Cutting at every point takes quadratic time, so past 256 bytes the cuts are spread out. The
    // stream of single bytes still has them all.
    FUZZ_REQUIRE_NONE(fuzz::find_pull_difference(text, 1 + size * size / (256 * 256 + 1)));
    constexpr Kernel others[] = {Kernel::portable, Kernel::swar, Kernel::sse2};
    const Kernel other = is_supported(others[size % 3]) ? others[size % 3] : Kernel::portable;
    FUZZ_REQUIRE_NONE(fuzz::find_pull_difference(
        text, 1 + size / 4,
        {.max_depth = 4, .extensions = {.unwrap_variant_newtypes = true}, .kernel = other}));
    return 0;
}
