#include "lsp/workspace/editor_files.h"

#include <algorithm>

#include "rondo/path.h"

namespace rondo::lsp {
namespace {

// A folder's times change with every file that anyone makes in it, so they do not count.
FileInfo stamp_of(const Result<FileInfo>& info) {
    return !info                          ? FileInfo{FileKind::other}
           : info->kind == FileKind::file ? *info
                                          : FileInfo{info->kind, 1};
}

// Editors keep their swap files under hidden names, which no walk takes.
std::size_t stamp_of(const Result<std::vector<FolderEntry>>& entries) {
    std::size_t sum = entries ? 1 : 0;
    for (const FolderEntry& entry : *entries) {
        if (!entry.name.starts_with('.')) sum += std::hash<std::string>()(entry.name);
    }
    return sum;
}

}  // namespace

// The stamp is taken before the file is read, so a change in between is noticed.
const TextDocument* EditorFiles::look_at(std::string_view path) {
    const std::string name = path::normalise(path);
    const std::lock_guard lock(mutex_);
    if (!files_.contains(name)) files_.emplace(name, stamp_of(disk_.stat(name)));
    const auto found = buffers_.find(name);
    return found != buffers_.end() ? &found->second : nullptr;
}

Result<Buffer> EditorFiles::read(std::string_view path, const ReadOptions& options) {
    if (const TextDocument* buffer = look_at(path))
        return Buffer::copy(buffer->text(), options.allocator);
    // A pipe would hold the server up, and a mapped file that shrinks would end it.
    return disk_.read(path, {options.allocator, options.max_size, false, true});
}

Result<FileInfo> EditorFiles::stat(std::string_view path) {
    const TextDocument* buffer = look_at(path);
    return buffer != nullptr ? FileInfo{.size = buffer->text().size()} : disk_.stat(path);
}

Result<std::unique_ptr<FileReader>> EditorFiles::open(std::string_view path) {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): that one goes through read().
    return look_at(path) != nullptr ? FileSystem::open(path) : disk_.open(path);
}

Result<std::vector<FolderEntry>> EditorFiles::list(std::string_view folder) {
    const std::string name = path::normalise(folder);
    Result<std::vector<FolderEntry>> entries = disk_.list(folder);
    const std::lock_guard lock(mutex_);
    folders_.emplace(name, stamp_of(entries));
    for (const auto& [file, buffer] : buffers_) {
        if (entries && path::parent(buffer.path) == name && !buffer.path.empty() &&
            !is_on_disk(file))
            entries->push_back({std::string(path::name(file))});
    }
    return entries;
}

bool EditorFiles::has_disk_changed() const {
    return std::any_of(
               files_.begin(), files_.end(),
               [&](const auto& file) { return stamp_of(disk_.stat(file.first)) != file.second; }) ||
           std::any_of(folders_.begin(), folders_.end(), [&](const auto& folder) {
               return stamp_of(disk_.list(folder.first)) != folder.second;
           });
}

void EditorFiles::forget_what_was_seen() {
    files_.clear();
    folders_.clear();
}

}  // namespace rondo::lsp
