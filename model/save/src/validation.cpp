#include "validation.h"

#include "game_format.h"
#include "rondo/detail/collector.h"
#include "rondo/detail/state_record.h"
#include "rondo/level_archive.h"
#include "rondo/slot_bank.h"

namespace rondo::detail {

Result<> validate_save(std::string_view bytes, const SaveOptions& options) {
    if (const GameFormat* game = game_format_of(bytes)) {
        const std::vector<Diagnostic> findings = game->inspect(bytes, options.file);
        if (const Diagnostic* error = first_error(findings)) return *error;
        return {};
    }
    const Result<SaveHeader> header = read_save_header(bytes, options.file);
    if (!header) return header.error();
    const auto without_value = [](const auto& loaded) {
        return loaded ? Result<>() : loaded.error();
    };
    switch (header->format) {
        case SaveFormat::slot_bank:
            return without_value(SlotBank::from_bytes(bytes, options));
        case SaveFormat::level_archive:
            return without_value(LevelArchive::from_bytes(bytes, options));
        default:
            return without_value(decode_state(bytes, options));
    }
}

}  // namespace rondo::detail
