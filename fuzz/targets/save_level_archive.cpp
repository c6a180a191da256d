// An archive that loads is saved to the same bytes, and each level has its declared size.
#include <algorithm>

#include "rondo/level_archive.h"
#include "support/saves.h"

namespace {

using rondo::fuzz::save_field;

// Follows the rows as far as they go, gives each level its CRC, and ends the table there.
std::string repaired_archive(std::string bytes) {
    if (bytes.size() < 48) bytes.resize(48);
    std::vector<std::size_t> rows;
    std::size_t end = 48;
    while (rows.size() < save_field(bytes, 40, 4) && end + 16 <= bytes.size()) {
        rows.push_back(end);
        end = std::min(end + 16 + save_field(bytes, end + 14, 2), bytes.size());
    }
    std::string_view tail = std::string_view(bytes).substr(end);
    for (const std::size_t row : rows) {
        const std::string_view stored = tail.substr(0, save_field(bytes, row, 4));
        rondo::fuzz::set_save_field(bytes, row + 8, 4, rondo::fuzz::plain_crc(stored));
        tail.remove_prefix(stored.size());
    }
    return rondo::fuzz::with_sound_header(bytes, "LA", end - 40);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string bytes = repaired_archive(std::string(fuzz::as_text(data, size)));
    const bool is_sound = fuzz::require_round_trip_or_refusal(bytes);
    const auto archive = LevelArchive::from_bytes(bytes, {{}, {}, fuzz::save_limits.max_memory});
    FUZZ_REQUIRE(archive || !is_sound);
    if (!archive) return 0;
    FUZZ_REQUIRE(archive->to_bytes(read_save_header(bytes)->game_version)->view() == bytes);
    for (const std::string_view key : archive->keys()) {
        const Result<Buffer> level = archive->read(key);
        FUZZ_REQUIRE(level ? level->size() == archive->info(key)->size : !is_sound);
    }
    return 0;
}
