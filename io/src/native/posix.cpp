#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <utility>

#include "native/native_file_system.h"
#include "native/posix_access.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/files.h"
#include "rondo/path.h"
#include "shared.h"

namespace rondo::detail {
namespace {

constexpr KnownError known_errors[] = {
    {ENOENT, FileError::not_found},
    {EEXIST, FileError::exists},
    {ENOTEMPTY, FileError::exists, "the folder is not empty"},
    {EACCES, FileError::denied},
    {EPERM, FileError::denied},
    {EROFS, FileError::denied, "the disk is read-only"},
    {ENOSPC, FileError::full},
    {EDQUOT, FileError::full, "the disk quota is used up"},
    {EISDIR, FileError::not_a_file},
    {ENOTDIR, FileError::not_a_folder},
    {ELOOP, FileError::link_loop},
    {ENAMETOOLONG, FileError::bad_path},
    {EILSEQ, FileError::bad_path},
};

Diagnostic errno_error(std::string_view path) {
    const int code = errno;
    if (code == ENOMEM) return out_of_memory();
    for (const KnownError& known : known_errors) {
        if (known.code == code) return file_error(known.error, path, known.message);
    }
    return file_error(FileError::failed, path, std::generic_category().message(code));
}

// A NUL would cut the path short and name another file. A name too long for any system gets such
// a path refused by the call itself, with the right error.
std::string system_path(std::string_view path) {
    if (path.find('\0') != std::string_view::npos) return std::string(1 << 16, 'x');
    return std::string(path.empty() ? "." : path);
}

template <class Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

constexpr int first_own_descriptor = STDERR_FILENO + 1;

// A file never keeps the number of a closed standard stream, or the program's messages would go
// into it.
int open_descriptor(std::string_view path, int flags, mode_t mode = 0) {
    const std::string name = system_path(path);
    const int opened =
        uninterrupted([&] { return ::open(name.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode); });
    if (opened < 0 || opened >= first_own_descriptor) return opened;
    const int moved = ::fcntl(opened, F_DUPFD_CLOEXEC, first_own_descriptor);
    ::close(opened);
    if ((flags & O_CREAT) == 0) return moved;
    // Another thread may have printed in the meantime.
    if (moved >= 0 && ::ftruncate(moved, 0) == 0 && ::lseek(moved, 0, SEEK_SET) == 0) return moved;
    if (moved >= 0) ::close(moved);
    ::unlink(name.c_str());
    errno = EMFILE;
    return -1;
}

int sync_descriptor(int descriptor) {
#ifdef F_FULLFSYNC
    // On Apple's systems fsync() leaves the data in the drive's cache.
    if (::fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
    return uninterrupted([&] { return ::fsync(descriptor); });
}

Result<> outcome_of(int result, std::string_view path) {
    if (result != 0) return errno_error(path);
    return {};
}

// Closes a descriptor at the end of the scope, which also gives up its lock.
struct OwnedDescriptor final : FileLock {
    explicit OwnedDescriptor(int descriptor) noexcept : number(descriptor) {}
    OwnedDescriptor(OwnedDescriptor&& other) noexcept : number(std::exchange(other.number, -1)) {}
    ~OwnedDescriptor() override {
        if (number >= 0) ::close(number);
    }

    int number;
};

class PosixFile final : public FileReader, public FileWriter {
public:
    PosixFile(OwnedDescriptor descriptor, std::string_view path)
        : descriptor_(std::move(descriptor)), path_(path) {}

    Result<std::size_t> read(std::span<char> into) override {
        const std::size_t size = std::min(into.size(), largest_transfer);
        return counted(
            uninterrupted([&] { return ::read(descriptor_.number, into.data(), size); }));
    }
    Result<std::size_t> write(std::string_view bytes) override {
        const std::size_t size = std::min(bytes.size(), largest_transfer);
        return counted(
            uninterrupted([&] { return ::write(descriptor_.number, bytes.data(), size); }));
    }
    Result<> sync() override { return outcome_of(sync_descriptor(descriptor_.number), path_); }
    // Never tried again: after EINTR the number may already be another thread's file.
    Result<> close() override {
        return outcome_of(::close(std::exchange(descriptor_.number, -1)), path_);
    }

private:
    Result<std::size_t> counted(ssize_t count) {
        if (count < 0) return errno_error(path_);
        return static_cast<std::size_t>(count);
    }

    OwnedDescriptor descriptor_;
    std::string path_;
};

// Empty if the file cannot be mapped.
Buffer map_descriptor(int descriptor, std::size_t size) {
    int flags = MAP_PRIVATE;
#ifdef MAP_POPULATE
    flags |= MAP_POPULATE;  // one call in place of a fault for every few pages
#endif
    void* pages = ::mmap(nullptr, size, PROT_READ, flags, descriptor, 0);
    if (pages == MAP_FAILED) return {};
    const auto unmap = [](void* /*context*/, void* data, std::size_t length) {
        ::munmap(data, length);
    };
    return Buffer::adopt({static_cast<const char*>(pages), size}, unmap, nullptr);
}

// Takes the descriptor over.
Result<Buffer> read_descriptor(int descriptor, std::string_view path, const ReadOptions& options) {
    if (descriptor < 0) return errno_error(path);
    PosixFile file(OwnedDescriptor(descriptor), path);
    struct stat status {};
    if (::fstat(descriptor, &status) != 0) return errno_error(path);
    if (S_ISDIR(status.st_mode)) return file_error(FileError::not_a_file, path);
    if (options.only_regular && !S_ISREG(status.st_mode)) return not_a_regular_file(path);
    const auto size = static_cast<std::uint64_t>(S_ISREG(status.st_mode) ? status.st_size : 0);
    if (options.map && size >= smallest_mapped_size &&
        size <= std::min<std::uint64_t>(options.max_size, SIZE_MAX)) {
        Buffer mapped = map_descriptor(descriptor, static_cast<std::size_t>(size));
        if (mapped.size() != 0) return mapped;
    }
    Result<Buffer> bytes = read_to_end(file, size, path, options);
    // The files in /sys hold less than their size says, but their size does not change.
    if (bytes && bytes->size() < size && ::fstat(descriptor, &status) == 0 &&
        static_cast<std::uint64_t>(status.st_size) != size) {
        return file_changed(path);
    }
    return bytes;
}

FileKind kind_of_mode(mode_t mode) {
    return S_ISREG(mode) ? FileKind::file : S_ISDIR(mode) ? FileKind::folder : FileKind::other;
}

// Unsigned, since a time past the year 2262 does not fit.
std::int64_t nanoseconds_of(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                     static_cast<std::uint64_t>(time.tv_nsec));
}

FolderEntry describe_entry(DIR* folder, const dirent& entry) {
    if (entry.d_type == DT_REG) return {entry.d_name, FileKind::file};
    if (entry.d_type == DT_DIR) return {entry.d_name, FileKind::folder};
    struct stat status {};
    const auto examine = [&](int flags) {
        return ::fstatat(::dirfd(folder), entry.d_name, &status, flags) == 0;
    };
    const bool is_link = examine(AT_SYMLINK_NOFOLLOW) && S_ISLNK(status.st_mode);
    return {entry.d_name, examine(0) ? kind_of_mode(status.st_mode) : FileKind::other, is_link};
}

Result<std::string> existing_real_path(std::string_view path, std::string_view shown) {
    const auto release = [](char* block) { std::free(block); };
    const std::unique_ptr<char, decltype(release)> resolved(
        ::realpath(system_path(path).c_str(), nullptr), release);
    if (resolved == nullptr) return errno_error(shown);
    return std::string(resolved.get());
}

// Empty for what is no link.
std::string link_text(const std::string& path) {
    char text[4096];
    const ssize_t size = ::readlink(path.c_str(), text, sizeof text);
    return {text, size < 0 ? 0 : static_cast<std::size_t>(size)};
}

// A lock belongs to a file and not to its name, which the last holder has given to a new file.
bool still_has_name(int descriptor, const std::string& name) {
    struct stat held {};
    struct stat named {};
    return ::fstat(descriptor, &held) == 0 && ::stat(name.c_str(), &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

}  // namespace

Result<Buffer> NativeFileSystem::read(std::string_view path, const ReadOptions& options) {
    // Merely opening a pipe waits for a writer.
    const int flags = options.only_regular ? O_RDONLY | O_NONBLOCK : O_RDONLY;
    return read_descriptor(open_descriptor(path, flags), path, options);
}

Result<FileInfo> NativeFileSystem::stat(std::string_view path) {
    struct stat status {};
    if (::stat(system_path(path).c_str(), &status) != 0) return errno_error(path);
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
    const timespec changed = status.st_ctimespec;
#else
    const timespec modified = status.st_mtim;
    const timespec changed = status.st_ctim;
#endif
    return FileInfo{
        kind_of_mode(status.st_mode),
        static_cast<std::uint64_t>(status.st_size),
        nanoseconds_of(modified),
        nanoseconds_of(changed),
        {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)}};
}

Result<std::unique_ptr<FileReader>> NativeFileSystem::open(std::string_view path) {
    OwnedDescriptor descriptor(open_descriptor(path, O_RDONLY));
    if (descriptor.number < 0) return errno_error(path);
    return std::unique_ptr<FileReader>(std::make_unique<PosixFile>(std::move(descriptor), path));
}

Result<std::vector<FolderEntry>> NativeFileSystem::list(std::string_view folder) {
    const auto close = [](DIR* opened) { ::closedir(opened); };
    const std::unique_ptr<DIR, decltype(close)> owner(::opendir(system_path(folder).c_str()),
                                                      close);
    DIR* stream = owner.get();
    if (stream == nullptr) return errno_error(folder);
    Result<std::vector<FolderEntry>> entries = std::vector<FolderEntry>();
    for (errno = 0; const dirent* entry = ::readdir(stream); errno = 0) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") entries->push_back(describe_entry(stream, *entry));
    }
    if (errno != 0) entries = errno_error(folder);
    return entries;
}

Result<std::string> NativeFileSystem::real_path(std::string_view path) {
    constexpr int most_links = 40;
    std::string current = system_path(path);
    for (int links = 0; links < most_links; ++links) {
        Result<std::string> whole = existing_real_path(current, path);
        if (!is_error(whole.error(), FileError::not_found)) return whole;
        Result<std::string> folder = existing_real_path(path::parent(current), path);
        if (!folder) return folder;
        // The last name is missing, or is a link to a file that is yet to be made.
        const std::string next = link_text(current);
        if (next.empty()) return path::join(*folder, path::name(current));
        current = path::join(*folder, next);
    }
    return file_error(FileError::link_loop, path);
}

Result<std::unique_ptr<FileWriter>> NativeFileSystem::create(std::string_view path,
                                                             std::string_view like) {
    struct stat model {};
    const std::string model_path = system_path(like);
    const bool has_model = !like.empty() && ::stat(model_path.c_str(), &model) == 0;
    // Private at first, so that nobody opens it before it has the model's permissions.
    const mode_t mode = has_model ? 0600 : 0666;
    OwnedDescriptor descriptor(open_descriptor(path, O_WRONLY | O_CREAT | O_EXCL, mode));
    if (descriptor.number < 0) return errno_error(path);
    if (has_model) copy_access(descriptor.number, model_path.c_str(), model);
    return std::unique_ptr<FileWriter>(std::make_unique<PosixFile>(std::move(descriptor), path));
}

Result<> NativeFileSystem::rename(std::string_view from, std::string_view to) {
    return outcome_of(std::rename(system_path(from).c_str(), system_path(to).c_str()), from);
}

Result<> NativeFileSystem::remove(std::string_view path) {
    return outcome_of(std::remove(system_path(path).c_str()), path);
}

Result<> NativeFileSystem::make_folder(std::string_view path) {
    return outcome_of(::mkdir(system_path(path).c_str(), 0777), path);
}

Result<> NativeFileSystem::sync_folder(std::string_view folder) {
    const int descriptor = open_descriptor(folder, O_RDONLY | O_DIRECTORY);
    // A folder that may be written but not read cannot be synced, nor can some network folders.
    if (descriptor < 0) return errno == EACCES ? Result<>() : errno_error(folder);
    const OwnedDescriptor closer(descriptor);
    if (sync_descriptor(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP) return {};
    return errno_error(folder);
}

// It polls, since a wait in flock() has no time limit.
std::unique_ptr<FileLock> NativeFileSystem::lock_file(std::string_view path) {
    constexpr std::chrono::microseconds longest_pause{10'000};
    const auto deadline = std::chrono::steady_clock::now() + longest_wait_for_lock;
    const std::string name = system_path(path);
    std::chrono::microseconds pause{20};
    do {
        OwnedDescriptor file(open_descriptor(path, O_RDONLY | O_NONBLOCK));
        if (file.number < 0) return nullptr;
        if (::flock(file.number, LOCK_EX | LOCK_NB) == 0) {
            if (still_has_name(file.number, name)) {
                return std::make_unique<OwnedDescriptor>(std::move(file));
            }
        } else if (errno == EWOULDBLOCK) {
            std::this_thread::sleep_for(pause);
            pause = std::min(2 * pause, longest_pause);
        } else {
            return nullptr;
        }
    } while (std::chrono::steady_clock::now() < deadline);
    return nullptr;
}

}  // namespace rondo::detail

namespace rondo {

Result<Buffer> read_standard_input(const ReadOptions& options) RONDO_TRY {
    // Not mapped: part of a redirected file may have been read already.
    return detail::read_descriptor(
        ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, detail::first_own_descriptor),
        detail::standard_input_name, {options.allocator, options.max_size});
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo

#endif
