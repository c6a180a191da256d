#include "framework/files.h"

namespace rondo::cli {

Result<Buffer> read_input(std::string_view path) {
    if (path.empty()) return file_error(FileError::bad_path, path, "a file's name is empty");
    return is_stdio(path) ? read_standard_input() : read_file(native_file_system(), path);
}

Result<TextFile> read_text_input(std::string_view path) {
    Result<Buffer> bytes = read_input(path);
    if (!bytes) return bytes.error();
    return decode_text(*std::move(bytes), display_name(path));
}

Result<Document> read_document(std::string_view path, Encoding* encoding) {
    Result<TextFile> file = read_text_input(path);
    if (!file) return file.error();
    if (encoding != nullptr) *encoding = file->encoding;
    return parse(std::move(file->text), {.file = display_name(path)});
}

bool write_output(Console& console, std::string_view path, std::string_view bytes,
                  Encoding encoding) {
    if (!is_stdio(path)) {
        return console.accept(replace_text(native_file_system(), path, bytes, encoding));
    }
    const Result<Buffer> encoded = encode_text(bytes, encoding, display_name(path));
    if (!console.accept(encoded)) return false;
    console.print(encoded->view());
    return true;
}

Result<ChangedFile> ChangedFile::open(std::string_view path) {
    ChangedFile changed;
    if (!path.empty() && !is_stdio(path)) {
        Result<FileUpdate> update = FileUpdate::begin(native_file_system(), path);
        if (!update) return update.error();
        changed.update_ = *std::move(update);
    }
    Result<TextFile> file = changed.update_ ? changed.update_->text() : read_text_input(path);
    if (!file) return file.error();
    changed.file_ = *std::move(file);
    return changed;
}

bool ChangedFile::save(Console& console, std::string_view text) {
    if (!update_) return write_output(console, "-", text, file_.encoding);
    return console.accept(update_->commit_text(text));
}

}  // namespace rondo::cli
