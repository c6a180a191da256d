// The parts of a level that are compared entry by entry, and what identifies an entry in each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rondo/piece_id.h"
#include "rondo/value.h"

namespace rondo::detail::merging {

// The versions of a file. A diff uses `base` for its old version and `ours` for its new one.
enum Side : std::uint8_t { base, ours, theirs };
inline constexpr std::array<Side, 3> all_sides = {base, ours, theirs};
inline constexpr std::array<Side, 2> both_sides = {ours, theirs};
constexpr Side other(Side side) { return side == ours ? theirs : ours; }

template <class T>
using BySide = std::array<T, 3>;

// Theirs if only they changed it, and otherwise ours.
template <class T>
const T& pick(const BySide<T>& versions) {
    return versions[versions[ours] == versions[base] ? theirs : ours];
}

// What a value is in a level. The roles that have entries come first, outermost first.
enum class Role : std::uint8_t {
    file,
    pieces,
    piece,
    props,
    overrides,
    one_override,
    address,  // an ID or a `parent`, which is taken whole and may be spelt in many ways
    value,    // anything else, which is taken whole
};

// The role of `item` in a container that has the role `container`.
Role role_of_item(Role container, const Value& item);
// Whether `value` is missing, or is the container that `role` calls for.
bool has_entries(Role role, const Value& value);
// Whether an entry with this role means the same when it is empty as when it is left out.
constexpr bool is_optional(Role role) { return role >= Role::props && role <= Role::one_override; }

// The same for every spelling of one name, ID or address. `item.key` is missing outside a map.
std::string key_of(Role container, const Entry& item);

// The address in `Ref("...")`.
std::optional<Address> ref_target(const Value& value);

// Where an entry is, inside a piece or the file.
struct EntryPath {
    Value override_key{};
    std::array<std::string_view, 3> fields{};
    std::size_t size = 0;

    [[nodiscard]] EntryPath below(const Entry& item) const;
    // Whether it is this field of the piece itself.
    [[nodiscard]] bool is(std::string_view field) const { return size == 1 && fields[0] == field; }
    [[nodiscard]] std::string to_query() const;
};

// For messages: `"Bat" 00000000000000b1`.
std::string describe_piece(std::string_view name, PieceId id);

}  // namespace rondo::detail::merging
