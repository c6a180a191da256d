#include "framework/files.h"

#include <set>

#include "rondo/folders.h"
#include "rondo/foreign_files.h"
#include "rondo/path.h"

namespace rondo::cli {
namespace {

bool is_ron_or_folder(std::string_view name, FileKind kind) {
    const std::string_view extension = path::extension(name);
    return kind == FileKind::folder || extension == ".ron" || extension == ".level" ||
           extension == ".mold" || extension == ".meta";
}

// The same for two spellings of one path.
std::string identity_of(const std::string& name) {
    if (is_stdio(name)) return name;
    Result<std::string> real = native_file_system().real_path(name);
    return real ? *std::move(real) : name;
}

bool names_folder(const std::string& name) {
    if (is_stdio(name) || name.empty()) return false;
    const Result<FileInfo> info = native_file_system().stat(name);
    return info && info->kind == FileKind::folder;
}

Diagnostic no_files_in(const std::string& folder) {
    const char* message = "the folder has no *.ron, *.level, *.mold or *.meta file";
    return {"no-files", message, {folder}, {}, Severity::warning};
}

}  // namespace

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
    return console.accept(update_->commit(text, file_.encoding));
}

std::vector<std::string> expand_paths(Console& console, std::span<const std::string> paths) {
    std::vector<std::string> files;
    std::set<std::string> seen;
    const bool may_repeat = paths.size() > 1;
    for (const std::string& name : paths) {
        const std::string identity = may_repeat ? identity_of(name) : "";
        if (!names_folder(name)) {
            if (!may_repeat || seen.insert(identity).second) files.push_back(name);
            continue;
        }
        const Result<Walk> walk =
            walk_folder(native_file_system(), name, {.accept = is_ron_or_folder});
        if (!console.accept(walk)) continue;
        console.report(walk->problems);
        if (walk->files.empty() && walk->problems.empty()) console.report(no_files_in(name));
        for (const std::string& file : walk->files) {
            if (may_repeat && !seen.insert(path::join(identity, file)).second) continue;
            files.push_back(path::join(name, file));
        }
    }
    return files;
}

const Document* FileJob::parse(Encoding* encoding) const {
    // Mapping a large file saves half the fresh memory. One that will be saved again is copied.
    const bool may_map = encoding == nullptr && !path.empty() && !is_stdio(path);
    Result<TextFile> file =
        may_map ? read_text(native_file_system(), path, {.map = true}) : read_text_input(path);
    if (!console.accept(file)) return nullptr;
    if (path::extension(path) == ".meta" && is_foreign_meta(file->text.view())) {
        return nullptr;
    }
    if (encoding != nullptr) *encoding = file->encoding;
    if (!console.accept(parser.parse(std::move(file->text), display_name(path)))) return nullptr;
    return &parser.document();
}

}  // namespace rondo::cli
