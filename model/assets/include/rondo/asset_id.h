// The permanent ID of an asset or a mold, and the references that hold one.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo {

// The ID of an asset or a mold, of 128 bits. Zero stands for no ID.
struct AssetId {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    constexpr explicit operator bool() const noexcept { return (high | low) != 0; }
    friend constexpr auto operator<=>(const AssetId&, const AssetId&) noexcept = default;
};

// Reads an ID: exactly 32 hex digits in either case, not all zero. Any other text gives no value.
[[nodiscard]] RONDO_API std::optional<AssetId> parse_asset_id(std::string_view text) noexcept;
// Writes an ID as 32 lower-case hex digits.
[[nodiscard]] RONDO_API std::string to_string(AssetId id);

// `(id: "66401c90be1e26a241e250e87b2fe284", path: "sprites/ground.png")`.
// The ID decides, and the path is a hint.
struct AssetReference {
    AssetId id{};        // zero until a scan fills it in
    std::string path{};  // from the project's root, with single `/` and no `.` or `..`
};

// Whether `value` has the shape of a reference: a struct of exactly the strings `id` and `path`,
// or of `path` alone in a field named `mold`.
[[nodiscard]] RONDO_API bool is_asset_reference(const Value& value) noexcept;
// Reads a reference. It fails with `bad-reference` for a value of another shape, `bad-asset-id` for
// an `id` that is neither empty nor an ID, and `bad-asset-path` for a path that leaves the project.
// An error's place costs a pass over the text, unless `locator` is given.
RONDO_API Result<AssetReference> read_asset_reference(const Value& value,
                                                      Locator* locator = nullptr);

}  // namespace rondo
