#include <utility>

#include "reading.h"
#include "replacing.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo {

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
    update.bytes_ = *std::move(bytes);
    return update;
}
RONDO_OR_OUT_OF_MEMORY

Result<TextFile> FileUpdate::text() const RONDO_TRY {
    if (!exists_) return file_error(FileError::not_found, path_);
    return decode_text(Buffer::borrow(bytes()), path_, options_.allocator);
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

Result<> FileUpdate::commit(std::string_view bytes, Encoding encoding,
                            const ReplaceOptions& options) RONDO_TRY {
    if (files_ == nullptr) return file_error(FileError::bad_path, {}, "no update was begun");
    std::unique_ptr<FileLock> lock = std::move(lock_);
    const Result<Buffer> encoded = encode_text(bytes, encoding, path_, options_.allocator);
    if (!encoded) return encoded.error();
    if (exists_ && encoded->view() == this->bytes()) return require_unchanged();
    return detail::replace_if(*files_, path_, encoded->view(), options,
                              [&](std::string_view target) {
                                  // A file that is yet to be made has no lock, so its folder's
                                  // stands in.
                                  if (!exists_) lock = files_->lock_file(path::parent(target));
                                  return require_unchanged();
                              });
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
