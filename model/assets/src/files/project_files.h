// Which files a project has, and what each is. Only `project.ron` files are opened.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/document.h"
#include "rondo/file_system.h"
#include "rondo/glob.h"

namespace rondo::detail {

inline constexpr std::string_view project_file_name = "project.ron";

inline bool is_mold_path(std::string_view path) { return path.ends_with(".mold"); }
inline bool is_ron_path(std::string_view path) { return path.ends_with(".ron"); }
inline bool is_scene_path(std::string_view path) {
    return is_mold_path(path) || path.ends_with(".level");
}
// A document is a file in which a scan looks for references.
inline bool is_document_path(std::string_view path) {
    return is_ron_path(path) || is_scene_path(path);
}

// In bytes, with ties going by byte order.
inline bool is_shorter_path(std::string_view a, std::string_view b) noexcept {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

// The item with this `path` among `items`, which are sorted by it. Null if there is none.
template <class Item>
const Item* find_by_path(const std::vector<Item>& items, std::string_view path) {
    const auto found = std::partition_point(items.begin(), items.end(),
                                            [&](const Item& item) { return item.path < path; });
    return found != items.end() && found->path == path ? &*found : nullptr;
}

// The patterns in a `project.ron` that is Rondo's.
Result<Globs> ignore_list_of(const Document& project);
// The usable entries of its `schemas`. Opening the project reports the others.
std::vector<std::string> schema_folders_in(const Document& project);

// Whether `folder` has a `project.ron` that is Rondo's, or that cannot be read and so may be.
bool is_project_root(FileSystem& files, std::string_view folder);

// Paths start at the root, and are sorted.
struct ProjectFiles {
    struct Asset {
        std::string path;
        bool has_meta = false;
    };

    std::vector<Asset> assets;         // all that can have an ID: molds and `.ron` files too
    std::vector<std::string> orphans;  // the paths of assets that are gone but for their `.meta`
    std::vector<std::string> documents;
    std::vector<std::string> unseen;  // folders that cannot be listed, links that lead nowhere
    std::vector<std::string> links_to_outside;
    std::vector<Diagnostic> problems;
    bool has_project_file = false;  // one of Rondo's
    bool has_links = false;

    // Whether a file at `path` could be there without having been listed.
    [[nodiscard]] bool may_hide(std::string_view path) const;
    // Whether writing to `path` would follow a link out of the project.
    [[nodiscard]] bool is_outside(std::string_view path) const;
};

// The file `excluded` is treated as ignored.
Result<ProjectFiles> list_project(FileSystem& files, std::string_view root,
                                  std::string_view excluded = {});

// Where `file` lies in the folder `root`, with all links followed. No value if it lies outside.
std::optional<std::string> real_path_inside(FileSystem& files, std::string_view root,
                                            std::string_view file);

}  // namespace rondo::detail
