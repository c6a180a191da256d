// The names of the fields of levels, molds and project.ron, and what a piece's fields say.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "rondo/detail/field_reader.h"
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

inline constexpr std::string_view of_level[] = {version, pieces};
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
