// The `.meta` file beside an asset, and the `id` inside a mold.
#pragma once

#include <string>
#include <string_view>

#include "files/content_hash.h"
#include "rondo/document.h"
#include "rondo/files.h"

namespace rondo::detail {

inline constexpr std::string_view meta_suffix = ".meta";
inline constexpr std::string_view hash_prefix = "xxh3-128:";

inline std::string meta_path(std::string_view asset) { return std::string(asset) += meta_suffix; }

struct Meta {
    AssetId id{};
    Hash128 hash{};

    friend constexpr auto operator<=>(const Meta&, const Meta&) noexcept = default;
};

// A `.meta` as it was read. It may point into the bytes that were parsed.
struct MetaFile {
    Meta meta{};
    Document document{};
    Encoding encoding{};
};

// The file's bytes, if they are few enough for a `.meta`.
Result<Buffer> read_meta_bytes(FileSystem& files, std::string_view file);
// Another engine's file is refused with a warning, anything else with an error.
Result<MetaFile> parse_meta(std::string_view bytes, std::string_view file);
Result<Meta> load_meta(FileSystem& files, std::string_view file);

std::string new_meta_bytes(const Meta& meta);
// Changes the strings that differ, and keeps every other byte.
Result<std::string> edit_meta_bytes(const MetaFile& old, const Meta& meta);

// Zero if the mold has no `id` yet, or an empty one.
Result<AssetId> read_mold_id(const Document& mold);

}  // namespace rondo::detail
