// Reading and replacing files, on any FileSystem.
//
//     auto settings = rondo::load_document("settings.ron");
//
//     auto update = rondo::FileUpdate::begin(rondo::native_file_system(), "settings.ron");
//     auto file = update->text();
//     auto saved = update->commit_text(new_text);
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/parser.h"

namespace rondo {

// Bytes

// The whole file. Pipes and devices are read to their end, or until they pass the size limit.
RONDO_API Result<Buffer> read_file(FileSystem& files, std::string_view path,
                                   const ReadOptions& options = {});
// Standard input, to its end. Its errors name the file "<stdin>".
RONDO_API Result<Buffer> read_standard_input(const ReadOptions& options = {});

struct ReplaceOptions {
    // Waits for the disk, so that even a power cut leaves the whole old or the whole new file.
    // Without it, that holds only if the program is what dies.
    bool sync = true;
    // Without this, whatever has the name is itself replaced, even a link or a pipe. That is
    // faster.
    bool follow_link = true;
};

// Creates or replaces a file in one step, by way of a hidden temporary file beside it. It keeps the
// permissions, and replaces what a symbolic link leads to, not the link. The folder must exist.
// It overwrites whatever is there: to change a file that others may change too, use FileUpdate.
RONDO_API Result<> replace_file(FileSystem& files, std::string_view path, std::string_view bytes,
                                const ReplaceOptions& options = {});

// Makes the folder and those above it. It is no error if they exist.
RONDO_API Result<> make_folders(FileSystem& files, std::string_view path);

// Text

enum class Encoding : std::uint8_t { utf8, utf16_le, utf16_be };

struct TextFile {
    // UTF-8 is left as it is, unchecked, with its byte-order mark if it has one.
    // UTF-16, which is known by its mark, is converted to UTF-8 without one.
    Buffer text{};
    Encoding encoding = Encoding::utf8;
};

// The whole file as UTF-8, with the encoding that it has on the disk.
RONDO_API Result<TextFile> read_text(FileSystem& files, std::string_view path,
                                     const ReadOptions& options = {});
// As replace_file(), in `encoding`. Saving what read_text() gave writes the bytes that it read.
RONDO_API Result<> replace_text(FileSystem& files, std::string_view path, std::string_view text,
                                Encoding encoding, const ReplaceOptions& options = {});

// A file's bytes as UTF-8, with no copy if they are that already. `file` names them in errors.
RONDO_API Result<TextFile> decode_text(Buffer bytes, std::string_view file = {},
                                       const Allocator& allocator = {});
// UTF-8 `text` in `encoding`. For UTF-8 the result borrows `text`. `file` names it in errors.
RONDO_API Result<Buffer> encode_text(std::string_view text, Encoding encoding,
                                     std::string_view file = {}, const Allocator& allocator = {});

// Changing a file

// Reads a file, and replaces it without losing what anyone else wrote in between. Another
// FileUpdate of the file, in any process, waits for this one, so keep it only as long as the change
// takes, on one thread. A change by any other program makes the commit fail.
class RONDO_API FileUpdate {
public:
    // Takes the file's lock and reads it. A missing file is no error; a pipe or a device is.
    [[nodiscard]] static Result<FileUpdate> begin(FileSystem& files, std::string_view path,
                                                  const ReadOptions& options = {});

    // Whether the file was there when the update began.
    [[nodiscard]] bool exists() const noexcept { return exists_; }
    // What the file held when the update began. Valid as long as the update.
    [[nodiscard]] std::string_view bytes() const noexcept { return bytes_.view(); }
    // The file as read_text() gives it, in memory of its own, or `io-not-found`.
    [[nodiscard]] Result<TextFile> text() const;

    // Replaces or creates the file, gives up its lock and ends the update. If `bytes` are those
    // that were read, the file is not touched. Fails with `io-changed`, and writes nothing, if the
    // file is no longer as it was read.
    Result<> commit_bytes(std::string_view bytes, const ReplaceOptions& options = {});
    // commit_bytes() for UTF-8 `text`, which is saved as UTF-16 if the file was in that.
    Result<> commit_text(std::string_view text, const ReplaceOptions& options = {});

private:
    [[nodiscard]] Result<> require_unchanged() const;

    FileSystem* files_ = nullptr;
    std::string path_;
    ReadOptions options_;
    std::unique_ptr<FileLock> lock_;
    Buffer bytes_;
    bool exists_ = false;
    bool is_open_ = false;
};

// RON

// read_text(), then parse(). Diagnostics name `path`, unless `options.file` gives another name.
// `encoding`, if given, receives what replace_text() needs to save the file as it came.
RONDO_API Result<Document> load_document(FileSystem& files, std::string_view path,
                                         const ParseOptions& options = {},
                                         Encoding* encoding = nullptr);
// Reads and parses one of the operating system's files.
RONDO_API Result<Document> load_document(std::string_view path, const ParseOptions& options = {});

}  // namespace rondo
