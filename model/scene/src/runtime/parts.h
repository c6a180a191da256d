// Reading the parts of a property, with what the game has changed in them.
//
// The game's changes inside a property lie in two places. A small value in a struct is a leaf of
// the piece's delta. All else is in a ChangedParts, which the property's cell then points to. A
// change replaces those inside its path, and a list with added or removed items has none inside it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "hash_tables.h"
#include "rondo/value_index.h"
#include "storage/cell.h"
#include "storage/key_info.h"
#include "storage/part_type.h"
#include "storage/prototype.h"

namespace rondo::detail::inline scenes {

struct PartChange {
    const KeyInfo* key;
    Cell value{};             // missing if the part was not set
    bool is_removed = false;  // from a map
    // Of a list. The removed items go by identity_of(), and are taken out before any is added.
    std::map<std::string, Cell> removed{};
    std::vector<Cell> added{};

    [[nodiscard]] bool edits_list() const noexcept { return !removed.empty() || !added.empty(); }
};

struct ChangedParts {
    using Map = std::map<std::string_view, PartChange>;

    // By KeyInfo::order, so a value for the whole property is the first.
    Map changes;

    // The changes at this key and inside it.
    [[nodiscard]] std::pair<Map::iterator, Map::iterator> within(const KeyInfo& key) noexcept {
        const auto first = changes.lower_bound(key.order());
        auto last = first;
        while (last != changes.end() && last->first.starts_with(key.order())) ++last;
        return {first, last};
    }
};

// The values with changes inside that someone has asked for. Any thread that reads may use it.
struct PatchedValues {
    struct Entry {
        const KeyInfo* key;
        std::string leaves;  // their bytes at that time, since setting a leaf tells nobody
        std::unique_ptr<Origin> text;
    };

    std::mutex mutex;
    HashMap<std::uint64_t, std::vector<Entry>> by_piece;
};

// Indexes of large containers by where their text lies, so that many changes to one stay linear.
using ContainerIndexes = HashMap<const char*, ValueIndex>;

struct PartSearch {
    Cell cell{};     // in force at the key, but for the changes inside it
    Cell beneath{};  // the same, without the game's change at the key itself
    // The last value on the way that exists, and the key of the step that went into it.
    Cell container{};
    const KeyInfo* step = nullptr;
    bool is_in_structs = true;  // no list or map lies on the way
    // A list on the way that the game has added to or removed from.
    const KeyInfo* edited_list = nullptr;
};

// Follows a key from its property. `type` comes along, and `indexes` may grow; both may be null.
PartSearch find_part(const World& world, const Record& record, const KeyInfo& key,
                     PartType* type = nullptr, ContainerIndexes* indexes = nullptr);
// The value in force at a key. Missing if there is none, or no memory to put it together.
Cell cell_in_force(const World& world, const Record& record, const KeyInfo& key) noexcept;
// Whether the game has changed anything strictly inside the key, or edited the list at it.
bool has_changes_inside(const World& world, const Record& record, const KeyInfo& key) noexcept;
// Null unless the game has changed parts of the property other than leaves.
inline ChangedParts* changed_parts(const Record& record, const KeyInfo& property) noexcept {
    const Cell& cell = *find_cell(record, &property, property.number);
    return cell.form == Cell::Form::parts ? cell.second.parts : nullptr;
}

// Whether a leaf may be set over this value. take_shortcut() relies on no leaf hiding a field.
inline bool may_lie_under_leaf(const Value& value) noexcept {
    return value && (value.kind() < Kind::some ||
                     (value.kind() <= Kind::tuple && count_values(value) == value.size() + 1));
}

// What a path finds in a property's cell, without a search. It is null unless the value has the
// shape of a default, and the path has been followed through that shape before. The game may have
// set a leaf over it, or over the tuple that it lies in.
inline const Node* take_shortcut(const Cell& property, const KeyInfo& path) noexcept {
    const std::uint64_t shortcut = path.shortcut().load(std::memory_order_relaxed);
    if (property.form != Cell::Form::other || property.count != shortcut >> 32) return nullptr;
    return property.first.node + static_cast<std::uint32_t>(shortcut);
}

// The value of a node that take_shortcut() gave. Missing for null.
inline Value value_at_node(const Cell& property, const Node* node) noexcept {
    if (node == nullptr) return {};
    return value_after(value_of(property), static_cast<std::uint32_t>(node - property.first.node));
}

}  // namespace rondo::detail::inline scenes
