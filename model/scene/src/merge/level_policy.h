// What the engine of diff and merge has to know about levels: which parts are the format's own, and
// what identifies a piece or an override.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rondo/detail/compare_policy.h"
#include "rondo/piece_id.h"

namespace rondo::detail::merging {

// What a value is in a level.
enum class Role : std::uint8_t {
    value,  // a property, an unknown field, or anything inside one
    file,
    pieces,
    piece,
    props,
    overrides,
    one_override,
    patch,
    patch_entries,  // the map in a patch's `set`
    patch_lists,    // the map in its `remove` or `add`
    patch_list,
    address,  // an ID or a `parent`, which may be spelt in many ways
};

constexpr Context context_of(Role role) { return {static_cast<std::uint8_t>(role)}; }
constexpr Role role_of(Context context) { return static_cast<Role>(context.role); }

// A scan that follows a moved asset rewrites the `path` of its references, which still mean the
// same asset.
enum class Hints : std::uint8_t { count, ignored };
// Whether a difference names the smallest value that changed, or the property around it.
enum class Grain : std::uint8_t { values, properties };

class LevelPolicy : public Policy {
public:
    explicit LevelPolicy(Hints hints = Hints::count, Grain grain = Grain::values)
        : hints_(hints), grain_(grain) {}

    [[nodiscard]] Context enter(Context container, const Entry& item) const override;
    [[nodiscard]] Form form(Context context, const Value& value) const override;
    [[nodiscard]] bool has_keys(Context container) const override;
    [[nodiscard]] std::string key_of(Context container, const Entry& item) const override;
    [[nodiscard]] bool are_same(Context context, const Value& a, const Value& b) const override;

private:
    Hints hints_;
    Grain grain_;
};

// Reports each difference between two versions of a piece, or of the file without its pieces.
void for_each_change(const LevelPolicy& policy, Role role, const Value& before, const Value& after,
                     const std::function<void(const Finding&)>& report);

// Whether the path leads from a piece to this field of its own.
inline bool is_field(Path path, std::string_view name) {
    return path.size() == 1 && path[0].field == name;
}

// The same for every spelling of an address.
std::string address_key(const Value& address);
inline bool is_same_address(const Value& a, const Value& b) {
    return same(LevelPolicy(), context_of(Role::address), a, b);
}

// The address in `Ref("...")`.
std::optional<Address> ref_target(const Value& value);

// For messages: `"Bat" 00000000000000b1`.
std::string describe_piece(std::string_view name, PieceId id);

}  // namespace rondo::detail::merging
