// What the rest of the library needs of an AssetIndex beyond its lookups.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "hash_tables.h"
#include "rondo/asset_index.h"

namespace rondo::detail {

// What an index must know about the IDs that several files claim.
struct IndexHints {
    HashSet<std::string_view> keepers{};         // paths; by default, the shortest
    std::vector<AssetIndex::Entry> redirects{};  // as in AssetIndex, in any order
};

struct AssetIndexAccess {
    static AssetIndex make(std::vector<AssetIndex::Entry> entries, IndexHints hints = {});
    // Null if there is no such file.
    static const AssetIndex::Entry* entry_at(const AssetIndex& index, std::string_view path);
    // Positions in entries() of the files that have this ID. The one that keeps it comes first.
    static std::span<const std::uint32_t> claimants(const AssetIndex& index, AssetId id);
};

// What is wrong with a reference, for `check` and for the scan: a warning without its place, or
// nothing if the reference is sound.
std::optional<Diagnostic> judge_reference(const AssetIndex& index, const AssetReference& reference);

// Sorted by path, so that an asset added on each of two branches seldom conflicts.
Result<Buffer> manifest_text(const AssetIndex& index, bool crlf);

}  // namespace rondo::detail
