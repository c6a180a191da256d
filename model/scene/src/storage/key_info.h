// What a Key stands for: a property's name, or a path into a property.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "access.h"
#include "level_file/property_path.h"

namespace rondo::detail::inline scenes {

struct FieldPlan;

struct KeyInfo;
using PathSteps = std::span<const KeyInfo* const>;

// The string is Key::name(). Only its caches change once it is made.
struct KeyInfo : std::string {
    using std::string::string;

    std::uint32_t number = 0;
    // A list, with one for each type that has been read from this key or written to it.
    mutable std::atomic<const FieldPlan*> plans = nullptr;

    [[nodiscard]] Key key() const noexcept { return PieceAccess::key(this, number); }
    [[nodiscard]] bool is_path() const noexcept { return number >= first_path_number; }
    // For a message about a property whose name looks like a path. Empty for any other key.
    [[nodiscard]] std::string_view path_hint() const noexcept {
        const bool is_dotted = !is_path() && find_first_of(".[") != npos;
        return is_dotted ? "; the key for a part of a property comes from path()" : "";
    }
    // The property itself, or the one that a path starts at.
    [[nodiscard]] const KeyInfo* property() const noexcept;
    // Null for a property.
    [[nodiscard]] const KeyInfo* parent() const noexcept;
    // The last step of a path.
    [[nodiscard]] const PropertyStep& step() const noexcept;
    // The keys that end at each of a path's steps, so this one last. Empty for a property.
    [[nodiscard]] PathSteps steps() const noexcept;
    // Sorts the keys of one property, each directly before those inside it, which begin with it.
    [[nodiscard]] std::string_view order() const noexcept;
    // Where a path last led in a value that has the shape of a default: the shape's number, and in
    // the low half how many values lie between the two.
    [[nodiscard]] std::atomic<std::uint64_t>& shortcut() const noexcept;

    // Whether this is `outer`, or a path into it.
    [[nodiscard]] bool lies_in(const KeyInfo& outer) const noexcept {
        if (!outer.is_path()) return property() == &outer;
        const std::size_t depth = outer.steps().size();
        return steps().size() >= depth && steps()[depth - 1] == &outer;
    }
};

// A project may have very many properties, so only a path pays for this.
struct PathInfo : KeyInfo {
    using KeyInfo::KeyInfo;

    mutable std::atomic<std::uint64_t> last_shortcut = UINT64_MAX;
    const KeyInfo* root = nullptr;
    const KeyInfo* outer = nullptr;
    PropertyStep last_step{};
    std::vector<const KeyInfo*> all_steps{};
    std::string sort_key{};
};

inline const KeyInfo* KeyInfo::property() const noexcept {
    return is_path() ? static_cast<const PathInfo*>(this)->root : this;
}
inline const KeyInfo* KeyInfo::parent() const noexcept {
    return is_path() ? static_cast<const PathInfo*>(this)->outer : nullptr;
}
inline const PropertyStep& KeyInfo::step() const noexcept {
    return static_cast<const PathInfo*>(this)->last_step;
}
inline PathSteps KeyInfo::steps() const noexcept {
    return is_path() ? PathSteps(static_cast<const PathInfo*>(this)->all_steps) : PathSteps();
}
inline std::string_view KeyInfo::order() const noexcept {
    return is_path() ? std::string_view(static_cast<const PathInfo*>(this)->sort_key) : "";
}
inline std::atomic<std::uint64_t>& KeyInfo::shortcut() const noexcept {
    return static_cast<const PathInfo*>(this)->last_shortcut;
}

// The key must not be the empty one.
inline const KeyInfo& info_of(const std::string* name) noexcept {
    return *static_cast<const KeyInfo*>(name);
}
inline const KeyInfo& info_of(Key key) noexcept { return info_of(PieceAccess::name(key)); }
// An upper bound for the memory that the key takes, without those that lead to it.
inline std::size_t memory_of(const KeyInfo& key) noexcept {
    const bool has_document = key.is_path() && key.step().key.root();
    return sizeof(PathInfo) + 512 + (8 * key.size()) +
           (has_document ? 512 + (32 * key.step().spelling.size()) : 0);
}
inline bool is_path(Key key) noexcept { return PieceAccess::number(key) >= first_path_number; }

}  // namespace rondo::detail::inline scenes
