// Scene state that decodes is encoded, dumped and packed to the same bytes.
#include "rondo/scene_state.h"
#include "support/saves.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string bytes = fuzz::with_sound_header(std::string(fuzz::as_text(data, size)), "SS");
    if (!fuzz::require_round_trip_or_refusal(bytes)) return 0;
    const Result<SceneChanges> changes = decode_scene_state(bytes);
    FUZZ_REQUIRE(changes);
    FUZZ_REQUIRE(encode_scene_state(*changes, read_save_header(bytes)->game_version)->view() ==
                 bytes);
    return 0;
}
