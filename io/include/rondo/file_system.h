// The one door through which Rondo reaches files. To use it, see rondo/files.h. To put Rondo on an
// engine's pack files, derive from FileSystem and write read():
//
//     struct Pack : rondo::FileSystem {
//         rondo::Result<rondo::Buffer> read(std::string_view path,
//                                           const rondo::ReadOptions&) override {
//             if (auto* entry = find(path)) return rondo::Buffer::borrow(entry->bytes);
//             return rondo::file_error(rondo::FileError::not_found, path);
//         }
//     };
//
// Paths are UTF-8 with `/` between names. Rondo may call one FileSystem from several threads.
//
// Every virtual function here is inline, so a program built with RTTI emits the type information
// that the library lacks. Do not use dynamic_cast or typeid on an object that Rondo made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/allocator.h"
#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

// Each is the diagnostic code of the same name: `io-not-found`, `io-exists` and so on.
enum class FileError : std::uint8_t {
    not_found,
    exists,
    denied,
    full,
    not_a_file,
    not_a_folder,
    link_loop,
    bad_path,
    unsupported,
    failed,
};

// The diagnostic for `error` at `path`. Without a `message`, it has the usual one for the error.
[[nodiscard]] RONDO_API Diagnostic file_error(FileError error, std::string_view path,
                                              std::string_view message = {});
// Whether `diagnostic` has the code of `error`.
[[nodiscard]] RONDO_API bool is_error(const Diagnostic& diagnostic, FileError error) noexcept;

// `other` is a pipe, a device or a socket; in a listing, also a link that leads nowhere.
enum class FileKind : std::uint8_t { file, folder, other };

// Equal for two names of one file. `index` is zero where the file system cannot tell.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t index = 0;

    friend constexpr bool operator==(FileIdentity, FileIdentity) noexcept = default;
};

struct FileInfo {
    FileKind kind = FileKind::file;
    std::uint64_t size = 0;
    // Nanoseconds since 1970, or 0 if unknown. Programs can set `modified`, but not `changed`.
    std::int64_t modified = 0;
    std::int64_t changed = 0;
    FileIdentity identity{};

    friend constexpr bool operator==(const FileInfo&, const FileInfo&) noexcept = default;
};

struct FolderEntry {
    std::string name{};
    FileKind kind = FileKind::file;  // for a link, of what it leads to
    bool is_link = false;
};

struct ReadOptions {
    Allocator allocator{};
    // In bytes. A larger file is refused with `too-large`, before it is read if its size is known.
    std::uint64_t max_size = std::uint64_t{2} << 30;
    // Lets a large file be mapped in place of copied. The Buffer then shows what other programs
    // write into the file, and on POSIX reading it after they truncate the file raises SIGBUS.
    bool map = false;
    // Refuses a pipe or a device with `io-not-a-file`, where reading it might never end.
    bool only_regular = false;
};

// An open file, for one thread at a time.
class FileReader {
public:
    virtual ~FileReader() = default;
    // How many bytes it put in `into`, which may be fewer than fit. 0 at the end of the file.
    virtual Result<std::size_t> read(std::span<char> into) = 0;
};

// A new file, for one thread at a time. The destructor closes it if close() was not called.
class FileWriter {
public:
    virtual ~FileWriter() = default;
    // How many of the bytes it took: at least one, but maybe not all.
    virtual Result<std::size_t> write(std::string_view bytes) = 0;
    // Returns once the content would survive a power cut.
    virtual Result<> sync() = 0;
    // Some file systems report a full disk only here.
    virtual Result<> close() = 0;
};

// The right to change one file, which ends with this object.
class FileLock {
public:
    virtual ~FileLock() = default;
};

class FileSystem;

namespace detail {
RONDO_API Result<FileInfo> stat_by_reading(FileSystem& files, std::string_view path);
RONDO_API Result<std::unique_ptr<FileReader>> open_by_reading(FileSystem& files,
                                                              std::string_view path);
RONDO_API std::string path_without_links(std::string_view path);
RONDO_API Diagnostic cannot_list(std::string_view path);
RONDO_API Diagnostic cannot_write(std::string_view path);
}  // namespace detail

// Only read() is required. All but rename() and remove() follow symbolic links.
class FileSystem {
public:
    FileSystem() = default;
    FileSystem(const FileSystem&) = delete;
    FileSystem& operator=(const FileSystem&) = delete;
    virtual ~FileSystem() = default;

    // The whole file. It may ignore the options: read_file() checks the size again.
    virtual Result<Buffer> read(std::string_view path, const ReadOptions& options) = 0;

    // The file's kind, size and times. By default it reads the whole file to learn the size.
    virtual Result<FileInfo> stat(std::string_view path) {
        return detail::stat_by_reading(*this, path);
    }
    // A reader for a part of the file at a time. By default it reads the whole file first.
    virtual Result<std::unique_ptr<FileReader>> open(std::string_view path) {
        return detail::open_by_reading(*this, path);
    }

    // The entries of a folder, without `.` and `..`, in any order: list_folder() sorts them.
    virtual Result<std::vector<FolderEntry>> list(std::string_view folder) {
        return detail::cannot_list(folder);
    }
    // The path from the root, through no links. Its last name need not exist.
    virtual Result<std::string> real_path(std::string_view path) {
        return detail::path_without_links(path);
    }

    // The steps of a safe write. A read-only file system leaves them all as they are.

    // Makes a new file. Fails with `io-exists` if anything has that name. If the file `like`
    // exists, the new file gets its permissions and, where that is allowed, its owner.
    virtual Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                                       std::string_view /*like*/) {
        return detail::cannot_write(path);
    }
    // Replaces the file `to`, if there is one, in a single step.
    virtual Result<> rename(std::string_view from, std::string_view /*to*/) {
        return detail::cannot_write(from);
    }
    // Removes a file, a link or an empty folder.
    virtual Result<> remove(std::string_view path) { return detail::cannot_write(path); }
    // Makes one folder, whose parent exists. Fails with `io-exists` if anything has that name.
    virtual Result<> make_folder(std::string_view path) { return detail::cannot_write(path); }
    // Returns once the folder's names would survive a power cut.
    virtual Result<> sync_folder(std::string_view folder) { return detail::cannot_write(folder); }
    // Waits until no other thread or process holds the lock of this file or folder, and takes it.
    // Null if the path is missing, if there are no locks, or if the wait would be too long.
    virtual std::unique_ptr<FileLock> lock_file(std::string_view /*path*/) { return nullptr; }
};

// Passes every call on to another file system. Derive from it to watch, redirect or fail some.
class ForwardingFileSystem : public FileSystem {
public:
    explicit ForwardingFileSystem(FileSystem& next) noexcept : next_(&next) {}

    Result<Buffer> read(std::string_view path, const ReadOptions& options) override {
        return next_->read(path, options);
    }
    Result<FileInfo> stat(std::string_view path) override { return next_->stat(path); }
    Result<std::unique_ptr<FileReader>> open(std::string_view path) override {
        return next_->open(path);
    }
    Result<std::vector<FolderEntry>> list(std::string_view folder) override {
        return next_->list(folder);
    }
    Result<std::string> real_path(std::string_view path) override { return next_->real_path(path); }
    Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                               std::string_view like) override {
        return next_->create(path, like);
    }
    Result<> rename(std::string_view from, std::string_view to) override {
        return next_->rename(from, to);
    }
    Result<> remove(std::string_view path) override { return next_->remove(path); }
    Result<> make_folder(std::string_view path) override { return next_->make_folder(path); }
    Result<> sync_folder(std::string_view folder) override { return next_->sync_folder(folder); }
    std::unique_ptr<FileLock> lock_file(std::string_view path) override {
        return next_->lock_file(path);
    }

private:
    FileSystem* next_;
};

// The operating system's files. It has no state, and lives as long as the program.
[[nodiscard]] RONDO_API FileSystem& native_file_system() noexcept;

}  // namespace rondo
