#include "syntax/tokenizer.h"

#include <algorithm>

#include "rondo/detail/unicode.h"
#include "text/between.h"

namespace rondo::detail {
namespace {

Storage& holding_text(Storage& storage, std::string_view text) noexcept {
    storage.start(Buffer::borrow(text), {});
    return storage;
}

constexpr TokenKind punctuation_kind(char c) noexcept {
    if (c == '(' || c == '[' || c == '{') return TokenKind::opening_bracket;
    if (c == ')' || c == ']' || c == '}') return TokenKind::closing_bracket;
    return c == ',' ? TokenKind::comma : c == ':' ? TokenKind::colon : TokenKind::invalid;
}

}  // namespace

Tokenizer::Tokenizer(std::string_view text) noexcept
    : storage_(Allocator{}),
      lexer_(holding_text(storage_, text), *find_kernel(Kernel::portable)),
      indentation_(indentation_at(text, text.starts_with(byte_order_mark) ? 3 : 0)) {
    lexer_.only_measures = true;
}

SyntaxToken Tokenizer::next() noexcept {
    const std::uint32_t begin = lexer_.offset(lexer_.at);
    lexer_.fault.problem = lexer_.first_passed_fault.problem = Problem::none;
    starts_line_ = line_is_blank_;
    const TokenKind kind = read_token();
    if (!is_trivia_token(kind)) line_is_blank_ = false;
    const bool is_unclosed = lexer_.fault.problem == Problem::unclosed_string ||
                             lexer_.fault.problem == Problem::unclosed_comment;
    if (is_unclosed) {
        lexer_.at = lexer_.end;
    } else if (lexer_.first_passed_fault.problem != Problem::none) {
        lexer_.fault = lexer_.first_passed_fault;
        lexer_.fault.token = lexer_.text + begin;
    }
    return {{begin, lexer_.offset(lexer_.at)}, kind};
}

// Literals are told from one another in the same order as in Reader::read_value().
TokenKind Tokenizer::read_token() noexcept {
    const char first = lexer_.peek();
    if (const TokenKind kind = punctuation_kind(first); kind != TokenKind::invalid) {
        ++lexer_.at;
        return kind;
    }
    if (read_white_space()) return TokenKind::white_space;
    if (lexer_.sees("//") || lexer_.sees("/*")) {
        lexer_.skip_comment();
        return TokenKind::comment;
    }
    if (first == '\'') {
        const char* quote = lexer_.at;
        Node node{};
        return lexer_.read_character(node) ? TokenKind::character : broken_character(quote);
    }
    if (lexer_.sees_number()) return read_number();
    if (first == '.') {
        lexer_.at += lexer_.sees("..=") ? 3 : 2;
        return TokenKind::range_dots;
    }
    if (const std::string_view word = lexer_.peek_identifier(); !word.empty()) {
        lexer_.at += word.size();
        return TokenKind::name;
    }
    if (first == '"' || first == 'r' || first == 'b') return read_string();
    lexer_.at = end_of_word_or_character(lexer_.at, lexer_.end);
    return TokenKind::invalid;
}

bool Tokenizer::read_white_space() noexcept {
    const char* start = lexer_.at;
    const char* at = start;
    if (at == lexer_.text && storage_.input.view().starts_with(byte_order_mark)) at += 3;
    const char* line = nullptr;
    for (Character c; c = decode_utf8(at, lexer_.end), is_white_space(c.value); at += c.size) {
        if (c.value == '\n') line = at + 1;
    }
    if (line != nullptr) {
        line_is_blank_ = true;
        indentation_ = indentation_at(storage_.input.view(), lexer_.offset(line));
    }
    lexer_.at = at;
    return at != start;
}

TokenKind Tokenizer::read_number() noexcept {
    const char* start = lexer_.at;
    Node node{};
    if (lexer_.read_number(node)) {
        return node.kind() == Kind::integer ? TokenKind::integer : TokenKind::floating;
    }
    if (*start == 'b') return broken_character(start + 1);
    lexer_.at = std::max(lexer_.fault.end, start + 1);
    return TokenKind::invalid;
}

TokenKind Tokenizer::read_string() noexcept {
    Node node{};
    node.begin = lexer_.offset(lexer_.at);
    lexer_.read_string(node);
    if (lexer_.fault.problem == Problem::invalid_identifier) return TokenKind::invalid;
    return node.kind() == Kind::bytes ? TokenKind::bytes : TokenKind::string;
}

// It reaches to a closing quote nearby on its line, as in `'some text'`. Otherwise the apostrophe
// is a token by itself.
TokenKind Tokenizer::broken_character(const char* quote) noexcept {
    constexpr std::size_t longest = 120;
    std::string_view window = text_between(quote, lexer_.end).substr(0, longest);
    window = window.substr(0, window.find('\n'));
    const std::size_t closing = window.find('\'', window.starts_with("'\\") ? 3 : 1);
    lexer_.at = quote + (closing == std::string_view::npos ? 1 : closing + 1);
    return TokenKind::invalid;
}

const char* end_of_word_or_character(const char* at, const char* end) noexcept {
    if (at == end) return end;
    return std::max(skip_identifier_characters(at, end, false),
                    at + std::max(decode_utf8(at, end).size, 1U));
}

std::uint32_t indentation_at(std::string_view text, std::size_t line_start) noexcept {
    std::uint32_t columns = 0;
    for (std::size_t at = line_start; at < text.size() && (text[at] == ' ' || text[at] == '\t');
         ++at) {
        columns += text[at] == '\t' ? 4 : 1;
    }
    return columns;
}

BlankLines find_blank_lines(std::string_view text, Span gap, std::uint32_t narrowest,
                            std::uint32_t widest) noexcept {
    const std::string_view before = text.substr(0, gap.end);
    BlankLines found;
    for (std::size_t line = gap.begin; line < before.size();) {
        const std::size_t end = before.find_first_not_of(" \t", line);
        const bool is_blank = end < before.size() && (before[end] == '\n' || before[end] == '\r');
        if (is_blank && (line == 0 || before[line - 1] == '\n')) {
            const std::uint32_t width = indentation_at(before, line);
            if (width >= narrowest && width <= widest) found.last = static_cast<std::uint32_t>(end);
            found.first = std::min(found.first, found.last);
        }
        line = std::min(before.find('\n', line), before.size()) + 1;
    }
    return found;
}

}  // namespace rondo::detail
