#include "common/save_output.h"

namespace rondo::cli {

void write_save(Console& console, const std::string& path, std::string_view bytes,
                const MayReplace& may_replace) {
    if (!is_stdio(path)) {
        Result<FileUpdate> update = FileUpdate::begin(native_file_system(), path);
        if (update) {
            if (update->bytes().empty() || console.accept(may_replace(update->bytes()))) {
                console.accept(update->commit_bytes(bytes));
            }
            return;
        }
        // For what is no file at all, writing gives the better error.
        const Result<FileInfo> info = native_file_system().stat(path);
        const bool is_unreadable = info && info->kind == FileKind::file;
        if (is_unreadable && !console.accept(may_replace(update.error()))) return;
    }
    write_output(console, path, bytes);
}

}  // namespace rondo::cli
