#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "rondo/detail/heap_guard.h"
#include "rondo/detail/hex.h"
#include "rondo/detail/temporary_file.h"
#include "rondo/detail/unicode.h"
#include "rondo/files.h"
#include "rondo/path.h"
#include "shared.h"

namespace rondo {
namespace {

constexpr std::string_view temporary_suffix = ".tmp";
constexpr std::size_t temporary_digits = 16;

// Only the start of the target's name, since the whole may already be as long as a name can be.
std::string temporary_prefix(std::string_view target) {
    const std::string_view name = path::name(target);
    std::size_t size = std::min<std::size_t>(name.size(), 64);
    while (size > 0 && size < name.size() && detail::is_continuation(name[size])) --size;
    return "." + std::string(name.substr(0, size)) + ".";
}

// The clock and the stack's address make a clash unlikely. Exclusive creation makes it harmless.
std::string temporary_path(std::string_view target, std::uint64_t attempt) {
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::uint64_t stack = reinterpret_cast<std::uintptr_t>(&attempt);
    const auto bits = static_cast<std::uint64_t>(now) + (stack + attempt) * 0x9E3779B97F4A7C15;
    std::string name = temporary_prefix(target) + detail::to_hex(bits, temporary_digits);
    return path::join(path::parent(target), name.append(temporary_suffix));
}

// Removes its file at the end of the scope, however that comes, unless it is kept.
class TemporaryFile {
public:
    TemporaryFile(FileSystem& files, std::string path) : files_(files), path_(std::move(path)) {}
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() RONDO_TRY {
        if (!path_.empty()) static_cast<void>(files_.remove(path_));
    }
    RONDO_ON_OUT_OF_MEMORY(return)

    [[nodiscard]] const std::string& path() const { return path_; }
    std::string keep() { return std::exchange(path_, {}); }

private:
    FileSystem& files_;
    std::string path_;
};

Result<> write_whole(FileWriter& file, std::string_view rest) {
    while (!rest.empty()) {
        const Result<std::size_t> count = file.write(rest);
        if (!count) return count.error();
        if (*count == 0) return file_error(FileError::full, {});
        rest.remove_prefix(std::min(*count, rest.size()));
    }
    return {};
}

// Runs of small parts are joined, so that a million of them do not cost a million system calls.
Result<> write_parts(FileWriter& file, std::span<const std::string_view> parts) {
    constexpr std::size_t batch_size = 32 * 1024;
    std::string batch;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::string_view next = parts[i];
        const auto fits_another = [&] {
            return i + 1 < parts.size() && next.size() + parts[i + 1].size() <= batch_size;
        };
        if (fits_another()) next = batch.assign(next);
        while (fits_another()) next = batch.append(parts[++i]);
        if (Result<> written = write_whole(file, next); !written) return written;
    }
    return {};
}

// As replace_file(), but `allow(target)` can still refuse once the new bytes are on the disk, just
// before they take the name `target`, which is `path` or what its links lead to.
template <class Allow>
Result<> replace_if(FileSystem& files, std::string_view path, std::string_view bytes,
                    const ReplaceOptions& options, Allow allow) {
    const Result<std::string> target = options.follow_link ? detail::replacement_target(files, path)
                                                           : Result<std::string>(std::string(path));
    if (!target) return detail::write_error(target.error(), path);
    Result<std::string> written =
        detail::write_temporary(files, *target, {&bytes, 1}, options.sync);
    if (!written) return detail::write_error(written.error(), path);
    TemporaryFile temporary(files, *std::move(written));

    if (Result<> allowed = allow(*target); !allowed) return allowed;
    Result<> done = files.rename(temporary.path(), *target);
    if (done) temporary.keep();
    if (done && options.sync) done = files.sync_folder(path::parent(*target));
    if (!done) return detail::write_error(done.error(), path);
    return {};
}

}  // namespace

Diagnostic detail::write_error(Diagnostic error, std::string_view path) {
    if (!error.code.starts_with("io-")) return error;
    if (is_error(error, FileError::not_found)) error.message = "its folder does not exist";
    error.message.insert(0, "cannot write the file: ");
    error.place = {std::string(path)};
    return error;
}

Result<std::string> detail::replacement_target(FileSystem& files, std::string_view path) {
    const Result<FileInfo> info = files.stat(path);
    if (!info && !is_error(info.error(), FileError::not_found)) return info.error();
    if (info->kind == FileKind::other) return not_a_regular_file(path);
    if (info->kind == FileKind::folder || path.ends_with('/')) {
        return file_error(FileError::not_a_file, path);
    }
    return files.real_path(path);
}

Result<std::string> detail::write_temporary(FileSystem& files, std::string_view target,
                                            std::span<const std::string_view> parts, bool sync) {
    constexpr std::uint64_t most_attempts = 100;
    for (std::uint64_t attempt = 1;; ++attempt) {
        std::string name = temporary_path(target, attempt);
        Result<std::unique_ptr<FileWriter>> created = files.create(name, target);
        if (is_error(created.error(), FileError::exists) && attempt < most_attempts) continue;
        if (!created) return created.error();

        // In this order, since Windows removes no file that is open.
        TemporaryFile temporary(files, std::move(name));
        const std::unique_ptr<FileWriter> file = *std::move(created);
        Result<> done = write_parts(*file, parts);
        if (done && sync) done = file->sync();
        if (done) done = file->close();
        if (!done) return done.error();
        return temporary.keep();
    }
}

bool detail::is_temporary_of(std::string_view name, std::string_view target) {
    const std::string prefix = temporary_prefix(target);
    return name.starts_with(prefix) && name.ends_with(temporary_suffix) &&
           name.size() == prefix.size() + temporary_digits + temporary_suffix.size();
}

Result<> replace_file(FileSystem& files, std::string_view path, std::string_view bytes,
                      const ReplaceOptions& options) RONDO_TRY {
    return replace_if(files, path, bytes, options, [](auto) { return Result<>(); });
}
RONDO_OR_OUT_OF_MEMORY

Result<> replace_text(FileSystem& files, std::string_view path, std::string_view text,
                      Encoding encoding, const ReplaceOptions& options) RONDO_TRY {
    const Result<Buffer> bytes = encode_text(text, encoding, path);
    if (!bytes) return bytes.error();
    return replace_file(files, path, bytes->view(), options);
}
RONDO_OR_OUT_OF_MEMORY

Result<FileUpdate> FileUpdate::begin(FileSystem& files, std::string_view path,
                                     const ReadOptions& options) RONDO_TRY {
    FileUpdate update;
    update.files_ = &files;
    update.path_ = path;
    update.options_ = {options.allocator, options.max_size, false, true};
    update.lock_ = files.lock_file(path);
    Result<Buffer> bytes = read_file(files, path, update.options_);
    if (!bytes && !is_error(bytes.error(), FileError::not_found)) return bytes.error();
    update.exists_ = bytes.ok();
    update.is_open_ = true;
    update.bytes_ = *std::move(bytes);
    return update;
}
RONDO_OR_OUT_OF_MEMORY

Result<TextFile> FileUpdate::text() const RONDO_TRY {
    if (!exists_) return file_error(FileError::not_found, path_);
    Result<Buffer> copy = Buffer::copy(bytes(), options_.allocator);
    return copy ? decode_text(*std::move(copy), path_, options_.allocator) : copy.error();
}
RONDO_OR_OUT_OF_MEMORY

// Times alone would miss a change within one tick of the clock, so the bytes are compared. The two
// looks at the times catch a change made while they are being read.
Result<> FileUpdate::require_unchanged() const {
    const Result<FileInfo> before = files_->stat(path_);
    if (!before && !is_error(before.error(), FileError::not_found)) return before.error();
    if (before.ok() != exists_) return detail::file_changed(path_);
    if (!exists_) return {};
    const Result<Buffer> now = read_file(*files_, path_, options_);
    if (!now) return now.error();
    if (now->view() != bytes() || *files_->stat(path_) != *before) {
        return detail::file_changed(path_);
    }
    return {};
}

Result<> FileUpdate::commit_text(std::string_view text, const ReplaceOptions& options) RONDO_TRY {
    const Result<TextFile> old = decode_text(Buffer::borrow(bytes()), path_, options_.allocator);
    if (!old) return old.error();
    const Result<Buffer> encoded = encode_text(text, old->encoding, path_, options_.allocator);
    return encoded ? commit_bytes(encoded->view(), options) : encoded.error();
}
RONDO_OR_OUT_OF_MEMORY

Result<> FileUpdate::commit_bytes(std::string_view bytes, const ReplaceOptions& options) RONDO_TRY {
    if (!std::exchange(is_open_, false)) {
        return file_error(FileError::bad_path, path_, "the update has ended, or was never begun");
    }
    std::unique_ptr<FileLock> lock = std::move(lock_);
    if (exists_ && bytes == this->bytes()) return require_unchanged();
    return replace_if(*files_, path_, bytes, options, [&](std::string_view target) {
        // A file that is yet to be made has no lock, so its folder's stands in.
        if (!exists_) lock = files_->lock_file(path::parent(target));
        return require_unchanged();
    });
}
RONDO_OR_OUT_OF_MEMORY

Result<> make_folders(FileSystem& files, std::string_view path) RONDO_TRY {
    std::vector<std::string_view> missing;
    for (std::string_view at = path; !path::name(at).empty(); at = path::parent(at)) {
        const Result<FileInfo> info = files.stat(at);
        if (info && info->kind != FileKind::folder) return file_error(FileError::not_a_folder, at);
        if (info) break;
        if (!is_error(info.error(), FileError::not_found)) return info.error();
        missing.push_back(at);
    }
    for (; !missing.empty(); missing.pop_back()) {
        Result<> made = files.make_folder(missing.back());
        // Another thread or program may have been quicker.
        if (!made && files.stat(missing.back())->kind != FileKind::folder) return made;
    }
    return {};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
