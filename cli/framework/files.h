// File arguments. Everywhere, `-` means stdin, or stdout for a result.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "framework/console.h"
#include "rondo/buffer.h"
#include "rondo/files.h"
#include "rondo/parser.h"
#include "rondo/result.h"

namespace rondo::cli {

[[nodiscard]] inline bool is_stdio(std::string_view path) { return path == "-"; }
// The name for diagnostics: the path, or "<stdin>".
[[nodiscard]] inline std::string_view display_name(std::string_view path) {
    return is_stdio(path) ? "<stdin>" : path;
}

// The bytes as they are.
Result<Buffer> read_input(std::string_view path);
// As UTF-8, converted if the file is UTF-16.
Result<TextFile> read_text_input(std::string_view path);
// Reads text and parses it. It does not look for warnings: see Console::report_warnings().
Result<Document> read_document(std::string_view path, Encoding* encoding = nullptr);
// Replaces the file atomically with bytes that do not come from it, or prints them for `-`.
// Reports a failure, and returns false.
bool write_output(Console& console, std::string_view path, std::string_view bytes,
                  Encoding encoding = Encoding::utf8);

// A file that a command reads, changes and saves, or stdin and stdout for `-`. It holds the file's
// lock, and never saves over a change that another program made in between.
class ChangedFile {
public:
    [[nodiscard]] static Result<ChangedFile> open(std::string_view path);

    // As UTF-8. Valid as long as this object.
    [[nodiscard]] std::string_view text() const { return file_.text.view(); }
    // In the encoding that was read. Reports a failure, and returns false.
    bool save(Console& console, std::string_view text);

private:
    std::optional<FileUpdate> update_;
    TextFile file_;
};

}  // namespace rondo::cli
