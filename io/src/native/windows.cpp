#ifdef _WIN32

#include <algorithm>
#include <utility>

#include "native/native_file_system.h"
#include "native/windows_api.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/files.h"
#include "rondo/path.h"
#include "shared.h"

namespace rondo::detail {
namespace {

constexpr KnownError known_errors[] = {
    {ERROR_FILE_NOT_FOUND, FileError::not_found},
    {ERROR_PATH_NOT_FOUND, FileError::not_found},
    {ERROR_INVALID_DRIVE, FileError::not_found},
    {ERROR_BAD_NETPATH, FileError::not_found},
    {ERROR_FILE_EXISTS, FileError::exists},
    {ERROR_ALREADY_EXISTS, FileError::exists},
    {ERROR_DIR_NOT_EMPTY, FileError::exists, "the folder is not empty"},
    {ERROR_ACCESS_DENIED, FileError::denied},
    {ERROR_WRITE_PROTECT, FileError::denied, "the disk is read-only"},
    {ERROR_SHARING_VIOLATION, FileError::denied, "another program is using the file"},
    {ERROR_LOCK_VIOLATION, FileError::denied, "another program is using the file"},
    {ERROR_DISK_FULL, FileError::full},
    {ERROR_HANDLE_DISK_FULL, FileError::full},
    {ERROR_DIRECTORY, FileError::not_a_folder},
    {ERROR_CANT_RESOLVE_FILENAME, FileError::link_loop},
    {ERROR_INVALID_NAME, FileError::bad_path},
    {ERROR_BAD_PATHNAME, FileError::bad_path},
    {ERROR_FILENAME_EXCED_RANGE, FileError::bad_path},
};

Diagnostic windows_error(std::string_view path, DWORD code = GetLastError()) {
    for (const KnownError& known : known_errors) {
        if (known.code == code) return file_error(known.error, path, known.message);
    }
    return file_error(FileError::failed, path, "Windows error " + std::to_string(code));
}

Result<> outcome_of(BOOL succeeded, std::string_view path) {
    if (succeeded == FALSE) return windows_error(path);
    return {};
}

// For the calls that, given too little room, return how much they need. Empty on failure.
template <class Call>
std::wstring wide_result(Call call) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD size = call(text.data(), static_cast<DWORD>(text.size()));
        const bool fitted = size < text.size();
        text.resize(fitted ? size : size + 1);
        if (fitted) return text;
    }
}

// In the `\\?\` form if it needs that to pass MAX_PATH. A path with a NUL or that is not UTF-8
// becomes a name that Windows forbids, so that the call itself refuses it with the right error.
std::wstring wide_path(std::string_view path) {
    constexpr const wchar_t* forbidden = L"|";
    if (path.empty()) return L".";
    if (path.size() > 1 << 17 || path.find('\0') != std::string_view::npos) return forbidden;
    std::wstring wide(path.size(), L'\0');
    const int size = static_cast<int>(path.size());
    wide.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.data(), size, wide.data(), size)));
    if (wide.empty()) return forbidden;

    std::wstring full = wide_result([&](wchar_t* into, DWORD room) {
        return GetFullPathNameW(wide.c_str(), room, into, nullptr);
    });
    if (full.empty()) return forbidden;
    constexpr std::size_t longest_plain_folder = MAX_PATH - 12;
    if (full.size() < longest_plain_folder || full.starts_with(LR"(\\?\)")) return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string narrow(std::wstring_view wide) {
    std::string text(wide.size() * 3, '\0');
    text.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                            static_cast<int>(text.size()), nullptr, nullptr)));
    return text;
}

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// The backup flag is what lets a folder be opened.
HANDLE open_existing(std::string_view path, DWORD access) {
    const std::wstring wide = wide_path(path);
    return CreateFileW(wide.c_str(), access, share_all, nullptr, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

class WindowsFile final : public FileReader, public FileWriter {
public:
    WindowsFile(HANDLE handle, std::string_view path) : handle_(handle), path_(path) {}
    WindowsFile(const WindowsFile&) = delete;
    WindowsFile& operator=(const WindowsFile&) = delete;
    ~WindowsFile() override {
        if (handle_ != INVALID_HANDLE_VALUE) CloseHandle(handle_);
    }

    Result<std::size_t> read(std::span<char> into) override {
        DWORD count = 0;
        // A pipe whose writer has finished reports its end as an error.
        if (ReadFile(handle_, into.data(), portion(into.size()), &count, nullptr) == FALSE &&
            GetLastError() != ERROR_BROKEN_PIPE) {
            return windows_error(path_);
        }
        return std::size_t{count};
    }
    Result<std::size_t> write(std::string_view bytes) override {
        DWORD count = 0;
        if (WriteFile(handle_, bytes.data(), portion(bytes.size()), &count, nullptr) == FALSE) {
            return windows_error(path_);
        }
        return std::size_t{count};
    }
    Result<> sync() override { return outcome_of(FlushFileBuffers(handle_), path_); }
    Result<> close() override {
        return outcome_of(CloseHandle(std::exchange(handle_, INVALID_HANDLE_VALUE)), path_);
    }

private:
    static DWORD portion(std::size_t size) {
        return static_cast<DWORD>(std::min(size, largest_transfer));
    }

    HANDLE handle_;
    std::string path_;
};

// Windows counts tenths of a microsecond since 1601.
std::int64_t nanoseconds_of(LARGE_INTEGER time) {
    constexpr std::uint64_t start_of_1970 = 116'444'736'000'000'000;
    const auto ticks = static_cast<std::uint64_t>(time.QuadPart);
    return ticks == 0 ? 0 : static_cast<std::int64_t>((ticks - start_of_1970) * 100);
}

FileKind kind_of_attributes(DWORD attributes) {
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file;
}

Result<FileInfo> describe_handle(HANDLE handle, std::string_view path) {
    if (GetFileType(handle) != FILE_TYPE_DISK) return FileInfo{FileKind::other};
    BY_HANDLE_FILE_INFORMATION file{};
    FILE_BASIC_INFO times{};
    if (GetFileInformationByHandle(handle, &file) == FALSE ||
        GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times) == FALSE) {
        return windows_error(path);
    }
    const auto joined = [](std::uint64_t high, std::uint64_t low) { return high << 32 | low; };
    return FileInfo{kind_of_attributes(file.dwFileAttributes),
                    joined(file.nFileSizeHigh, file.nFileSizeLow),
                    nanoseconds_of(times.LastWriteTime),
                    nanoseconds_of(times.ChangeTime),
                    {file.dwVolumeSerialNumber, joined(file.nFileIndexHigh, file.nFileIndexLow)}};
}

// Empty if the file cannot be mapped.
Buffer map_handle(HANDLE handle, std::size_t size) {
    HANDLE mapping = CreateFileMappingW(handle, nullptr, PAGE_READONLY, 0, 0, nullptr);
    if (mapping == nullptr) return {};
    const void* pages = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);
    if (pages == nullptr) return {};
    const auto unmap = [](void* /*context*/, void* data, std::size_t /*size*/) {
        UnmapViewOfFile(data);
    };
    return Buffer::adopt({static_cast<const char*>(pages), size}, unmap, nullptr);
}

// Takes the handle over.
Result<Buffer> read_handle(HANDLE handle, std::string_view path, const ReadOptions& options) {
    if (handle == INVALID_HANDLE_VALUE) return windows_error(path);
    WindowsFile file(handle, path);
    const FileInfo info = *describe_handle(handle, path);
    if (info.kind == FileKind::folder) return file_error(FileError::not_a_file, path);
    if (options.only_regular && info.kind != FileKind::file) return not_a_regular_file(path);
    if (options.map && info.size >= smallest_mapped_size &&
        info.size <= std::min<std::uint64_t>(options.max_size, SIZE_MAX)) {
        Buffer mapped = map_handle(handle, static_cast<std::size_t>(info.size));
        if (mapped.size() != 0) return mapped;
    }
    Result<Buffer> bytes = read_to_end(file, info.size, path, options);
    if (bytes && bytes->size() < info.size && describe_handle(handle, path)->size != info.size) {
        return file_changed(path);
    }
    return bytes;
}

Result<std::string> existing_real_path(std::string_view path, std::string_view shown) {
    HANDLE handle = open_existing(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return windows_error(shown);
    const WindowsFile closer(handle, path);
    std::wstring real = wide_result([&](wchar_t* into, DWORD room) {
        return GetFinalPathNameByHandleW(handle, into, room, 0);
    });
    // Some RAM disks and virtual drives cannot name their files.
    if (real.empty()) real = wide_path(path);
    if (real.starts_with(LR"(\\?\UNC\)")) real.erase(2, 6);
    if (real.starts_with(LR"(\\?\)")) real.erase(0, 4);
    return path::normalise(narrow(real));
}

// Empty if the file is missing, or its file system has no access lists.
std::vector<char> access_list_of(const std::wstring& path) {
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> list(size);
    if (GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size) == 0) {
        list.clear();
    }
    return list;
}

// A named mutex, since a handle that locked the file itself would keep it from being replaced.
class NamedLock final : public FileLock {
public:
    explicit NamedLock(const std::wstring& name)
        : mutex_(CreateMutexW(nullptr, FALSE, name.c_str())) {}
    NamedLock(const NamedLock&) = delete;
    NamedLock& operator=(const NamedLock&) = delete;
    ~NamedLock() override {
        if (is_held_) ReleaseMutex(mutex_);
        if (mutex_ != nullptr) CloseHandle(mutex_);
    }

    bool take() {
        if (mutex_ == nullptr) return false;
        const DWORD outcome =
            WaitForSingleObject(mutex_, static_cast<DWORD>(longest_wait_for_lock.count()));
        return is_held_ = outcome == WAIT_OBJECT_0 || outcome == WAIT_ABANDONED;
    }

private:
    HANDLE mutex_;
    bool is_held_ = false;
};

}  // namespace

Result<Buffer> NativeFileSystem::read(std::string_view path, const ReadOptions& options) {
    return read_handle(open_existing(path, GENERIC_READ), path, options);
}

Result<FileInfo> NativeFileSystem::stat(std::string_view path) {
    HANDLE handle = open_existing(path, FILE_READ_ATTRIBUTES);
    if (handle == INVALID_HANDLE_VALUE) return windows_error(path);
    const WindowsFile closer(handle, path);
    return describe_handle(handle, path);
}

Result<std::unique_ptr<FileReader>> NativeFileSystem::open(std::string_view path) {
    HANDLE handle = open_existing(path, GENERIC_READ);
    if (handle == INVALID_HANDLE_VALUE) return windows_error(path);
    return std::unique_ptr<FileReader>(std::make_unique<WindowsFile>(handle, path));
}

Result<std::vector<FolderEntry>> NativeFileSystem::list(std::string_view folder) {
    const Result<FileInfo> info = stat(folder);
    if (!info) return info.error();
    if (info->kind != FileKind::folder) return file_error(FileError::not_a_folder, folder);

    std::vector<FolderEntry> entries;
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW(wide_path(path::join(folder, "*")).c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        // An empty drive has not even `.` and `..`.
        if (GetLastError() == ERROR_FILE_NOT_FOUND) return entries;
        return windows_error(folder);
    }
    do {
        FolderEntry entry{narrow(found.cFileName), kind_of_attributes(found.dwFileAttributes)};
        // Other reparse points, such as files kept in a cloud, are no links.
        entry.is_link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                        IsReparseTagNameSurrogate(found.dwReserved0) != 0;
        if (entry.is_link && !stat(path::join(folder, entry.name))) entry.kind = FileKind::other;
        if (entry.name != "." && entry.name != "..") entries.push_back(std::move(entry));
    } while (FindNextFileW(search, &found) != FALSE);
    const DWORD end = GetLastError();
    FindClose(search);
    if (end != ERROR_NO_MORE_FILES) return windows_error(folder, end);
    return entries;
}

Result<std::string> NativeFileSystem::real_path(std::string_view path) {
    Result<std::string> whole = existing_real_path(path, path);
    if (!is_error(whole.error(), FileError::not_found)) return whole;
    Result<std::string> folder = existing_real_path(path::parent(path), path);
    if (!folder) return folder;
    return path::join(*folder, path::name(path));
}

Result<std::unique_ptr<FileWriter>> NativeFileSystem::create(std::string_view path,
                                                             std::string_view like) {
    std::vector<char> access_list;
    DWORD attributes = 0;
    if (!like.empty()) {
        const std::wstring model = wide_path(like);
        access_list = access_list_of(model);
        const DWORD found = GetFileAttributesW(model.c_str());
        if (found != INVALID_FILE_ATTRIBUTES) attributes = found & FILE_ATTRIBUTE_HIDDEN;
    }
    SECURITY_ATTRIBUTES security{sizeof security,
                                 access_list.empty() ? nullptr : access_list.data(), FALSE};
    const std::wstring wide = wide_path(path);
    HANDLE handle = CreateFileW(wide.c_str(), GENERIC_WRITE, share_all, &security, CREATE_NEW,
                                attributes == 0 ? FILE_ATTRIBUTE_NORMAL : attributes, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return windows_error(path);
    return std::unique_ptr<FileWriter>(std::make_unique<WindowsFile>(handle, path));
}

Result<> NativeFileSystem::rename(std::string_view from, std::string_view to) {
    constexpr DWORD longest_wait_ms = 256;
    constexpr DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    const std::wstring source = wide_path(from);
    const std::wstring target = wide_path(to);
    // Virus scanners and indexers hold a new file open for a moment.
    for (DWORD wait_ms = 1;; wait_ms *= 2) {
        if (MoveFileExW(source.c_str(), target.c_str(), flags) != FALSE) return {};
        const DWORD code = GetLastError();
        const bool may_pass = code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION;
        if (!may_pass || wait_ms > longest_wait_ms) return windows_error(from, code);
        Sleep(wait_ms);
    }
}

Result<> NativeFileSystem::remove(std::string_view path) {
    const std::wstring wide = wide_path(path);
    const DWORD attributes = GetFileAttributesW(wide.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return windows_error(path);
    const bool is_folder = kind_of_attributes(attributes) == FileKind::folder;
    return outcome_of(is_folder ? RemoveDirectoryW(wide.c_str()) : DeleteFileW(wide.c_str()), path);
}

Result<> NativeFileSystem::make_folder(std::string_view path) {
    const std::wstring wide = wide_path(path);
    return outcome_of(CreateDirectoryW(wide.c_str(), nullptr), path);
}

Result<> NativeFileSystem::sync_folder(std::string_view folder) {
    // rename() has asked for its change to be written through. Only some file systems can flush a
    // folder as well, so a refusal here is no failure.
    HANDLE handle = open_existing(folder, GENERIC_WRITE);
    if (handle != INVALID_HANDLE_VALUE) static_cast<void>(WindowsFile(handle, folder).sync());
    return {};
}

std::unique_ptr<FileLock> NativeFileSystem::lock_file(std::string_view path) {
    // Only the folder is opened, since another holder may be replacing the file this moment.
    const Result<std::string> folder = existing_real_path(path::parent(path), path);
    if (!folder) return nullptr;
    // A mutex's name is short and has no `\`. Two files that share the end of their paths only wait
    // for each other.
    constexpr std::size_t longest_name = 200;
    std::wstring name = wide_path(path::join(*folder, path::name(path)));
    name.erase(0, name.size() - std::min(name.size(), longest_name));
    std::replace(name.begin(), name.end(), L'\\', L'/');
    CharLowerBuffW(name.data(), static_cast<DWORD>(name.size()));
    auto lock = std::make_unique<NamedLock>(L"rondo:" + name);
    if (!lock->take()) return nullptr;
    return lock;
}

}  // namespace rondo::detail

namespace rondo {

Result<Buffer> read_standard_input(const ReadOptions& options) RONDO_TRY {
    HANDLE copy = INVALID_HANDLE_VALUE;
    if (DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(),
                        &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == FALSE) {
        return detail::windows_error(detail::standard_input_name);
    }
    // Not mapped: part of a redirected file may have been read already.
    return detail::read_handle(copy, detail::standard_input_name,
                               {options.allocator, options.max_size});
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo

#endif
