// Changes the values that the game lays over one piece. What fails has changed no value.
#pragma once

#include <optional>

#include "runtime/parts.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// A cell for the run-time layer, which owns its text until the layer takes it.
struct NewCell {
    Cell cell{};
    std::unique_ptr<Origin> text{};
};

// Whether removing what the files do not have is remembered. It is when a save is restored, since
// an edit that took the item away may be undone.
enum class AbsentItems : std::uint8_t { forgotten, remembered };

class RunTimeLayer {
public:
    RunTimeLayer(World& world, std::uint32_t number) noexcept
        : world_(world),
          content_(*world.content),
          number_(number),
          record_(world.records[number]) {}

    // In set_property.cpp.

    Result<> set(Key key, const PropertyValue& value);
    // set() for a value that is in force already but for its Refs, and so needs no check.
    Result<> replace(const KeyInfo& key, const PropertyValue& value);
    // Whether set() would take the value.
    Result<> check(Key key, const PropertyValue& value);
    Result<> revert(Key key);
    // Drops the kept changes that a new value at this key replaces, and the texts made around it.
    void forget_around(const KeyInfo& key) noexcept {
        content_.kept.drop_values({record_.id}, key);
        if (!content_.patched.by_piece.empty()) forget_texts(key);
    }
    // Frees all that the layer holds, for a piece that is being destroyed.
    void release() noexcept;

    // In set_part.cpp.

    // Stores checked leaves, all at once. False, with nothing changed, if there is no layout for
    // them.
    Result<bool> set_leaves(std::span<const std::pair<const KeyInfo*, Cell>> leaves);
    // The steps of set_leaves(), before it stores the values.
    Result<std::uint32_t> layout_with(std::span<const std::pair<const KeyInfo*, Cell>> leaves);
    [[nodiscard]] bool take_layout(std::uint32_t layout) noexcept;
    Result<> add(Key list, const PropertyValue& item);
    Result<> add_entry(Key map, const PropertyValue& key, const PropertyValue& value);
    Result<> remove(Key list_or_map, const PropertyValue& item, AbsentItems absent);
    // add() or remove() or set().
    Result<> replay(Key key, PatchAction action, const PropertyValue& value,
                    AbsentItems absent = AbsentItems::remembered);
    // Gives the piece what list_values() found on any piece.
    Result<> replay_values(const SceneChanges& values);

private:
    // In set_property.cpp.
    Result<NewCell> make_cell_for(const PropertyValue& value, bool needs_text = false);
    Result<> require_own_key(Key key) const;
    Result<> check_property(const KeyInfo& key, const PropertyValue& value, const Cell& cell);
    Result<> store_property(const KeyInfo& key, NewCell value);
    Result<> revert_property(const KeyInfo& key);
    [[nodiscard]] const DeclaredProperty* declaration(const KeyInfo& key) const noexcept;
    [[nodiscard]] bool own_delta() noexcept;
    [[nodiscard]] bool store(const KeyInfo& key, const Cell* cell) noexcept;
    [[nodiscard]] bool drop_leaves(const KeyInfo& key);
    // Hands the cell's text to the world, where it lies until release().
    Cell keep(NewCell value);
    void release(const Cell& cell) noexcept;
    void release(const PartChange& change) noexcept;
    void forget_texts(const KeyInfo& key) noexcept;
    // Tells whatever depends on the value at a key that it has changed.
    void announce(const KeyInfo& key) noexcept;

    // In set_part.cpp.
    Result<PartSearch> check_part(const KeyInfo& path, const Cell& value);
    Result<> set_part(const KeyInfo& path, NewCell value);
    Result<> set_item_of_tuple(const KeyInfo& path, const Cell& tuple, const Cell& item);
    Result<> store_part(const KeyInfo& path, NewCell value, bool is_removed = false);
    Result<> revert_part(const KeyInfo& path);
    Result<PartSearch> find_container(const KeyInfo& key, PartType* type, Kind kind, Kind or_kind);
    Result<PartChange*> change_of_list(const KeyInfo& key, const PartSearch& search);
    Result<> remove_key(const KeyInfo& map, const Value& key, AbsentItems absent);
    Result<> set_whole(const KeyInfo& list);
    Result<PartChange*> change_at(const KeyInfo& key);
    void erase_changes(const KeyInfo& key, const PartChange* kept) noexcept;
    [[nodiscard]] Diagnostic absence(const KeyInfo& key) const;

    World& world_;
    WorldContent& content_;
    std::uint32_t number_;
    Record& record_;
};

// In changes.cpp. Appends a piece's run-time values, each change before those inside it.
void list_values(const World& world, const Record& record, bool only_saved, SceneChanges& changes);

}  // namespace rondo::detail::inline scenes
