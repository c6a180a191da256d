// Writes what a file says about one piece: in the piece itself, or in its override.
#pragma once

#include <absl/functional/function_ref.h>

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flatten/table.h"
#include "level_file/value_text.h"
#include "rondo/detail/text_writer.h"
#include "rondo/edit.h"

namespace rondo::detail::inline scenes {

// Gives the address that a Ref is to have in its new place, or an empty one to leave it as it is.
// It gets the present address, and the string that holds that.
using AddressRewrite = absl::FunctionRef<Address(const Address&, const Value&)>;

// The new texts of the addresses in a value that is being copied.
class AddressSplices {
public:
    // `written` is a string of that value, after those that were added before.
    void add(const Value& written, AddressRewrite rewrite);
    [[nodiscard]] std::span<const Splice> all() const { return splices_; }

private:
    std::deque<std::string> texts_;  // which does not move them as it grows
    std::vector<Splice> splices_;
};

// Writes the text of `value`, indented from the current line of `out`, with its Refs rewritten.
void put_moved(TextWriter& out, const Value& value, AddressRewrite rewrite);
// The same text, indented from the first column.
Result<std::string> moved_text(const Value& value, AddressRewrite rewrite);
// An address or an ID as a RON string.
inline std::string ron_address(std::span<const PieceId> address) {
    return '"' + to_string(address) + '"';
}

// The strings of a piece that hold an address: its `id`, its `parent` and its Refs, in file order.
std::vector<Value> addresses_in(const Source& source, const PieceText& piece);
// Rewrites the addresses in the pieces that `is_wanted` chooses, and the new ones in the level's
// `was`.
void rewrite_addresses(Editor& editor, const Source& source,
                       absl::FunctionRef<bool(const PieceText&)> is_wanted,
                       absl::FunctionRef<Address(const Address&)> rewrite);
// The `#![enable(...)]` lines of a file.
std::string enable_headers(const Source& source);
// What the piece's type has at this key. Missing if it has nothing.
Value default_at(const Layer& layer, Key key);
// A `patch` field of the piece or of one of its overrides, whether it counts or not. Missing for
// none.
Value patch_in(const Source& source, const PieceText& piece);
// The address from the top of `table` that a Ref means, where `author` wrote it for the piece
// `entry`. Empty for the root of a mold.
Address absolute_address(const Table& table, std::uint32_t entry, const Author& author,
                         const Address& written);

// Sets a field of the piece, or of its override, which is added if there is none. `text` is RON.
void write_field(Editor& editor, const Layer& layer, std::string_view name, std::string_view text);
// Sets the `parent` of a piece, or for an empty address removes it.
void write_parent(Editor& editor, const Value& piece, std::string_view address);
// Removes a field of the piece or its override, and an override that this leaves empty.
void erase_field(Editor& editor, const Layer& layer, std::string_view name);

// Sets a property to `text`, which is `value` as this file writes it, in place of the file's
// patches of it. For a piece that is neither a copy nor inherited, the type's default is erased,
// not written.
Result<> write_property(Editor& editor, ProjectState& project, const Layer& layer, Key key,
                        const Value& value, std::string_view text);
// Removes properties and their patches. What that leaves empty goes too, unless it holds a comment.
void erase_properties(Editor& editor, ProjectState& project, const Layer& layer,
                      std::span<const Key> keys, std::span<const Key> only_patches_of = {});
inline void erase_property(Editor& editor, ProjectState& project, const Layer& layer, Key key) {
    erase_properties(editor, project, layer, {&key, 1});
}
// Removes those of the patch's entries that `is_unwanted` chooses, and the maps that this empties
// but for that of `kept`. Whether that empties the patch.
bool erase_patch_entries(Editor& editor, const Layer& layer,
                         std::span<const KeyedPatchEntry> entries,
                         absl::FunctionRef<bool(const KeyedPatchEntry&)> is_unwanted,
                         std::optional<PatchAction> kept = {});
// Raises a file to the version that has patches.
void allow_patches(Editor& editor, const Source& source);
// Removes these overrides of a copy, and its `overrides` if that leaves nothing in them.
void erase_overrides(Editor& editor, const Source& source, const PieceText& copy,
                     std::span<const Value> overrides);
// Removes every field of this name, so that no earlier duplicate comes to count.
void erase_all_named(Editor& editor, const Value& fields, std::string_view name);

}  // namespace rondo::detail::inline scenes
