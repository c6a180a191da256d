// The engine of diff and merge, for a format on top of RON that knows more about its values than
// their shape. Not API.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/compare.h"
#include "rondo/detail/matching.h"

namespace rondo::detail::merging {

inline constexpr std::uint32_t absent = Match::absent;

// The versions of a file. A diff uses `base` for its old version and `ours` for its new one.
enum Side : std::uint8_t { base, ours, theirs };
inline constexpr std::array<Side, 3> all_sides = {base, ours, theirs};
inline constexpr std::array<Side, 2> both_sides = {ours, theirs};
constexpr Side other(Side side) { return side == ours ? theirs : ours; }
// For messages.
inline std::string in_side(Side side) { return side == ours ? " in ours" : " in theirs"; }

template <class T>
using BySide = std::array<T, 3>;
// One value in each version; missing where that version lacks it.
using Values = BySide<Value>;

// What a value is in the policy's format. The default is plain RON.
struct Context {
    std::uint8_t role = 0;
    std::uint32_t owner = absent;  // what the value is a part of; paths in messages start there
};

// How a value is compared.
enum class Form : std::uint8_t {
    plain,     // as its shape says
    whole,     // as one value, by Policy::are_same()
    built_in,  // by item, whatever its name, even if the base lacks it
    optional,  // the same, and leaving it out means that it is empty
};

inline constexpr std::string_view changed_twice = "conflict-changed-twice";
inline constexpr std::string_view deleted_and_edited = "conflict-deleted-and-edited";
inline constexpr std::string_view added_twice = "conflict-added-twice";

// Why there is a conflict.
struct Reason {
    std::string_view code;
    std::string message;
};

// As it stands, it is the policy for any RON. It is all inline, so that code with RTTI can derive
// from it although the libraries have none.
class Policy {
public:
    Policy() = default;
    Policy(const Policy&) = delete;
    Policy& operator=(const Policy&) = delete;
    virtual ~Policy() = default;

    // The context of `item`, whose key is missing outside a map.
    [[nodiscard]] virtual Context enter(Context container, const Entry& /*item*/) const {
        return container;
    }
    [[nodiscard]] virtual Form form(Context /*context*/, const Value& /*value*/) const {
        return Form::plain;
    }
    // Whether key_of() says which items of this container are the same item.
    [[nodiscard]] virtual bool has_keys(Context /*container*/) const { return false; }
    [[nodiscard]] virtual std::string key_of(Context /*container*/, const Entry& /*item*/) const {
        return {};
    }
    // For two values that are compared whole.
    [[nodiscard]] virtual bool are_same(Context /*context*/, const Value& a, const Value& b) const {
        return equal(a, b);
    }

    // The rest is for merging.

    // A policy that overlooks the changes which give way to any other change. Null for none.
    [[nodiscard]] virtual const Policy* lenient() const { return nullptr; }
    // A conflict of meaning at this item, whatever its versions hold. Null for none.
    [[nodiscard]] virtual const Reason* conflict_at(Context /*context*/,
                                                    const Entry& /*item*/) const {
        return nullptr;
    }
    // Whether there is a conflict of meaning inside the value.
    [[nodiscard]] virtual bool holds_conflict(Context /*context*/) const { return false; }
    // What follows a path in a message, such as " of the file".
    [[nodiscard]] virtual std::string describe_owner(Context /*context*/) const { return {}; }
    // Whether a clean merge by keys alone is certain, so that no merge by line has to confirm it.
    [[nodiscard]] virtual bool trusts_keys() const { return false; }
    // Whether the result of a merge by line is a sound file of the format.
    [[nodiscard]] virtual bool accepts(const Document& /*merged*/) const { return true; }
};

// From a container to one of its items.
struct PathStep {
    Value key{};               // in a map
    std::string_view field{};  // in a struct
    std::uint32_t index = 0;   // in a list or tuple
};
using Path = std::span<const PathStep>;

// A path of more than a query may hold loses its middle to an ellipsis.
[[nodiscard]] RONDO_API std::string to_query(Path path);
// For messages, and "(not set)" for a missing value.
[[nodiscard]] RONDO_API std::string on_one_line(const Value& value);

// A ValueDifference whose paths are still steps. They are valid until the report returns.
struct Finding {
    ValueDifference::Type type;
    Path path_before;
    Path path_after;
    Value before;
    Value after;
};

// Reports each difference between two values that have this context, until `report` says false.
RONDO_API void find_differences(const Policy& policy, Context context, const Value& before,
                                const Value& after,
                                const std::function<bool(const Finding&)>& report);
// Whether find_differences() finds none. Two missing values are the same.
[[nodiscard]] RONDO_API bool same(const Policy& policy, Context context, const Value& a,
                                  const Value& b);
// The paths of the headers whose meaning differs, as ValueDifference has them.
[[nodiscard]] RONDO_API std::vector<std::string_view> changed_headers(const Document& a,
                                                                      const Document& b);

// Marks the fewest of `positions` that leave the others rising. Those that are `absent` are not.
[[nodiscard]] RONDO_API std::vector<bool> find_moved(std::span<const std::uint32_t> positions);

// `root` is the context of the documents' roots. It throws std::bad_alloc, for the caller's guard.
RONDO_API Result<Merged> merge_with(const Policy& policy, Context root,
                                    const BySide<const Document*>& documents,
                                    const MergeOptions& options);

}  // namespace rondo::detail::merging
