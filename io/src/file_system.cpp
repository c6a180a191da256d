// The errors of a file system, what FileSystem does by default, and the native one's instance.
#include "rondo/file_system.h"

#include <array>
#include <new>
#include <utility>

#include "native/native_file_system.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/path.h"

namespace rondo {
namespace {

struct ErrorWording {
    std::string_view code;
    std::string_view message;
};

// In the order of FileError.
constexpr std::array<ErrorWording, 10> error_wordings{{
    {"io-not-found", "no such file or folder"},
    {"io-exists", "something of that name already exists"},
    {"io-denied", "permission denied"},
    {"io-full", "the disk is full"},
    {"io-not-a-file", "this is a folder, not a file"},
    {"io-not-a-folder", "the path uses a file as a folder"},
    {"io-link-loop", "symbolic links form a loop"},
    {"io-bad-path", "the path is too long, or is not a valid one"},
    {"io-unsupported", "the file system does not support this"},
    {"io-failed", "the file system failed"},
}};

class BufferReader final : public FileReader {
public:
    explicit BufferReader(Buffer bytes) : bytes_(std::move(bytes)) {}

    Result<std::size_t> read(std::span<char> into) override {
        const std::size_t count = bytes_.view().copy(into.data(), into.size(), offset_);
        offset_ += count;
        return count;
    }

private:
    Buffer bytes_;
    std::size_t offset_ = 0;
};

}  // namespace

Diagnostic file_error(FileError error, std::string_view path, std::string_view message) {
    const ErrorWording& wording = error_wordings[static_cast<std::size_t>(error)];
    return {wording.code,
            std::string(message.empty() ? wording.message : message),
            {std::string(path)}};
}

bool is_error(const Diagnostic& diagnostic, FileError error) noexcept {
    return diagnostic.code == error_wordings[static_cast<std::size_t>(error)].code;
}

Result<FileInfo> detail::stat_by_reading(FileSystem& files, std::string_view path) RONDO_TRY {
    const Result<Buffer> bytes = files.read(path, {.max_size = UINT64_MAX});
    if (bytes) return FileInfo{FileKind::file, bytes->size()};
    if (files.list(path)) return FileInfo{FileKind::folder};
    return bytes.error();
}
RONDO_OR_OUT_OF_MEMORY

Result<std::unique_ptr<FileReader>> detail::open_by_reading(FileSystem& files,
                                                            std::string_view path) RONDO_TRY {
    Result<Buffer> bytes = files.read(path, {.max_size = UINT64_MAX});
    if (!bytes) return bytes.error();
    return std::unique_ptr<FileReader>(std::make_unique<BufferReader>(std::move(*bytes)));
}
RONDO_OR_OUT_OF_MEMORY

std::string detail::path_without_links(std::string_view path) { return path::normalise(path); }

Diagnostic detail::cannot_list(std::string_view path) {
    return file_error(FileError::unsupported, path, "this file system cannot list folders");
}

Diagnostic detail::cannot_write(std::string_view path) {
    return file_error(FileError::unsupported, path, "this file system is read-only");
}

FileSystem& native_file_system() noexcept {
    // Never destroyed, so that a game can still save from a destructor that runs at exit.
    alignas(detail::NativeFileSystem) static char storage[sizeof(detail::NativeFileSystem)];
    static FileSystem* const files = new (storage) detail::NativeFileSystem;
    return *files;
}

}  // namespace rondo
