// The input chooses a series of an editor's messages to the language server. It is also sent to a
// server as it is.
#include "support/editor_session.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    rondo::fuzz::Random random(input);
    FUZZ_REQUIRE_NONE(rondo::fuzz::EditorSession::run(random, input));
    return 0;
}
