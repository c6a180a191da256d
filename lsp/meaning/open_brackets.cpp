#include "lsp/meaning/open_brackets.h"

#include <algorithm>

namespace rondo::lsp {
namespace {

struct OpenBracket {
    char closer;
    std::size_t indentation;  // of its line
};

std::size_t indentation_at(const Lines& lines, std::uint32_t offset) {
    const std::uint32_t start = lines.start_of(lines.line_at(offset));
    return lines.text({start, offset + 1}).find_first_not_of(" \t");
}

// Those that are open after the first `count` tokens, innermost first, as far as they are near.
std::vector<OpenBracket> open_brackets(const SyntaxTree& tree, const Lines& lines,
                                       std::size_t count) {
    constexpr std::size_t most_tokens = 2000;
    std::vector<OpenBracket> open;
    std::size_t depth = 0;
    for (std::size_t at = count; at-- > 0 && count - at < most_tokens;) {
        const SyntaxToken& token = tree.tokens()[at];
        if (token.kind == SyntaxTokenKind::closing_bracket) ++depth;
        if (token.kind != SyntaxTokenKind::opening_bracket) continue;
        if (depth != 0) {
            --depth;
            continue;
        }
        const char bracket = tree.text()[token.span.begin];
        open.push_back({bracket == '('   ? ')'
                        : bracket == '[' ? ']'
                                         : '}',
                        indentation_at(lines, token.span.begin)});
    }
    return open;
}

// How many of them a line that begins with these tokens lies outside of, without closing them.
std::size_t count_left(const std::vector<OpenBracket>& open, std::span<const SyntaxToken> next,
                       const Lines& lines) {
    if (next.empty()) return open.size();
    const std::size_t indentation = indentation_at(lines, next[0].span.begin);
    const auto count_while = [](const auto& items, const auto& holds) {
        return static_cast<std::size_t>(std::find_if_not(items.begin(), items.end(), holds) -
                                        items.begin());
    };
    const std::size_t deeper =
        count_while(open, [&](const OpenBracket& each) { return each.indentation > indentation; });
    const std::size_t level =
        count_while(open, [&](const OpenBracket& each) { return each.indentation >= indentation; });
    const std::size_t closed = count_while(next, [](const SyntaxToken& each) {
        return each.kind == SyntaxTokenKind::closing_bracket;
    });
    return std::max(deeper, level - std::min(closed, level));
}

}  // namespace

std::optional<std::string> with_open_brackets_closed(const SyntaxTree& tree, const Lines& lines,
                                                     std::uint32_t offset) {
    Typing word;
    if (tree.error_count() == 0 || !find_word(tree, offset, word)) return std::nullopt;
    const std::span<const SyntaxToken> tokens = tree.tokens();
    const std::uint32_t line_end = lines.end_of(lines.line_at(offset));
    std::uint32_t end = word.word.end;
    std::size_t next = token_at(tree, offset);
    for (; next < tokens.size() && (tokens[next].span.begin < line_end || is_trivia(tokens[next]));
         ++next) {
        if (!is_trivia(tokens[next]))
            end = std::max(end, std::min(tokens[next].span.end, line_end));
    }
    const std::vector<OpenBracket> open = open_brackets(tree, lines, next);
    std::string closers;
    for (const OpenBracket& each :
         std::span(open).first(count_left(open, tokens.subspan(next), lines)))
        closers += each.closer;
    const bool lacks_quote = word.is_in_string && !word.is_string_closed;
    if (closers.empty() && !lacks_quote) return std::nullopt;
    std::string text(tree.text());
    text.insert(end, closers.empty() || next == tokens.size() ? closers : closers + ",");
    if (lacks_quote) text.insert(word.word.end, 1, '"');
    return text;
}

}  // namespace rondo::lsp
