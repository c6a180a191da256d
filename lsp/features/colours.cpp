// Semantic tokens.
#include <algorithm>

#include "lsp/features/features.h"
#include "lsp/meaning/syntax.h"

namespace rondo::lsp {
namespace {

enum class Colour : std::uint8_t {
    comment,
    header,
    field,
    type,
    variant,
    keyword,
    number,
    string,
    dots,
    none
};

// By Colour.
constexpr const char* colour_names[] = {"comment", "macro",  "property", "type",    "enumMember",
                                        "keyword", "number", "string",   "operator"};

Colour colour_of(const SyntaxTree& tree, const SyntaxToken& token) {
    using Token = SyntaxTokenKind;
    switch (token.kind) {
        case Token::comment:
            return Colour::comment;
        case Token::header:
            return Colour::header;
        case Token::field_name:
            return Colour::field;
        case Token::name: {
            const std::size_t next = tree.text().find_first_not_of(" \t\r\n", token.span.end);
            return next != std::string_view::npos && tree.text()[next] == '(' ? Colour::type
                                                                              : Colour::variant;
        }
        case Token::keyword:
            return Colour::keyword;
        case Token::integer:
        case Token::floating:
            return Colour::number;
        case Token::character:
        case Token::string:
        case Token::bytes:
            return Colour::string;
        case Token::range_dots:
            return Colour::dots;
        default:
            return Colour::none;
    }
}

}  // namespace

Json colour_legend() {
    return object({{"tokenTypes", Json::Array(std::begin(colour_names), std::end(colour_names))},
                   {"tokenModifiers", Json::Array()}});
}

Result<Json> semantic_tokens(const Request& request) {
    const SyntaxTree& tree = request.document.tree();
    const Lines& lines = request.document.lines();
    Json::Numbers data;
    Position previous;
    for (const SyntaxToken& token : tree.tokens().subspan(token_at(tree, request.range.begin))) {
        if (token.span.begin >= request.range.end) break;
        const Colour colour = colour_of(tree, token);
        // Not every editor takes a token of several lines.
        for (std::uint32_t at = token.span.begin; colour != Colour::none && at < token.span.end;) {
            const Position start = lines.position_at(at);
            const Position end =
                lines.position_at(std::min(token.span.end, lines.end_of(start.line)));
            at = lines.start_of(start.line + 1);
            if (end.column == start.column) continue;
            data.insert(data.end(),
                        {start.line - previous.line,
                         start.column - (start.line == previous.line ? previous.column : 0),
                         end.column - start.column, static_cast<std::uint32_t>(colour), 0});
            previous = start;
        }
    }
    Json result = object();
    result.add("data", Json::Content(std::move(data)));
    return result;
}

}  // namespace rondo::lsp
