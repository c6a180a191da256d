// Each change of either side of a merge is in the result or in a conflict.
// The input chooses a series of the editor's operations for the base and for each side.
#include "support/merge_law.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::fuzz::Random random(rondo::fuzz::as_text(data, size));
    FUZZ_REQUIRE_NONE(rondo::fuzz::MergeLaw(random).find_violation());
    return 0;
}
