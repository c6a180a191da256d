// Any bytes give tokens that cover them and a well-formed tree, with the strict parser's verdict.

#include "support/require.h"
#include "support/syntax_invariants.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const ParseOptions options{.extensions = {.unwrap_variant_newtypes = size % 4 == 0}};
    FUZZ_REQUIRE_NONE(fuzz::find_tolerant_violation(fuzz::as_text(data, size), options));
    return 0;
}
