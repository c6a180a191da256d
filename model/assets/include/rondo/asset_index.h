// From an asset's ID to its file.
//
//     auto index = rondo::AssetIndex::from_project(rondo::native_file_system(), "game");
//     auto image = rondo::read_asset_reference(props["image"]);
//     std::string_view path = index->find(*image);  // "sprites/ground.png"
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/asset_id.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/file_system.h"

namespace rondo {

// The nearest folder that has a `project.ron` of Rondo's: `folder` itself, or one above it. One
// that cannot be read counts, so that its error is reported.
[[nodiscard]] RONDO_API std::optional<std::string> find_project_root(FileSystem& files,
                                                                     std::string_view folder);

namespace detail {
struct AssetIndexAccess;
}

// Holds assets and molds alike. Its paths start at the project's root, and its lookups give an
// empty path or a zero ID for what is not there. Any number of threads may read one.
class RONDO_API AssetIndex {
public:
    struct Entry {
        std::string path{};
        AssetId id{};  // zero for a file that has no readable ID
    };

    // An empty index.
    AssetIndex() = default;

    // Indexes a project as a scan would find it, and writes nothing. It reads `project.ron`, the
    // `.meta` files and the molds. Only if two files share an ID, or a `.meta` has lost its asset,
    // does it also read the assets in question and the references.
    static Result<AssetIndex> from_project(FileSystem& files, std::string_view root);
    // Indexes a shipping build from the manifest that a scan writes on request.
    static Result<AssetIndex> from_manifest(const Document& manifest);

    // The file that has this ID; of several, the one that a scan would let keep it. Empty if none
    // has.
    [[nodiscard]] std::string_view path_of(AssetId id) const noexcept;
    // The ID of the file at this path. Zero if there is no such file, or if it has none.
    [[nodiscard]] AssetId id_of(std::string_view path) const noexcept;
    // The file that a reference shows, or an empty path. A scan does not change the answer, unless
    // it was empty. It is the file with the reference's ID; of several, the one that the
    // reference's path names, or else the one that has the recorded content. The path alone decides
    // if the reference has no ID, or if no file has that ID and the named file has none.
    [[nodiscard]] std::string_view find(const AssetReference& reference) const noexcept;

    // Every asset and mold, sorted by path. A `.ron` file is among them once it has an ID.
    [[nodiscard]] std::span<const Entry> entries() const noexcept { return entries_; }
    // What from_project() met and went past: unreadable folders, bad `.meta` files, duplicate IDs.
    // Faults in molds are left to whoever opens them.
    [[nodiscard]] std::span<const Diagnostic> problems() const noexcept { return problems_; }

private:
    friend struct detail::AssetIndexAccess;

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> by_id_;  // the entries that have one; the keeper of each comes first
    std::vector<Entry> ron_files_;      // those without an ID, which a reference may yet name
    // Sorted by ID: the file for a reference whose path names none of the files that share its ID.
    std::vector<Entry> redirects_;
    std::vector<Diagnostic> problems_;
};

// The options of check_asset_references().
struct ReferenceCheckOptions {
    // Whether to report `mold` references that are malformed or lead nowhere, as opening a level
    // does too.
    bool broken_molds = true;
};

// A warning, in file order, for each reference in `document` that is malformed, or has a missing
// asset, a stale path, a path that names another asset, or a duplicate ID.
[[nodiscard]] RONDO_API std::vector<Diagnostic> check_asset_references(
    const AssetIndex& index, const Document& document, const ReferenceCheckOptions& options = {});

}  // namespace rondo
