// The white space and comments between a document's tokens, and the habits that they show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "storage.h"

namespace rondo::detail::editing {

inline std::string_view slice(const Storage& source, std::uint32_t begin, std::uint32_t end) {
    return {source.text + begin, end - begin};
}
inline Value value_at(const Storage& source, std::uint32_t id) {
    return ValueAccess::make(&source, source.nodes + id);
}
// The id after the value's subtree.
inline std::uint32_t next_id(const Storage& source, std::uint32_t id) {
    return static_cast<std::uint32_t>(source.nodes[id].next() - source.nodes);
}
constexpr bool is_closer(char c) { return c == ')' || c == ']' || c == '}'; }

std::size_t count_breaks(std::string_view text);
// The spaces and tabs that `text` starts with.
std::string_view leading_blanks(std::string_view text);
// Those of the line that holds `at`.
std::string_view line_indent(std::string_view text, std::size_t at);

// The first comment that begins at or after `at`, or the end of the comments.
const Span* comment_from(const Storage& source, std::uint32_t at);
// Where the white space before `at` begins.
std::uint32_t space_before(const Storage& source, std::uint32_t at);
// Whether the two are an entry of a map.
bool is_key_of(const Storage& source, const Value& key, const Value& value);

// One level of indentation, or nothing if the start of the document shows none.
std::string_view indent_unit(const Storage& source);
// Whether a comma comes before a closing bracket that starts a line. Yes if there is no example.
bool uses_trailing_commas(const Storage& source);

}  // namespace rondo::detail::editing
