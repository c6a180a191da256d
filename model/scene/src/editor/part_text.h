// Writes a change to a part of a property into what one file says about a piece.
//
// Where the file has a value of its own around the part, that is edited in place. Otherwise the
// change becomes an entry of the piece's patch.
#pragma once

#include <string_view>
#include <vector>

#include "editor/piece_text.h"

namespace rondo::detail::inline scenes {

// What a key finds in a piece of a table. Missing if it finds nothing.
Cell cell_at(const Layer& layer, const KeyInfo& key);

// Each `value` is written as this file would write it, and has been checked.
class PartEditor {
public:
    PartEditor(Editor& editor, ProjectState& project, const Layer& layer, const KeyInfo& key)
        : editor_(editor),
          project_(project),
          layer_(layer),
          key_(key),
          entries_(layer.patch_entries(project)) {}

    Result<> set(const Cell& value);
    Result<> add(const Cell& item);
    Result<> remove(const Cell& item);
    Result<> revert();
    // Whether the file has a value of its own around the path.
    [[nodiscard]] bool lies_in_own_value() const {
        return key_.is_path() && (own_value(*key_.parent()).outer || edited_container() != nullptr);
    }

private:
    struct OwnValue {
        Value outer{};      // the file's own value that the key lies in, if there is one
        Value container{};  // what the key's last step goes into there
        Value part{};
    };

    [[nodiscard]] OwnValue own_value(const KeyInfo& key) const;
    [[nodiscard]] Value entry_at(PatchAction action, const KeyInfo& key) const;
    // A list or map around the key whose items the file's patch takes out or adds to. Null for
    // none.
    [[nodiscard]] const KeyInfo* edited_container() const;
    // What the layers beneath this file give.
    [[nodiscard]] Cell cell_beneath(const KeyInfo& key) const;
    [[nodiscard]] Result<std::string> text_of(const Cell& cell) const;
    // Sets `container` as a whole, to what it is once the action is done at the key.
    Result<> rewrite(const KeyInfo& container, PatchAction action, const Cell& value);
    Result<> put(const KeyInfo& key, std::string_view text);
    // Sets the entry for a key, or appends an item to its list.
    Result<> put_entry(PatchAction action, const KeyInfo& key, std::string_view text);

    Editor& editor_;
    ProjectState& project_;
    Layer layer_;
    const KeyInfo& key_;
    std::vector<KeyedPatchEntry> entries_;
};

}  // namespace rondo::detail::inline scenes
