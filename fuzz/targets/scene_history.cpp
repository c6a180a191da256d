// The input is a series of operations: a game plays, saves, loads and reloads, while a designer
// edits its level and molds and undoes those edits. No saved progress may be lost.
#include "support/require.h"
#include "support/saved_progress.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::fuzz::Random random(rondo::fuzz::as_text(data, size));
    FUZZ_REQUIRE_NONE(rondo::fuzz::ProgressHistory::run(random));
    return 0;
}
