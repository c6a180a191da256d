// The class that posix.cpp or windows.cpp implements.
#pragma once

#include "rondo/file_system.h"

namespace rondo::detail {

class NativeFileSystem final : public FileSystem {
public:
    Result<Buffer> read(std::string_view path, const ReadOptions& options) override;
    Result<FileInfo> stat(std::string_view path) override;
    Result<std::unique_ptr<FileReader>> open(std::string_view path) override;
    Result<std::vector<FolderEntry>> list(std::string_view folder) override;
    Result<std::string> real_path(std::string_view path) override;
    Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                               std::string_view like) override;
    Result<> rename(std::string_view from, std::string_view to) override;
    Result<> remove(std::string_view path) override;
    Result<> make_folder(std::string_view path) override;
    Result<> sync_folder(std::string_view folder) override;
    std::unique_ptr<FileLock> lock_file(std::string_view path) override;
};

// What one of the operating system's error codes means.
struct KnownError {
    std::int64_t code;
    FileError error;
    std::string_view message{};  // empty for the usual one
};

// Some systems refuse to move 2 GiB in one call.
inline constexpr std::size_t largest_transfer = std::size_t{1} << 30;

}  // namespace rondo::detail
