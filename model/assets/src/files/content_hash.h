// XXH3-128, of an asset's content and of what new IDs are derived from.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "rondo/asset_id.h"
#include "rondo/file_system.h"

namespace rondo::detail {

struct Hash128 {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr auto operator<=>(const Hash128&, const Hash128&) noexcept = default;
};

// For Abseil's containers, keyed by a Hash128 or an AssetId.
struct HashOf128Bits {
    template <class Bits>
    std::size_t operator()(const Bits& bits) const noexcept {
        // IDs that were typed by hand differ in few bits.
        const std::uint64_t mixed =
            (bits.high * 0x9E3779B97F4A7C15 + bits.low) * 0xC2B2AE3D27D4EB4F;
        return static_cast<std::size_t>(mixed ^ mixed >> 32);
    }
};

Hash128 hash_bytes(std::string_view bytes, std::uint64_t seed = 0) noexcept;

// The hash of a file that has these bytes. In the types that Git may convert on checkout, CRLF
// counts as LF.
Hash128 hash_content(std::string_view path, std::string_view bytes);
// The same as hash_content(), but it streams the file. `size` only sizes the buffer.
Result<Hash128> hash_file(FileSystem& files, std::string_view path, std::uint64_t size);

// `attempt` counts from 0, for as long as the ID is taken.
AssetId derive_id(Hash128 content, std::string_view path, unsigned attempt);

}  // namespace rondo::detail
