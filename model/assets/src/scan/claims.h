// Which ID each file has before a scan, and which of several files has the best claim to one.
//
// AssetIndex::from_project() and the scan both start from here, and the scan then points each
// reference at the file that this index finds for it. That is why no scan changes what a level
// shows.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "hash_tables.h"
#include "rondo/asset_index.h"
#include "scan/survey.h"

namespace rondo::detail {

using AssetIdSet = HashSet<AssetId, HashOf128Bits>;
template <class Key, class Mapped>
using Map128 = HashMap<Key, Mapped, HashOf128Bits>;

// The IDs that references give for each path. It points into the survey.
class ReferencedIds {
public:
    ReferencedIds() = default;
    explicit ReferencedIds(const Survey& survey);

    // Sorted, and each once.
    [[nodiscard]] std::span<const AssetId> at(std::string_view path) const;
    [[nodiscard]] bool contains(std::string_view path, AssetId id) const;

private:
    HashMap<std::string_view, std::vector<AssetId>> by_path_;
};

struct Claim {
    AssetId id{};
    const OrphanedMeta* orphan = nullptr;  // what it has the ID from, if it has no `.meta`
    bool is_guess = false;                 // the other orphans of its content would fit as well
    // For a file that was given none of several orphans of its content: one of them.
    const OrphanedMeta* possible_orphan = nullptr;
};

struct DuplicateId {
    AssetId id{};
    std::vector<std::size_t> claimants{};  // places in the survey; the first keeps the ID
    std::string_view reason{};             // why it does, to follow "since"
    // The claimant that a reference means if its path names none of them.
    std::size_t original = 0;
    bool is_original_a_guess = false;
};

struct Claims {
    std::vector<Claim> of_assets;  // in the order of the survey's
    std::vector<DuplicateId> duplicates;
    AssetIdSet used_ids;       // in any mold or `.meta`, orphaned or not, or to be recovered
    ReferencedIds referenced;  // left empty if every file has an ID of its own
    AssetIndex index;
};

// It needs the hashes of the files that share an ID or lack one, and the documents only if two
// files share an ID or a file matches an orphan.
Claims find_claims(const Survey& survey);

// Gives the IDs of orphaned `.meta` files to the assets that have moved away from them.
void match_orphans(const Survey& survey, Claims& claims);

// The ID that a file gets if it has none, or in place of `lost`. It is not one of `taken`.
AssetId new_id_for(const Survey& survey, const AssetFile& asset, AssetId lost,
                   const AssetIdSet& taken);

// Sorts places in the survey so that the shortest path comes first.
void sort_by_shortest_path(const Survey& survey, std::vector<std::size_t>& positions);

}  // namespace rondo::detail
