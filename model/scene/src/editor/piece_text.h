// Writes what a file says about one piece: in the piece itself, or in its override.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "flatten/table.h"
#include "rondo/edit.h"

namespace rondo::detail::inline scenes {

// A value as a document of its own, whose text is written from the first column.
Result<Document> standalone(const NewValue& value);
// The same text, with each Ref's address rewritten. A text that is no address stays.
Result<std::string> moved_text(const Value& value, const std::function<Address(Address)>& rewrite);
// A field's name with the `r#` that it may need.
Result<std::string> spelt_field(std::string_view name);
std::string ron_string(std::string_view text);

// A piece can also be named by its ID in the scene. This gives the address that `table` has for it,
// or `written` if there is no such piece.
Address full_address(const Table& table, Address written);
// The address from the top of `table` that a Ref means, where `layer` wrote it for the piece
// `entry`. Empty for the root of a mold.
Address absolute_address(const Table& table, std::uint32_t entry, const Layer& layer,
                         const Address& written);

// `name` or `removed`.
void write_field(Editor& editor, const Layer& layer, std::string_view field, std::string_view text);
void erase_field(Editor& editor, const Layer& layer, std::string_view field);

// For a piece that is neither a copy nor inherited, the type's default is erased, not written.
Result<> write_property(Editor& editor, const Layer& layer, Key key, std::string_view text);
// What that leaves empty goes too, unless it holds a comment.
void erase_property(Editor& editor, const Layer& layer, std::string_view name);
// Removes these items of one container, and says whether they were all that it had.
bool erase_items(Editor& editor, const Document& document, const Value& container,
                 std::span<const Value> items);
void erase_all_named(Editor& editor, const Value& fields, std::string_view name);

}  // namespace rondo::detail::inline scenes
