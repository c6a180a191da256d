// All that a scan reads from the project, before it decides anything.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <absl/container/flat_hash_set.h>

#include "files/meta.h"
#include "files/project_files.h"
#include "rondo/asset_scan.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo::detail {

// A file that has an ID or should get one: an asset or a mold.
struct AssetFile {
    std::string path;
    Meta recorded{};  // zero without a `.meta`; a mold records only its ID
    std::optional<Hash128> hash{};
    // Its `.meta`, or the mold itself, is there but cannot be used, so it must be left as it is.
    bool is_frozen = false;
    // The ID in a `.meta` that is listed under another name, yet opens under this file's: after a
    // rename that changed only the case, where the file system ignores case.
    AssetId id_by_other_name{};

    [[nodiscard]] bool is_mold() const { return is_mold_path(path); }
    [[nodiscard]] std::string id_file() const { return is_mold() ? path : meta_path(path); }
};

// A `.meta` whose asset is gone.
struct OrphanedMeta {
    std::string path;  // the asset's
    Meta recorded;
};

struct FoundReference {
    std::uint32_t value_id;
    AssetReference target;
};

struct ProjectDocument {
    std::string path;
    Document document{};
    Encoding encoding{};
    std::vector<FoundReference> references{};
};

struct Survey {
    std::string root;
    ProjectFiles listing;
    std::vector<AssetFile> assets;  // sorted by path
    std::vector<OrphanedMeta> orphans;
    std::vector<ProjectDocument> documents;  // those that can be rewritten
    // The paths that stand beside an ID in the other documents, whose references cannot be read.
    absl::flat_hash_set<std::string> paths_in_broken_documents;
    bool has_unreadable_document = false;
    std::size_t hashed_count = 0;
    std::vector<Diagnostic> diagnostics;

    [[nodiscard]] std::string file(std::string_view relative) const {
        return path::join(root, relative);
    }
};

// Adds a asset_file for each asset of the listing, and the orphans.
void survey_assets(FileSystem& files, const ScanOptions& options, Survey& survey);
// Adds the documents with their references, and a asset_file for each mold.
void survey_documents(FileSystem& files, const ScanOptions& options, Survey& survey);

}  // namespace rondo::detail
