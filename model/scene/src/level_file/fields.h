// The names of the fields of levels, molds and project.ron, and what a piece's fields say.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include "rondo/detail/field_reader.h"
#include "rondo/detail/inlining.h"
#include "rondo/piece_id.h"

namespace rondo::detail::inline scenes {

namespace field {

inline constexpr std::string_view version = "version";
inline constexpr std::string_view pieces = "pieces";
inline constexpr std::string_view id = "id";  // of a piece, or of a mold as an asset
inline constexpr std::string_view parent = "parent";
inline constexpr std::string_view type = "type";
inline constexpr std::string_view name = "name";
inline constexpr std::string_view props = "props";
inline constexpr std::string_view patch = "patch";
inline constexpr std::string_view mold = "mold";
inline constexpr std::string_view overrides = "overrides";
inline constexpr std::string_view removed = "removed";
inline constexpr std::string_view types = "types";
inline constexpr std::string_view ignore = "ignore";
inline constexpr std::string_view schemas = "schemas";
inline constexpr std::string_view properties = "properties";
inline constexpr std::string_view includes = "includes";
inline constexpr std::string_view schema = "schema";
inline constexpr std::string_view was = "was";
inline constexpr std::string_view doc = "doc";
inline constexpr std::string_view saved = "saved";

inline constexpr std::string_view of_level[] = {version, pieces, was};
inline constexpr std::string_view of_mold[] = {version, id, pieces};
inline constexpr std::string_view of_piece[] = {id,    parent, type, name,
                                                props, patch,  mold, overrides};
inline constexpr std::string_view of_override[] = {name, props, patch, removed};
inline constexpr std::string_view of_patch[] = {"set", "remove", "add"};  // by PatchAction
inline constexpr std::string_view of_project_1[] = {version, types, ignore};
inline constexpr std::string_view of_project[] = {version, types,      ignore,
                                                  schemas, properties, includes};
inline constexpr std::string_view of_property[] = {schema, was, doc, saved};

}  // namespace field

// `a == b`, without the call that costs more than comparing a short name.
RONDO_INLINE bool is_same_name(std::string_view a, std::string_view b) noexcept {
    const std::size_t size = a.size();
    if (size != b.size()) return false;
    const auto same_ends = [&](auto word) {
        const auto same_at = [&](std::size_t at) {
            return std::memcmp(&a[at], &b[at], sizeof word) == 0;
        };
        return same_at(0) && same_at(size - sizeof word);
    };
    if (size < 2 || size > 16) return a == b;
    return size >= 8   ? same_ends(std::uint64_t())
           : size >= 4 ? same_ends(std::uint32_t())
                       : same_ends(std::uint16_t());
}

// Whether `name` is in one of the lists above.
inline bool is_among(std::string_view name, std::span<const std::string_view> fields) noexcept {
    return std::find(fields.begin(), fields.end(), name) != fields.end();
}

// The `id` of a written piece. Zero if it has no valid one.
inline PieceId written_id(const Value& piece) noexcept {
    if (piece.kind() != Kind::structure) return {};
    return parse_piece_id(piece[field::id].get_or("")).value_or(PieceId{});
}

// The string in an optional field of a written piece, such as `name` or `parent`, or nothing.
inline std::string_view written_text(const Value& piece, std::string_view name) noexcept {
    return piece[name].unwrapped().get_or("");
}

}  // namespace rondo::detail::inline scenes
