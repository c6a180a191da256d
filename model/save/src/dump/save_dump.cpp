// Recognises a save or a dump, and hands it to the code for its format.
#include "rondo/save_dump.h"

#include <string>
#include <utility>

#include "dump/dump.h"
#include "game_format.h"
#include "header.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/level_archive.h"
#include "rondo/slot_bank.h"
#include "validation.h"

namespace rondo {
namespace {

Result<Buffer> adopt_string(Result<std::string> text) {
    if (!text) return text.error();
    return Buffer::adopt(std::move(*text));
}

Result<SaveHeader> recognise_save(std::string_view bytes, std::string_view file) {
    if (detail::begins_as_a_save(bytes)) return read_save_header(bytes, file);
    std::string message = "this is not a slot bank, a level archive, scene state";
    for (const detail::GameFormat& game : detail::game_formats())
        message.append(" or ").append(game.description);
    return Diagnostic{"not-a-save", std::move(message), {std::string(file)}};
}

std::vector<Diagnostic> inspect_archive(std::string_view bytes, const SaveOptions& options) {
    const Result<LevelArchive> archive = LevelArchive::from_bytes(bytes, options);
    if (!archive) return {archive.error()};
    std::vector<Diagnostic> findings;
    for (const std::string_view key : archive->keys()) {
        const Result<Buffer> content = archive->read(key);
        if (!content) findings.push_back(content.error());
        // What a level holds is the game's affair, unless it is in one of our formats.
        if (!content->view().starts_with(detail::save_magic)) continue;
        const Result<> valid = detail::validate_save(content->view(), options);
        if (valid) continue;
        findings.push_back({valid.error().code,
                            "in the level " + detail::in_backticks(key) + ", at byte " +
                                std::to_string(valid.error().place.offset) + ": " +
                                valid.error().message,
                            {std::string(options.file)}});
    }
    return findings;
}

}  // namespace

Result<Buffer> dump_save(std::string_view bytes, const DumpOptions& options) RONDO_TRY {
    if (const detail::GameFormat* game = detail::game_format_of(bytes)) {
        return adopt_string(game->dump(bytes, options.file));
    }
    const Result<SaveHeader> header = recognise_save(bytes, options.file);
    if (!header) return header.error();
    const auto dump = header->format == SaveFormat::slot_bank       ? detail::dump_bank
                      : header->format == SaveFormat::level_archive ? detail::dump_archive
                                                                    : detail::dump_state;
    Writer out({.allocator = options.allocator});
    if (const Result<> done = dump(out, bytes, options); !done) return done.error();
    return out.finish();
}
RONDO_OR_OUT_OF_MEMORY

Result<Buffer> pack_save(const Value& dump, const DumpOptions& options) RONDO_TRY {
    if (!dump) return dump.error();
    if (dump.name() == detail::bank_dump_name) return detail::pack_bank(dump, options);
    if (dump.name() == detail::archive_dump_name) return detail::pack_archive(dump, options);
    if (dump.name() == detail::state_dump_name) return detail::pack_state(dump, options);
    std::string message = "a dump is a struct named SlotBank, LevelArchive, SceneState";
    for (const detail::GameFormat& game : detail::game_formats()) {
        if (dump.name() == game.dump_name) return adopt_string(game.pack(dump));
        message.append(" or ").append(game.dump_name);
    }
    return Diagnostic{detail::bad_save_dump, std::move(message), dump.place()};
}
RONDO_OR_OUT_OF_MEMORY

std::vector<Diagnostic> inspect_save(std::string_view bytes, const DumpOptions& options) RONDO_TRY {
    if (const detail::GameFormat* game = detail::game_format_of(bytes)) {
        return game->inspect(bytes, options.file);
    }
    const Result<SaveHeader> header = recognise_save(bytes, options.file);
    if (!header) return {header.error()};
    const SaveOptions limits = detail::save_options_of(options);
    if (header->format == SaveFormat::level_archive) return inspect_archive(bytes, limits);

    Result<> sound = detail::validate_save(bytes, limits);
    if (sound && header->format == SaveFormat::slot_bank && options.layout != nullptr) {
        Result<SlotBank> bank = SlotBank::from_bytes(bytes, limits);
        sound = bank ? bank->use_layout(*options.layout) : bank.error();
    }
    if (sound) return {};
    Diagnostic finding = sound.error();
    finding.place.file = options.file;
    return {finding};
}
RONDO_ON_OUT_OF_MEMORY(return {out_of_memory()})

}  // namespace rondo
