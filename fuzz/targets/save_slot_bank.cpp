// A slot bank that loads is saved, dumped and packed to the same bytes.
#include "rondo/slot_bank.h"
#include "support/saves.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string input(fuzz::as_text(data, size));
    for (const std::string& bytes : {input, fuzz::with_sound_header(input, "SB")}) {
        const bool is_valid = fuzz::require_round_trip_or_refusal(bytes);
        const Result<SlotBank> bank =
            SlotBank::from_bytes(bytes, {{}, {}, fuzz::save_limits.max_memory});
        if (!bank) continue;
        FUZZ_REQUIRE(is_valid);
        FUZZ_REQUIRE(bank->to_bytes(read_save_header(bytes)->game_version)->view() == bytes);
    }
    return 0;
}
