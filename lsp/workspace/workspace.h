// The open documents, and what has been read of the projects around them.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "lsp/workspace/editor_files.h"
#include "reports/projects.h"

namespace rondo::lsp {

class Workspace {
public:
    Workspace(FileSystem& disk, Units column_units) : units(column_units), files_(disk, open_) {}

    void open(std::string_view uri, std::string_view text, const Json& version);
    // Fails, and may have made some of the changes, if one is malformed.
    Result<> change(std::string_view uri, std::span<const Json> changes, const Json& version);
    void close(std::string_view uri);
    // Reads all anew if a file that matters has changed on the disk.
    void look_at_disk();

    [[nodiscard]] const Documents& open_documents() const { return open_; }
    // The names of the documents that were opened, closed or affected by a change since the last
    // call.
    std::set<std::string> take_changed() { return std::exchange(changed_, {}); }

    // The open document of this name, or else the file. Null if that cannot be read.
    TextDocument* document_named(const std::string& name);
    TextDocument* document_at(std::string_view uri);
    // Ends the life of the documents that are not open.
    void drop_closed_documents() { closed_.clear(); }

    [[nodiscard]] FileSystem& files() { return files_; }
    // Valid until a document is opened, changed or closed, or the disk is looked at.
    [[nodiscard]] reports::Projects& projects();
    // No project if it has an error. Only a level or a mold has one without a `project.ron`.
    [[nodiscard]] Project project_of(const TextDocument& document);

    const Units units;

private:
    void note_change(const std::string& name);
    void start_afresh();

    Documents open_;
    Documents closed_;
    EditorFiles files_;
    std::optional<reports::Projects> projects_;
    std::set<std::string> changed_;
    std::size_t change_count_ = 0;
};

}  // namespace rondo::lsp
