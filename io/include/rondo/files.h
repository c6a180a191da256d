// Reading and replacing files, on any FileSystem.
//
//     auto settings = rondo::load_document("settings.ron");
//
//     rondo::FileSystem& files = rondo::native_file_system();
//     auto file = rondo::read_text(files, "settings.ron");
//     auto saved = rondo::replace_text(files, "settings.ron", new_text, file->encoding);
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/parser.h"

namespace rondo {

// Bytes

// Pipes and devices are read to their end, or until they pass the size limit.
RONDO_API Result<Buffer> read_file(FileSystem& files, std::string_view path,
                                   const ReadOptions& options = {});
// Its errors name the file "<stdin>".
RONDO_API Result<Buffer> read_standard_input(const ReadOptions& options = {});

struct ReplaceOptions {
    // Waits for the disk, so that even a power cut leaves the whole old or the whole new file.
    // Without it, that holds only if the program is what dies.
    bool sync = true;
};

// Creates or replaces a file in one step, by way of a hidden temporary file beside it. It keeps the
// permissions, and replaces what a symbolic link leads to, not the link. The folder must exist.
RONDO_API Result<> replace_file(FileSystem& files, std::string_view path, std::string_view bytes,
                                const ReplaceOptions& options = {});

// The folder and those above it. It is no error if they exist.
RONDO_API Result<> make_folders(FileSystem& files, std::string_view path);

// Text

enum class Encoding : std::uint8_t { utf8, utf16_le, utf16_be };

struct TextFile {
    // UTF-8 is left as it is, unchecked, with its byte-order mark if it has one.
    // UTF-16, which is known by its mark, is converted to UTF-8 without one.
    Buffer text{};
    Encoding encoding = Encoding::utf8;
};

RONDO_API Result<TextFile> read_text(FileSystem& files, std::string_view path,
                                     const ReadOptions& options = {});
// Saving what read_text() gave writes the bytes that it read.
RONDO_API Result<> replace_text(FileSystem& files, std::string_view path, std::string_view text,
                                Encoding encoding, const ReplaceOptions& options = {});

// The conversions alone. `file` names the text in errors. For UTF-8, neither copies: the result of
// encode_text() then borrows `text`.
RONDO_API Result<TextFile> decode_text(Buffer bytes, std::string_view file = {},
                                       const Allocator& allocator = {});
RONDO_API Result<Buffer> encode_text(std::string_view text, Encoding encoding,
                                     std::string_view file = {}, const Allocator& allocator = {});

// RON

// read_text(), then parse(). Diagnostics name `path`, unless `options.file` gives another name.
// `encoding`, if given, receives what replace_text() needs to save the file as it came.
RONDO_API Result<Document> load_document(FileSystem& files, std::string_view path,
                                         const ParseOptions& options = {},
                                         Encoding* encoding = nullptr);
// From the operating system's files.
RONDO_API Result<Document> load_document(std::string_view path, const ParseOptions& options = {});

}  // namespace rondo
