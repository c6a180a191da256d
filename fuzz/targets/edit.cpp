// Random edits to any text give the same document as on a plain tree, and change nothing else.
// The input's first line chooses the edits, and the rest is the text.
#include "rondo/parser.h"
#include "support/edit_model.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    const std::string_view script = input.substr(0, input.find('\n') + 1);
    const auto document = rondo::parse(input.substr(script.size()), {.max_depth = 64});
    if (!document) return 0;
    rondo::fuzz::Random random(script);
    const std::string violation =
        rondo::fuzz::find_edit_violation(*document, random, script.size() / 4);
    FUZZ_REQUIRE_WITH(violation.empty(), violation);
    return 0;
}
