// Formatting or copying any document keeps what it holds. An input that is no RON steers a
// generator instead, so that no run is wasted.
#include "generator/generator.h"
#include "generator/spaced_text.h"
#include "rondo/parser.h"
#include "support/require.h"
#include "support/writing_invariants.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = rondo::fuzz::as_text(data, size);
    rondo::fuzz::Random random(text);
    rondo::Result<rondo::Document> document = rondo::parse(text);
    if (!document) {
        document = rondo::parse(size % 2 == 0 ? rondo::fuzz::generate(random).text
                                              : rondo::fuzz::spaced_text(random));
    }
    FUZZ_REQUIRE(document);
    const rondo::FormatOptions narrow{.width = static_cast<std::uint32_t>(size % 48),
                                      .indent = size % 3 == 0 ? "\t\t\t" : " "};
    for (const std::string& violation :
         {rondo::fuzz::find_format_violation(*document, {}),
          rondo::fuzz::find_format_violation(*document, narrow),
          rondo::fuzz::find_format_violation(*document, {.compact = true}),
          rondo::fuzz::find_copy_violation(*document)}) {
        FUZZ_REQUIRE_WITH(violation.empty(), violation);
    }
    return 0;
}
