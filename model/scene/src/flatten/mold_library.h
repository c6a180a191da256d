// The molds that have been read and flattened. It only grows: a change to a file makes a new
// library, so the scenes that use this one are not disturbed. Any thread may call it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "flatten/table.h"
#include "hash_tables.h"
#include "project/type_set.h"

namespace rondo::detail::inline scenes {

// The paths of the files whose warnings are in a list already.
using WarnedPaths = HashSet<std::string>;

// Appends the warnings of a library's mold and of the molds that it uses, each mold after those
// that it uses. It leaves out the files in `warned`, and adds the others to it.
void append_warnings(const Table& mold, WarnedPaths& warned, std::vector<Diagnostic>& out);

struct Flattened {
    std::unique_ptr<Table> table;  // null if there is an error
    // The file's own, then its molds'.
    std::vector<Diagnostic> diagnostics;
    WarnedPaths warned{};
};

class MoldLibrary {
public:
    MoldLibrary(ProjectState& project, const TypeSet& types) noexcept
        : project_(&project), types_(&types) {}

    // The types that its molds are flattened with.
    [[nodiscard]] const TypeSet& types() const noexcept { return *types_; }

    // A level, or a mold that is opened by itself. The table needs this library to live.
    [[nodiscard]] Flattened flatten(const SharedSource& source);
    // Some of a level's pieces. Null if there is an error, and warnings are not reported.
    [[nodiscard]] std::unique_ptr<Table> flatten_excerpt(const SharedSource& source);
    // A mold to place, or the first error in it or in the molds that it uses.
    Result<const Table*> find(const AssetReference& reference);
    // Whether it has read a mold at this path.
    [[nodiscard]] bool has_read(const std::string& path) { return source_at(path) != nullptr; }
    // Null if it has read none.
    [[nodiscard]] SharedSource source_at(const std::string& path);

    // A library that has what this one has read, but for the file at `path` and any with `id`.
    [[nodiscard]] std::shared_ptr<MoldLibrary> without(std::string_view path, AssetId id = {});
    // A library that has what this one has read, with these in place of the files at their paths.
    [[nodiscard]] std::shared_ptr<MoldLibrary> with(std::span<const SharedSource> sources);
    // A library that has what this one has read, and other types.
    [[nodiscard]] std::shared_ptr<MoldLibrary> with_types(const TypeSet& types);

private:
    friend class MoldLoader;

    ProjectState* project_;
    const TypeSet* types_;
    std::mutex mutex_;
    // The sources and the tables, by path. A mold with errors is not kept, so mending it is enough.
    std::map<std::string, SharedSource> sources_;
    std::map<std::string, std::unique_ptr<Table>> tables_;
};

}  // namespace rondo::detail::inline scenes
