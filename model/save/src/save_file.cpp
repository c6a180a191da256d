#include "rondo/save_file.h"

#include <type_traits>
#include <utility>

#include "archive/archive_access.h"
#include "header.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/temporary_file.h"
#include "rondo/files.h"
#include "rondo/path.h"
#include "validation.h"

namespace rondo {
namespace {

bool is_missing(const Diagnostic& error) { return is_error(error, FileError::not_found); }

// The other errors say nothing against the file: it may load on another try, or with more memory.
bool is_damage(const Diagnostic& error) {
    return !error.code.starts_with("io-") && error.code != out_of_memory().code &&
           error.code != "too-large" && error.code != detail::newer_save &&
           error.code != detail::wrong_save_format;
}

// Not by `changed`, which renaming moves on. Where a file system keeps no times, nothing shows that
// a file is untouched: all of a game's slot banks have one size.
bool is_same_file(const FileInfo& a, const FileInfo& b) {
    return a.modified != 0 && a.modified == b.modified && a.identity == b.identity &&
           a.size == b.size;
}

// A SlotBank, a LevelArchive, or the bytes themselves if they are a valid save of any format.
template <class T>
Result<T> decode_as(Buffer bytes, const SaveOptions& options) {
    if constexpr (std::is_same_v<T, Buffer>) {
        const Result<> valid = detail::validate_save(bytes.view(), options);
        return valid ? Result<T>(std::move(bytes)) : valid.error();
    } else {
        return T::from_bytes(bytes.view(), options);
    }
}

Diagnostic backup_warning(const Diagnostic& cause, const std::string& path) {
    Diagnostic warning{"loaded-backup", {}, {path}, {}, Severity::warning};
    warning.message = std::string("the save is ") + (is_missing(cause) ? "missing" : "damaged") +
                      ", so the one before it was loaded";
    if (!is_missing(cause)) warning.notes.push_back({cause.message, cause.place});
    return warning;
}

Diagnostic neither_loads(const Diagnostic& primary, const Diagnostic& backup,
                         const std::string& path) {
    if (!is_missing(backup) && !is_damage(backup)) return backup;
    if (is_missing(primary) && is_missing(backup)) return {"no-save", "there is no save", {path}};
    Diagnostic error{detail::damaged_save,
                     is_missing(primary)  ? "the save is missing, and its backup is damaged"
                     : is_missing(backup) ? "the save is damaged, and has no backup"
                                          : "the save and its backup are both damaged",
                     {path}};
    for (const Diagnostic* cause : {&primary, &backup}) {
        if (!is_missing(*cause)) error.notes.push_back({cause->message, cause->place});
    }
    return error;
}

// Another writer may have moved the file first, which serves as well.
Result<> rename_if_present(FileSystem& files, const std::string& from, const std::string& to) {
    Result<> renamed = files.rename(from, to);
    return is_missing(renamed.error()) ? Result<>() : std::move(renamed);
}

Result<> set_aside(FileSystem& files, const std::string& path, const char* suffix) {
    for (unsigned number = 1;; ++number) {
        const std::string aside = path + suffix + (number == 1 ? "" : "." + std::to_string(number));
        const Result<FileInfo> taken = files.stat(aside);
        if (is_missing(taken.error())) return rename_if_present(files, path, aside);
        if (!taken) return taken.error();
    }
}

// A new folder's own name must reach the disk too, or a power cut would take the save with it.
Result<> make_durable_folders(FileSystem& files, std::string_view folder) {
    std::string_view existing = folder;
    for (; !path::name(existing).empty(); existing = path::parent(existing)) {
        const Result<FileInfo> info = files.stat(existing);
        if (info) break;
        if (!is_missing(info.error())) return info.error();
    }
    if (existing == folder) return {};
    Result<> done = make_folders(files, folder);
    while (done && folder != existing) {
        folder = path::parent(folder);
        done = files.sync_folder(folder);
    }
    return done;
}

// A game that is killed while it saves leaves its temporary file. A recent one may be in use.
void sweep_temporaries(FileSystem& files, const std::string& target, std::int64_t now) {
    constexpr std::int64_t hour = 3600 * std::int64_t{1'000'000'000};
    if (now < hour) return;
    for (const FolderEntry& entry : *files.list(path::parent(target))) {
        if (!detail::is_temporary_of(entry.name, target)) continue;
        const std::string temporary = path::join(path::parent(target), entry.name);
        const Result<FileInfo> info = files.stat(temporary);
        if (info && info->modified < now - hour) static_cast<void>(files.remove(temporary));
    }
}

}  // namespace

SaveFile::SaveFile(std::string path, const SaveFileOptions& options)
    : path_(std::move(path)),
      options_(options),
      files_(options.files != nullptr ? options.files : &native_file_system()) {}

// The backup lies beside what a link leads to, since files are renamed within one disk only.
Result<> SaveFile::locate() {
    Result<std::string> target = detail::replacement_target(*files_, path_);
    if (!target && !is_missing(target.error())) return target.error();
    primary_.path = target ? *target : path_;
    backup_.path = primary_.path + ".bak";
    return {};
}

Result<std::uint32_t> SaveFile::accepted_version(std::string_view bytes,
                                                 std::string_view file) const {
    const std::uint32_t version = read_save_header(bytes)->game_version;
    if (version <= options_.game_version) return version;
    return Diagnostic{detail::newer_save,
                      "the save is from version " + std::to_string(version) +
                          " of the game, and this is version " +
                          std::to_string(options_.game_version),
                      {std::string(file)}};
}

template <class T>
Result<Loaded<T>> SaveFile::read(Generation& generation) {
    generation.valid_as.reset();
    // Before reading, so that a file that is replaced in between is not taken for the one read.
    const Result<FileInfo> info = files_->stat(generation.path);
    if (!info) return info.error();
    Result<Buffer> bytes = read_file(
        *files_, generation.path,
        {.allocator = options_.allocator, .max_size = options_.max_memory, .only_regular = true});
    if (!bytes) return bytes.error();
    const Result<std::uint32_t> version = accepted_version(bytes->view(), generation.path);
    if (!version) return version.error();
    Result<T> save =
        decode_as<T>(std::move(*bytes), {generation.path, options_.allocator, options_.max_memory});
    if (!save) return save.error();
    generation.valid_as = *info;
    return Loaded<T>{std::move(*save), *version};
}

Result<SaveFile::Condition> SaveFile::examine(Generation& generation) {
    if (generation.valid_as) {
        const Result<FileInfo> info = files_->stat(generation.path);
        if (info && is_same_file(*info, *generation.valid_as)) return Condition::valid;
    }
    const Result<Loaded<Buffer>> outcome = read<Buffer>(generation);
    if (outcome) return Condition::valid;
    if (is_missing(outcome.error())) return Condition::missing;
    if (outcome.error().code == detail::newer_save) return Condition::newer;
    if (is_damage(outcome.error())) return Condition::damaged;
    return outcome.error();
}

template <class T>
Result<Loaded<T>> SaveFile::load() {
    if (const Result<> located = locate(); !located) return located.error();
    // The first write replaces the backup, and must know that it is fit to go. It is read now,
    // while the player waits anyway, and first, so that two saves are never in memory together.
    static_cast<void>(examine(backup_));

    Result<Loaded<T>> primary = read<T>(primary_);
    if (primary || (!is_missing(primary.error()) && !is_damage(primary.error()))) return primary;
    Result<Loaded<T>> backup = read<T>(backup_);
    if (!backup) return neither_loads(primary.error(), backup.error(), path_);
    backup->from_backup = backup_warning(primary.error(), path_);
    return backup;
}

Result<Loaded<SlotBank>> SaveFile::load_slot_bank() RONDO_TRY { return load<SlotBank>(); }
RONDO_OR_OUT_OF_MEMORY

Result<Loaded<LevelArchive>> SaveFile::load_level_archive() RONDO_TRY {
    return load<LevelArchive>();
}
RONDO_OR_OUT_OF_MEMORY

Result<Loaded<Buffer>> SaveFile::load_bytes() RONDO_TRY { return load<Buffer>(); }
RONDO_OR_OUT_OF_MEMORY

// Leaves no file under the save's name. From here to the next rename, a load takes the backup.
Result<> SaveFile::make_way() {
    const Result<Condition> primary = examine(primary_);
    if (!primary) return primary.error();
    if (*primary == Condition::missing) return {};
    if (*primary == Condition::damaged) return set_aside(*files_, primary_.path, ".damaged");
    if (*primary == Condition::newer) {
        return Diagnostic{detail::newer_save,
                          "the save is from a newer version, and is not to be overwritten",
                          {path_}};
    }

    const Result<Condition> backup = examine(backup_);
    if (backup.error().code == out_of_memory().code) return backup.error();
    Result<> done;
    // A bad sector under the backup must not stop every later save.
    if (!backup) done = set_aside(*files_, backup_.path, ".unread");
    if (*backup == Condition::damaged) done = set_aside(*files_, backup_.path, ".damaged");
    if (*backup == Condition::newer) done = set_aside(*files_, backup_.path, ".newer");
    if (done) done = rename_if_present(*files_, primary_.path, backup_.path);
    if (done) backup_.valid_as = primary_.valid_as;
    return done;
}

// Without the locks, another writer's sound save could arrive between judging the file and renaming
// it, and be put aside as damaged. The folder's lock covers the time in which the save has no file,
// and the file's lock keeps out a FileUpdate.
Result<> SaveFile::replace_with(const std::string& temporary) {
    const std::unique_ptr<FileLock> folder_lock = files_->lock_file(path::parent(primary_.path));
    const std::unique_ptr<FileLock> file_lock = files_->lock_file(primary_.path);
    if (Result<> done = make_way(); !done) return done;
    return files_->rename(temporary, primary_.path);
}

Result<> SaveFile::install(const std::string& temporary) RONDO_TRY {
    // Taken now: once the file has the save's name, another writer may replace it.
    const Result<FileInfo> written = files_->stat(temporary);
    if (!written) return written.error();
    if (Result<> done = replace_with(temporary); !done) return done;
    primary_.valid_as = *written;
    if (!std::exchange(has_swept_, true)) {
        sweep_temporaries(*files_, primary_.path, written->modified);
    }
    return files_->sync_folder(path::parent(primary_.path));
}
RONDO_OR_OUT_OF_MEMORY

Result<> SaveFile::write_parts(std::span<const std::string_view> parts) {
    std::uint64_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    // It could not be loaded again.
    if (size > options_.max_memory) {
        return detail::over_memory_limit("the save", size, {path_, {}, options_.max_memory});
    }
    Result<> done = make_durable_folders(*files_, path::parent(path_));
    if (done) done = locate();
    if (!done) return detail::write_error(done.error(), path_);

    const auto temporary = detail::write_temporary(*files_, primary_.path, parts, true);
    if (!temporary) return detail::write_error(temporary.error(), path_);
    done = install(*temporary);
    if (done) return {};
    static_cast<void>(files_->remove(*temporary));
    return detail::write_error(done.error(), path_);
}

Result<> SaveFile::write(const SlotBank& bank) RONDO_TRY {
    // It is what a failed load leaves, and two autosaves of it would push the player's save out.
    if (bank.size() == 0) {
        return Diagnostic{
            "empty-bank",
            "the bank has no slots: it was never created or loaded, or was moved away",
            {path_}};
    }
    const Result<Buffer> bytes = bank.to_bytes(options_.game_version);
    if (!bytes) return bytes.error();
    const std::string_view whole = bytes->view();
    return write_parts({&whole, 1});
}
RONDO_OR_OUT_OF_MEMORY

Result<> SaveFile::write(const LevelArchive& archive) RONDO_TRY {
    const auto file = detail::ArchiveAccess::parts(archive, options_.game_version);
    if (!file) return file.error();
    return write_parts({file->parts.data(), file->parts.size()});
}
RONDO_OR_OUT_OF_MEMORY

Result<> SaveFile::write_bytes(std::string_view bytes) RONDO_TRY {
    if (const auto version = accepted_version(bytes, path_); !version) return version.error();
    Result<> valid = detail::validate_save(bytes, {{}, options_.allocator, options_.max_memory});
    return valid ? write_parts({&bytes, 1}) : std::move(valid);
}
RONDO_OR_OUT_OF_MEMORY

// The backup's removal reaches the disk first, or an older save could come back after a power cut.
Result<> SaveFile::remove() RONDO_TRY {
    if (Result<> located = locate(); !located) return located;
    const std::string_view folder = path::parent(primary_.path);
    const std::unique_ptr<FileLock> folder_lock = files_->lock_file(folder);
    const std::unique_ptr<FileLock> file_lock = files_->lock_file(primary_.path);
    for (Generation* generation : {&backup_, &primary_}) {
        generation->valid_as.reset();
        Result<> done = files_->remove(generation->path);
        if (is_missing(done.error())) continue;
        if (done) done = files_->sync_folder(folder);
        if (!done) return done;
    }
    return {};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
