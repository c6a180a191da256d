// How a piece is named: by an ID in its own file, and by an address from a file that places it.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"

namespace rondo {

// 64 bits. Zero is no piece.
struct PieceId {
    std::uint64_t value = 0;

    // Whether it is not zero.
    explicit constexpr operator bool() const noexcept { return value != 0; }
    friend constexpr auto operator<=>(PieceId, PieceId) noexcept = default;
};

// The IDs of the copies crossed, outermost first, then the piece's. Written "a3/b1/f1".
using Address = std::vector<PieceId>;

// Reads 1 to 16 hex digits in either case. Nothing for any other text, and for zero.
[[nodiscard]] RONDO_API std::optional<PieceId> parse_piece_id(std::string_view text) noexcept;
// Reads IDs that are joined by `/`, such as "a3/b1". Nothing if one of them is no ID.
[[nodiscard]] RONDO_API std::optional<Address> parse_address(std::string_view text);

// The ID as 16 lower-case hex digits.
[[nodiscard]] RONDO_API std::string to_string(PieceId id);
// The address as IDs of 16 lower-case hex digits each, joined by `/`.
[[nodiscard]] RONDO_API std::string to_string(std::span<const PieceId> address);

// The ID that `piece` has inside `copy`: XXH3-64 of the two as 16 little-endian bytes.
[[nodiscard]] RONDO_API PieceId combine(PieceId copy, PieceId piece) noexcept;
// The ID that an address resolves to: `a/b/c` is combine(combine(a, b), c).
[[nodiscard]] RONDO_API PieceId resolved_id(std::span<const PieceId> address) noexcept;

// Where new IDs come from. Left as it is, it is seeded unpredictably on first use, so that two
// people's new pieces do not collide. Given a state, it yields the same IDs on every machine.
struct RONDO_API IdGenerator {
    std::uint64_t state = 0;

    // The next ID, which is never zero.
    [[nodiscard]] PieceId next() noexcept;
};

}  // namespace rondo
