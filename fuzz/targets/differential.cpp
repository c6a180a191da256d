// Rondo and the `ron` crate agree on any bytes, but for the known differences.

#include "oracle/compare.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    FUZZ_REQUIRE_NONE(rondo::oracle::compare(rondo::fuzz::as_text(data, size)).problem);
    return 0;
}
