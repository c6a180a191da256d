// What the rest of the library needs of an AssetIndex beyond its lookups.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "rondo/asset_index.h"

namespace rondo::detail {

struct AssetIndexAccess {
    static AssetIndex make(std::vector<AssetIndex::Entry> entries);
    // Null if there is no such file.
    static const AssetIndex::Entry* entry_at(const AssetIndex& index, std::string_view path);
    // Positions in entries() of the files that have this ID. The one that keeps it comes first.
    static std::span<const std::uint32_t> claimants(const AssetIndex& index, AssetId id);
};

}  // namespace rondo::detail
