// Scene state that decodes is encoded, dumped and packed to the same bytes.
#include "support/saves.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string bytes = fuzz::with_sound_header(std::string(fuzz::as_text(data, size)), "SS");
    fuzz::require_round_trip_or_refusal(bytes);
    return 0;
}
