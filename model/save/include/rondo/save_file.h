// A save on disk, with a backup. Whenever the game or the power stops, a whole save is left.
//
//     rondo::SaveFile file("saves/one.sav", {.game_version = 3});
//     auto loaded = file.load_slot_bank();
//     if (loaded.error().code == "no-save") start_a_new_game();
//     ...
//     rondo::Result<> saved = file.write(bank);
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/level_archive.h"
#include "rondo/slot_bank.h"

namespace rondo {

struct SaveFileOptions {
    // The operating system's files if null. It must outlive the SaveFile.
    FileSystem* files = nullptr;
    // write() puts this number in each save. A save with a higher one is newer, and is neither
    // loaded nor overwritten.
    std::uint32_t game_version = 0;
    // Holds the bytes that are read, and the bank or archive that is loaded.
    Allocator allocator{};
    // In bytes. A larger save, or level of an archive, is refused with `too-large`.
    std::uint64_t max_memory = default_save_memory;
};

// A save that was loaded, and where it came from.
template <class T>
struct Loaded {
    T save{};
    // The version of the game that wrote it. 0 for a format that stores none.
    std::uint32_t game_version = 0;
    // Set if this is the backup: a `loaded-backup` warning that says why the newest save did not
    // load.
    std::optional<Diagnostic> from_backup{};
};

// One save's path and its backup, `PATH.bak`, for one thread at a time. Several SaveFiles, in any
// processes, may write to one path: the last wins, whole. Keep one for as long as the game runs,
// since it remembers which files it has found valid, and so need not read them again before each
// write.
class RONDO_API SaveFile {
public:
    // Touches no file yet.
    explicit SaveFile(std::string path, const SaveFileOptions& options = {});

    // Loads a slot bank, from the backup if the save is missing or damaged. It changes no file.
    // Among its errors:
    //   no-save        neither exists
    //   damaged-save   those that exist are damaged
    //   newer-save     a later version of the game or of Rondo wrote it
    Result<Loaded<SlotBank>> load_slot_bank();
    // Loads a level archive, with the fallback and the errors of load_slot_bank().
    Result<Loaded<LevelArchive>> load_level_archive();
    // Loads the bytes of a save in any format that Rondo knows, such as scene state, with the
    // fallback and the errors of load_slot_bank().
    Result<Loaded<Buffer>> load_bytes();

    // Saves the bank, and returns once it is on the disk, in a folder that it makes if need be. The
    // save before becomes the backup if it is valid, and is renamed to `PATH.damaged` if not. Fails
    // with `newer-save` if that one is newer, and with `empty-bank` for a bank of no slots.
    Result<> write(const SlotBank& bank);
    // Saves the archive, by the same steps as write() of a bank.
    Result<> write(const LevelArchive& archive);
    // Saves bytes in any format that Rondo knows, by the same steps as write(). It refuses what
    // load_bytes() would refuse. The bytes keep the game version that they have.
    Result<> write_bytes(std::string_view bytes);

    // Deletes the save and its backup, and returns once that is on the disk. It succeeds if there
    // is none. If it is cut short, the newest save that loaded before still loads, or none does.
    // Files that were set aside, such as `PATH.damaged`, stay.
    Result<> remove();

private:
    enum class Condition : std::uint8_t { missing, valid, damaged, newer };

    // The save or its backup.
    struct Generation {
        std::string path{};
        std::optional<FileInfo> valid_as{};  // the file, when it was last found valid
    };

    template <class T>
    Result<Loaded<T>> load();
    Result<> locate();
    template <class T>
    Result<Loaded<T>> read(Generation& generation);
    Result<std::uint32_t> accepted_version(std::string_view bytes, std::string_view file) const;
    Result<Condition> examine(Generation& generation);
    Result<> write_parts(std::span<const std::string_view> parts);
    Result<> install(const std::string& temporary);
    Result<> replace_with(const std::string& temporary);
    Result<> make_way();

    std::string path_;
    SaveFileOptions options_;
    FileSystem* files_;
    Generation primary_;
    Generation backup_;
    bool has_swept_ = false;
};

}  // namespace rondo
