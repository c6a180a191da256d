// The input chooses a Writer's calls. The text must read back as what was written.
#include "support/require.h"
#include "support/writing_invariants.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::fuzz::Random random(rondo::fuzz::as_text(data, size));
    const std::string violation = rondo::fuzz::find_writer_violation(random);
    FUZZ_REQUIRE_WITH(violation.empty(), violation);
    return 0;
}
