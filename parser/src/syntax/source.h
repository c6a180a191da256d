// Small questions about a parsed document's text: its values, its comments and its lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "storage.h"

namespace rondo::detail {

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
// The id of the first value that begins at or after `at`, or the number of values.
inline std::uint32_t id_from(const Storage& source, std::uint32_t at) {
    const Node* node = std::partition_point(source.node_block.begin(), source.node_block.end(),
                                            [at](const Node& each) { return each.begin < at; });
    return static_cast<std::uint32_t>(node - source.nodes);
}
// The first comment that begins at or after `at`, or the end of the comments.
inline const Span* comment_from(const Storage& source, std::uint32_t at) {
    return std::partition_point(source.comments.begin(), source.comments.end(),
                                [at](Span comment) { return comment.begin < at; });
}
// The comments that begin inside `span`.
inline std::span<const Span> comments_in(const Storage& source, Span span) {
    return {comment_from(source, span.begin), comment_from(source, span.end)};
}

// `gap` is the text between two tokens.
constexpr bool has_comment(std::string_view gap) { return gap.find('/') != gap.npos; }
constexpr bool is_closing_bracket(char c) { return c == ')' || c == ']' || c == '}'; }
constexpr bool has_line_break(std::string_view text) { return text.find('\n') != text.npos; }

// The spaces and tabs that `text` starts with.
constexpr std::string_view leading_blanks(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && (text[size] == ' ' || text[size] == '\t')) ++size;
    return {text.data(), size};
}
// The spaces and tabs that start the line which holds `at`.
constexpr std::string_view line_indent(std::string_view text, std::size_t at) {
    while (at != 0 && text[at - 1] != '\n') --at;
    text.remove_prefix(at);
    return leading_blanks(text);
}

}  // namespace rondo::detail
