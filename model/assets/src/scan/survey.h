// All that is read from a project before anything is decided about its IDs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/meta.h"
#include "files/project_files.h"
#include "hash_tables.h"
#include "rondo/asset_scan.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo::detail {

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

// A file that can have an ID: an asset, a mold, or a `.ron` file that may become an asset.
struct AssetFile {
    std::string path;
    bool has_meta = false;
    Meta recorded{};                // zero without a `.meta`; a mold records only its ID
    std::optional<Hash128> hash{};  // of its content, if that was read
    // Whether it gets an ID if it has none. A `.ron` file does only if a reference names it.
    bool wants_id = true;
    // Its `.meta`, or the mold itself, is there but cannot be used, so it must be left as it is.
    bool is_frozen = false;
    // Its `.meta`, or the mold itself, lies outside the project, where a scan never writes.
    bool is_outside = false;
    // A `.meta` that is listed under another name, yet opens under this file's: after a rename that
    // changed only the case, where the file system ignores case.
    Meta meta_by_other_name{};

    [[nodiscard]] bool is_mold() const { return is_mold_path(path); }
    [[nodiscard]] std::string id_file() const { return is_mold() ? path : meta_path(path); }
    [[nodiscard]] bool can_take_id() const {
        return !recorded.id && hash && !is_frozen && !is_outside;
    }
    // Whether it has the content that the last scan saw.
    [[nodiscard]] bool is_unchanged() const { return hash == recorded.hash; }
};

// A `.meta` whose asset is gone.
struct OrphanedMeta {
    std::string path;  // the asset's
    Meta recorded;
};

struct Survey {
    std::string root;
    ProjectFiles listing;
    std::vector<AssetFile> assets;  // sorted by path
    std::vector<OrphanedMeta> orphans;
    std::vector<ProjectDocument> documents;  // those that parse, sorted by path
    // The IDs, and the paths beside them, in documents that a scan cannot rewrite: those that do
    // not parse, are newer, or lie outside the project.
    HashSet<std::string> unwritable_mentions;
    bool has_unreadable_document = false;
    bool may_create_metas = true;  // false in another engine's folder
    std::size_t hashed_count = 0;
    std::vector<Diagnostic> diagnostics;

    [[nodiscard]] std::string file(std::string_view relative) const {
        return path::join(root, relative);
    }
    // The place of a file in `assets`.
    [[nodiscard]] std::optional<std::size_t> position_of(std::string_view path) const;
    void warn(std::string_view path, std::string_view code, std::string message);
};

// Lists the project, and has an AssetFile for each file that can have an ID. `excluded` is ignored.
Result<Survey> start_survey(FileSystem& files, std::string root, std::string_view excluded = {});
// Notes what reading an asset's `.meta` gave.
void take_meta(Survey& survey, AssetFile& asset, const Result<Meta>& meta);
// For an asset that was listed without a `.meta`.
void look_for_unlisted_meta(FileSystem& files, const Survey& survey, AssetFile& asset);

// What the `.meta` files of a folder show.
struct MetaOwners {
    bool rondo = false;
    std::string foreign_file{};  // the first of another engine's, from the root
};

// In another engine's folder it warns, and lets no asset get a first ID. Returns false if nothing
// there is Rondo's.
bool spare_foreign_tree(FileSystem& files, const MetaOwners& owners, Survey& survey);

// Reads the `.meta` files, and hashes the assets that are no documents, through the cache. Returns
// false, having written nothing, if the folder is wholly another engine's.
bool survey_assets(FileSystem& files, const ScanOptions& options, Survey& survey);
// Adds the documents with their references, their hashes, and the IDs of molds.
void survey_documents(FileSystem& files, const ScanOptions& options, Survey& survey);

}  // namespace rondo::detail
