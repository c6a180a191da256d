// The disk with the editor's buffers laid over it. It remembers what has been looked at, to tell
// when something that was made from those files is out of date.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "lsp/workspace/text_document.h"
#include "rondo/file_system.h"

namespace rondo::lsp {

// By name().
using Documents = std::map<std::string, TextDocument, std::less<>>;

class EditorFiles final : public ForwardingFileSystem {
public:
    EditorFiles(FileSystem& disk, const Documents& buffers)
        : ForwardingFileSystem(disk), disk_(disk), buffers_(buffers) {}

    Result<Buffer> read(std::string_view path, const ReadOptions& options) override;
    Result<FileInfo> stat(std::string_view path) override;
    Result<std::unique_ptr<FileReader>> open(std::string_view path) override;
    Result<std::vector<FolderEntry>> list(std::string_view folder) override;

    [[nodiscard]] bool has_looked_at(const std::string& path) const {
        return files_.contains(path);
    }
    [[nodiscard]] bool is_on_disk(const std::string& path) const { return disk_.stat(path).ok(); }
    // Whether the disk no longer has what was seen there.
    [[nodiscard]] bool has_disk_changed() const;
    void forget_what_was_seen();

private:
    // Notes the file, and returns its buffer if it has one.
    const TextDocument* look_at(std::string_view path);

    FileSystem& disk_;
    const Documents& buffers_;
    std::mutex mutex_;  // indexing a project takes several threads
    std::map<std::string, FileInfo> files_;
    std::map<std::string, std::size_t> folders_;  // a hash of the names in each
};

}  // namespace rondo::lsp
