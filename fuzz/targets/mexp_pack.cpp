// An edited dump is refused with a place, or gives a file that dumps and packs to itself.
#include "rondo/mexp/tools.h"
#include "rondo/parser.h"
#include "support/by_value.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const Result<Document> document = parse(fuzz::as_text(data, size));
    if (!document) return 0;
    const Result<std::string> file = mexp::pack(document->root());
    if (!file) {
        FUZZ_REQUIRE_WITH(file.error().place.line != 0, to_string(file.error()));
        return 0;
    }
    FUZZ_REQUIRE(mexp::read_variable(*file));
    // It fails if the name promises another kind of payload.
    const Result<std::string> text = mexp::dump(*file);
    if (text) FUZZ_REQUIRE(*mexp::pack(parse(*text)->root()) == *file);
    return 0;
}

FUZZ_BY_VALUE("")
