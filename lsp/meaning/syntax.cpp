#include "lsp/meaning/syntax.h"

#include <algorithm>
#include <cctype>

#include "rondo/writer.h"

namespace rondo::lsp {
namespace {

using Token = SyntaxTokenKind;

std::string_view text_of(const SyntaxTree& tree, Span span) {
    return tree.text().substr(span.begin, span.size());
}

// The last token that means something and ends at or before the offset. Null if there is none.
const SyntaxToken* token_before(const SyntaxTree& tree, std::uint32_t offset) {
    for (std::size_t at = token_at(tree, offset); at-- > 0;) {
        if (!is_trivia(tree.tokens()[at])) return &tree.tokens()[at];
    }
    return nullptr;
}

// The step to the item that begins at this offset.
Step step_at(SyntaxNode container, std::uint32_t offset) {
    Step step{container};
    if (container.kind() == Kind::list) return step;
    SyntaxNode previous;
    for (SyntaxNode item = container.first_child(); item && item.span().begin < offset;
         item = item.next_sibling()) {
        // The gap of a missing value may begin before the offset.
        if (item.kind() == Kind::missing && item.span().end >= offset) break;
        previous = item;
        ++step.index;
    }
    if (container.kind() != Kind::map) return step;
    step.is_key = step.index % 2 == 0;
    if (!step.is_key) step.key = previous;
    return step;
}

// The container in which something would stand that follows this token.
SyntaxNode container_after(const SyntaxTree& tree, const SyntaxToken& token) {
    const std::uint32_t end = token.span.end + (token.kind == Token::closing_bracket ? 1 : 0);
    SyntaxNode node = tree.node_at(token.span.begin);
    while (node &&
           !(is_container(node) && node.span().begin <= token.span.begin && end <= node.span().end))
        node = node.parent();
    return node;
}

}  // namespace

bool find_word(const SyntaxTree& tree, std::uint32_t offset, Typing& typing) {
    typing.word = {offset, offset};
    if (offset == 0) return true;
    const SyntaxToken& token = tree.tokens()[token_at(tree, offset - 1)];
    const std::string_view text = text_of(tree, token.span);
    switch (token.kind) {
        case Token::field_name:
        case Token::name:
        case Token::keyword:
            typing.word = token.span;
            return true;
        case Token::string: {
            typing.is_in_string = true;
            // A string whose quote is missing may run on to one in a later line.
            typing.is_string_closed = text.size() > 1 && text.ends_with('"') &&
                                      text.find_first_of("\r\n") == std::string_view::npos;
            typing.word = {token.span.begin + 1,
                           typing.is_string_closed ? token.span.end - 1 : offset};
            return text.starts_with('"') && offset <= typing.word.end &&
                   text_of(tree, typing.word).find_first_of("\r\n") == std::string_view::npos;
        }
        case Token::comment:
            return offset == token.span.end && text.starts_with("/*");
        case Token::white_space:
        case Token::opening_bracket:
        case Token::comma:
        case Token::colon:
            return true;
        default:
            return false;
    }
}

std::vector<SyntaxNode> children_of(SyntaxNode container) {
    std::vector<SyntaxNode> children;
    for (SyntaxNode item = container.first_child(); item; item = item.next_sibling())
        children.push_back(item);
    return children;
}

SyntaxNode field_of(SyntaxNode container, std::string_view name) {
    SyntaxNode found;
    for (SyntaxNode item = container.first_child(); item; item = item.next_sibling()) {
        if (item.field_name() == name) found = item;
    }
    return found.kind() == Kind::some ? found.first_child() : found;
}

std::string string_in(const SyntaxTree& tree, SyntaxNode node) {
    if (node.kind() != Kind::string) return {};
    const std::string_view text = text_of(tree, node.span());
    if (text.size() > 1 && text.front() == '"' && text.back() == '"' &&
        text.find('\\') == std::string_view::npos)
        return std::string(text.substr(1, text.size() - 2));
    return std::string(parse(text)->root().get_or(""));
}

std::string quoted(std::string_view content) {
    Writer out({.style = Style::compact});
    const Result<std::string_view> text = out.value(content).text();
    return text ? std::string(*text) : "\"\"";
}

std::string spelt_name(std::string_view name) {
    const bool is_raw = name.find_first_of(".+-") != std::string_view::npos ||
                        (!name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) != 0);
    return (is_raw ? "r#" : "") + std::string(name);
}

std::size_t token_at(const SyntaxTree& tree, std::uint32_t offset) {
    const std::span<const SyntaxToken> tokens = tree.tokens();
    const auto ends_before = [&](const SyntaxToken& token) { return token.span.end <= offset; };
    return static_cast<std::size_t>(
        std::partition_point(tokens.begin(), tokens.end(), ends_before) - tokens.begin());
}

std::uint32_t after_opening_bracket(const SyntaxTree& tree, SyntaxNode container) {
    for (const SyntaxToken& token : tree.tokens().subspan(token_at(tree, container.span().begin))) {
        if (token.kind == Token::opening_bracket) return token.span.end;
    }
    return container.span().end;
}

Steps steps_to(SyntaxNode node) {
    Steps steps;
    for (; node.parent(); node = node.parent()) {
        steps.push_back(step_at(node.parent(), node.span().begin));
        steps.back().field = node.field_name();
    }
    std::reverse(steps.begin(), steps.end());
    return steps;
}

std::optional<Typing> typing_at(const SyntaxTree& tree, std::uint32_t offset) {
    Typing typing;
    // Without the memory for a tree, it has no tokens.
    if (offset > tree.text().size() || !find_word(tree, offset, typing)) return std::nullopt;
    const std::uint32_t start = typing.word.begin - (typing.is_in_string ? 1 : 0);
    const SyntaxToken* before = token_before(tree, start);
    if (before == nullptr) return typing;
    const SyntaxNode container = container_after(tree, *before);
    if (!container) return std::nullopt;

    Step last = step_at(container, start);
    const bool follows_colon = before->kind == Token::colon;
    if (container.kind() == Kind::map) {
        last.is_key = !follows_colon;
        if (last.is_key) last.key = {};
    } else if (follows_colon) {
        const SyntaxToken* name = token_before(tree, before->span.begin);
        last.field = name != nullptr ? text_of(tree, name->span) : "";
        if (last.field.starts_with("r#")) last.field.remove_prefix(2);
    }
    typing.steps = steps_to(container);
    typing.steps.push_back(last);
    typing.may_be_field = has_round_brackets(container) && !follows_colon && !typing.is_in_string;
    const std::size_t next = tree.text().find_first_not_of(" \t", typing.word.end);
    typing.has_colon = next != std::string_view::npos && tree.text()[next] == ':';
    return typing;
}

Document headers_of(const SyntaxTree& tree, std::string_view file) {
    const auto first = std::find_if_not(tree.tokens().begin(), tree.tokens().end(), is_trivia);
    const std::size_t end = first != tree.tokens().end() ? first->span.begin : tree.text().size();
    Result<Document> document =
        parse(std::string(tree.text().substr(0, end)) + "\n()", {.file = file});
    return *(document ? std::move(document) : parse("()", {.file = file}));
}

}  // namespace rondo::lsp
