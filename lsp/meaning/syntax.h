// Ways through a tolerant tree.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/syntax_tree.h"

namespace rondo::lsp {

// Whether it has brackets.
inline bool is_container(SyntaxNode node) { return node.kind() >= Kind::unit; }
inline bool has_round_brackets(SyntaxNode node) {
    return is_container(node) && node.kind() != Kind::list && node.kind() != Kind::map;
}
// An empty `Some()` is no Kind::some.
inline bool is_some(SyntaxNode node) {
    return node.kind() == Kind::some || (node.name() == "Some" && !node.first_child());
}
inline bool is_trivia(const SyntaxToken& token) {
    using Token = SyntaxTokenKind;
    return token.kind == Token::white_space || token.kind == Token::comment ||
           token.kind == Token::header;
}
inline bool touches(Span span, std::uint32_t offset) {
    return span.begin <= offset && offset <= span.end;
}

std::vector<SyntaxNode> children_of(SyntaxNode container);
// The value of a struct's field, looking through `Some`. Of duplicates, the last.
SyntaxNode field_of(SyntaxNode container, std::string_view name);
// The content of a string. Empty for any other value.
std::string string_in(const SyntaxTree& tree, SyntaxNode node);
// A string with this content, as RON.
std::string quoted(std::string_view content);
// The name as a field or a variant must spell it.
std::string spelt_name(std::string_view name);
// The position in tokens() of the token that holds this byte.
std::size_t token_at(const SyntaxTree& tree, std::uint32_t offset);
// Where a container's first item could begin.
std::uint32_t after_opening_bracket(const SyntaxTree& tree, SyntaxNode container);

// From a container into one of its items, which may be yet to be written.
struct Step {
    SyntaxNode container{};
    std::string_view field{};  // in a struct
    std::size_t index = 0;     // in a tuple
    SyntaxNode key{};          // for a map's value
    bool is_key = false;
};
using Steps = std::vector<Step>;

// From the root to this node.
Steps steps_to(SyntaxNode node);

// What someone is typing at an offset.
struct Typing {
    Steps steps;
    Span word{};  // what a completion replaces: a name, a string's content, or nothing
    bool is_in_string = false;
    bool is_string_closed = false;
    bool may_be_field = false;  // it begins an item in round brackets
    bool has_colon = false;     // after the word
};

// Sets what `typing` says of the word. False if the token that the cursor is in, or just after,
// allows no completion.
bool find_word(const SyntaxTree& tree, std::uint32_t offset, Typing& typing);
// No value where nothing can be offered, as in a comment or after a number.
std::optional<Typing> typing_at(const SyntaxTree& tree, std::uint32_t offset);

// A document that has only the text's headers, to find its schema and its extensions by.
Document headers_of(const SyntaxTree& tree, std::string_view file);

}  // namespace rondo::lsp
