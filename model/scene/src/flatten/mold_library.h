// The molds that have been read and flattened. It only grows: a change to a file makes a new
// library, so the scenes that use this one are not disturbed. Any thread may call it.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "flatten/table.h"

namespace rondo::detail::inline scenes {

struct Flattened {
    std::unique_ptr<Table> table;  // null if there is an error
    // The file's own, then its molds'.
    std::vector<Diagnostic> diagnostics;
};

class MoldLibrary {
public:
    explicit MoldLibrary(ProjectState& project) noexcept : project_(&project) {}

    // A level, or a mold that is opened by itself. The table needs this library to live.
    [[nodiscard]] Flattened flatten(const SharedSource& source);
    // A mold to place. `warnings` receives its own and those of the molds that it uses.
    Result<const Table*> find(const AssetReference& reference, std::vector<Diagnostic>& warnings);

    // A library that has what this one has read, but for the file at `path`.
    [[nodiscard]] std::shared_ptr<MoldLibrary> without(std::string_view path);
    // The same, with these in place of the files at their paths.
    [[nodiscard]] std::shared_ptr<MoldLibrary> with(std::span<const SharedSource> sources);

private:
    friend class MoldLoader;

    ProjectState* project_;
    std::mutex mutex_;
    // Both by path. What has errors is never kept, so that mending the file is enough.
    absl::flat_hash_map<std::string, SharedSource> sources_;
    absl::flat_hash_map<std::string, std::unique_ptr<Table>> tables_;
};

}  // namespace rondo::detail::inline scenes
