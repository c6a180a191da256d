#include "syntax/tolerant/token_list.h"

#include <algorithm>

#include "diagnose/typos.h"
#include "read/headers.h"
#include "read/number.h"
#include "rondo/detail/unicode.h"
#include "syntax/tokenizer.h"
#include "syntax/tolerant/lost_quotes.h"

namespace rondo::detail {
namespace {

// How far along its line a lost quote is blamed for what does not fit, in bytes.
constexpr std::uint32_t reach_of_lost_quote = 300;

class TokenLister {
public:
    TokenLister(TokenList& list, bool is_sound) noexcept
        : list_(list),
          text_(list.text),
          tokenizer_(list.text),
          headers_(list.tokens.allocator()),
          rereading_left_(16 * std::uint64_t{list.text.size()} + 4'096),
          is_sound_(is_sound) {
        headers_.start(Buffer::borrow(text_), {});
    }

    bool run() noexcept {
        for (SyntaxToken token = tokenizer_.next(); ok_ && !token.span.empty();
             token = tokenizer_.next()) {
            take(token);
        }
        end_range();
        mark_entries();
        const auto size = static_cast<std::uint32_t>(text_.size());
        list_.unwraps_variants |= headers_.extensions.unwrap_variant_newtypes;
        return ok_ && list_.lexemes.push_back(
                          {.span = {size, size}, .starts_line = tokenizer_.starts_line()});
    }

private:
    // What the last lexeme can still take, as part of a range.
    enum class Wants : std::uint8_t { nothing, dots, optional_number, number };

    void take(SyntaxToken token) noexcept {
        const Fault fault = tokenizer_.fault();
        const std::uint32_t begin = token.span.begin;
        if (token.kind == TokenKind::invalid) {
            if (is_conflict_marker_at(text_, begin)) return take_conflict(begin);
            if (text_[begin] == '#' && take_hash(begin)) return;
        }
        const bool is_quoted = token.kind == TokenKind::string || token.kind == TokenKind::bytes;
        if (is_quoted && !is_sound_ && cut_runaway_string(token, fault)) return;
        if (fault.problem == Problem::unclosed_string ||
            fault.problem == Problem::unclosed_comment) {
            list_.ends_inside_token = true;
        }
        if (fault.problem == Problem::invalid_character && token.span.size() == 1) {
            // The word after a quote that is never closed, as in `'a`, is no name.
            while (token.span.end < text_.size() && is_word_byte(text_[token.span.end])) {
                ++token.span.end;
            }
            tokenizer_.seek(token.span.end);
        }
        if (is_trivia_token(token.kind)) {
            keep(token);
        } else {
            keep_with_lexeme(token, fault.problem != Problem::none);
        }
        if (fault.problem != Problem::none) report_for_token(fault, begin);
    }

    void keep(SyntaxToken token) noexcept { ok_ = ok_ && list_.tokens.push_back(token); }

    void report(const Fault& fault) noexcept {
        ok_ = ok_ && list_.errors.push_back({failure_of(text_, fault)});
    }

    // The error belongs to the token at `begin` even if its place is after it, as with `1e`.
    void report_for_token(Fault fault, std::uint32_t begin) noexcept {
        if (fault.token == nullptr) fault.token = text_.data() + begin;
        report(fault);
    }

    void report(Problem problem, Span span, const char* message = nullptr) noexcept {
        report({problem, text_.data() + span.begin, text_.data() + span.end, message});
    }

    void keep_with_lexeme(SyntaxToken token, bool is_broken) noexcept {
        if (joins_range(token)) {
            list_.lexemes.back().span.end = token.span.end;
            list_.lexemes.back().terminal = Terminal::literal;
            return keep(token);
        }
        const char first = text_[token.span.begin];
        const Lexeme lexeme{
            .span = token.span,
            .token = static_cast<std::uint32_t>(list_.tokens.size()),
            .indentation = static_cast<std::uint16_t>(std::min(tokenizer_.indentation(), 0x7FFFU)),
            .terminal = terminal_of(token, is_broken),
            .bracket = first == '('   ? ')'
                       : first == '[' ? ']'
                       : first == '{' ? '}'
                                      : first,
            .starts_line = tokenizer_.starts_line(),
            .touches_previous =
                !list_.lexemes.empty() && list_.lexemes.back().span.end == token.span.begin,
            .near_lost_quote = token.span.begin < lost_quote_reach_};
        if (token.kind == TokenKind::name && lexeme.terminal != Terminal::name) {
            token.kind = TokenKind::keyword;
        }
        keep(token);
        ok_ = ok_ && list_.lexemes.push_back(lexeme);
    }

    [[nodiscard]] Terminal terminal_of(SyntaxToken token, bool is_broken) const noexcept {
        const std::string_view word = text_.substr(token.span.begin, token.span.size());
        // A lone `.` is more often a mistyped comma than the start of a number.
        if (is_broken) return word == "." ? Terminal::invalid : Terminal::literal;
        switch (token.kind) {
            case TokenKind::opening_bracket:
                return Terminal::opener;
            case TokenKind::closing_bracket:
                return Terminal::closer;
            case TokenKind::comma:
                return Terminal::comma;
            case TokenKind::colon:
                return Terminal::colon;
            case TokenKind::invalid:
                return Terminal::invalid;
            case TokenKind::floating:
                return is_float_word(word) ? Terminal::keyword : Terminal::literal;
            case TokenKind::name:
                if (word == "true" || word == "false" || word == "None") return Terminal::keyword;
                return word == "Some" ? Terminal::some : Terminal::name;
            default:
                return Terminal::literal;
        }
    }

    // Finds the lines on which a colon follows the first value.
    void mark_entries() noexcept {
        Lexeme* first = nullptr;
        std::uint32_t depth = 0;
        for (Lexeme& lexeme : list_.lexemes) {
            if (lexeme.starts_line) {
                first = &lexeme;
                depth = 0;
            }
            if (first == nullptr) continue;
            if (lexeme.terminal == Terminal::opener) {
                ++depth;
            } else if (depth != 0) {
                if (lexeme.terminal == Terminal::closer) --depth;
            } else if (lexeme.terminal > Terminal::literal) {
                first->starts_entry = lexeme.terminal == Terminal::colon && &lexeme != first;
                first = nullptr;
            }
        }
    }

    // Whether the token carries on the range that the last lexeme is, or can become.
    bool joins_range(SyntaxToken token) noexcept {
        const bool is_number =
            token.kind == TokenKind::integer || token.kind == TokenKind::floating;
        const bool is_dots = token.kind == TokenKind::range_dots;
        if (is_number && wants_ >= Wants::optional_number) {
            wants_ = Wants::nothing;
            return true;
        }
        const bool joins = is_dots && wants_ == Wants::dots;
        // A broken number after the dots has an error of its own.
        if (tokenizer_.fault().problem != Problem::invalid_number) end_range();
        wants_ = is_number ? Wants::dots : Wants::nothing;
        if (is_dots) wants_ = token.span.size() == 3 ? Wants::number : Wants::optional_number;
        return joins;
    }

    void end_range() noexcept {
        if (std::exchange(wants_, Wants::nothing) != Wants::number || !ok_) return;
        const char* next = text_.data() + list_.tokens.back().span.end;
        report_for_token({Problem::invalid_range, next, next, range_needs_end},
                         list_.lexemes.back().span.begin);
    }

    // Goes back to `end`, after reading as far as `read_to`. What is read twice has a budget, so
    // that the time stays linear. False, and nothing changes, once that is spent.
    bool back_up(std::uint32_t read_to, std::uint32_t end) noexcept {
        const std::uint32_t again = read_to - std::min(read_to, end);
        if (again > rereading_left_) return false;
        rereading_left_ -= again;
        tokenizer_.seek(end);
        return true;
    }

    [[nodiscard]] std::uint32_t end_of_line(std::size_t at) const noexcept {
        while (at < text_.size() && text_[at] != '\n' && text_[at] != '\r') ++at;
        return static_cast<std::uint32_t>(std::min(at, text_.size()));
    }

    // Ends a string on its own line, if it has lost a quote.
    bool cut_runaway_string(SyntaxToken token, const Fault& fault) noexcept {
        const std::uint32_t quote = token.span.begin + (token.kind == TokenKind::bytes ? 1 : 0);
        const bool is_unclosed = fault.problem == Problem::unclosed_string;
        const bool is_raw = text_[quote] == 'r';
        if (!is_unclosed && (is_raw || !seems_to_lack_a_quote(text_, {quote, token.span.end}))) {
            return false;
        }
        const bool is_end = !is_raw && seems_to_end_a_string(text_, token.span.begin);
        const std::uint32_t opening =
            is_raw ? static_cast<std::uint32_t>(text_.find('"', quote)) : quote;
        const std::uint32_t end = is_end ? quote + 1 : likely_end_of_string(text_, opening);
        if (!back_up(token.span.end, end)) return false;
        end_range();
        token.span.end = end;
        keep_with_lexeme(token, true);
        if (!ok_) return true;
        if (is_end) take_in_words_before();
        if (is_raw) {
            report(fault);
        } else {
            report(Problem::unclosed_string, {quote, quote + 1},
                   is_end ? "this `\"` closes no string; is the opening one missing?"
                          : "this string is not closed on its line; is a `\"` missing?");
        }
        if (is_end) mark_lexemes_before();
        mark_lexemes_after(end);
        return true;
    }

    // Makes the last lexeme, a closing quote, start where the words before it on its line do.
    void take_in_words_before() noexcept {
        Array<Lexeme>& lexemes = list_.lexemes;
        const SyntaxToken quote = list_.tokens.back();
        while (lexemes.size() > 1 && !lexemes.back().starts_line) {
            const Terminal before = lexemes.end()[-2].terminal;
            if (before != Terminal::invalid &&
                (before < Terminal::name || before > Terminal::literal)) {
                break;
            }
            lexemes.pop_back();
        }
        Lexeme& string = lexemes.back();
        string.terminal = Terminal::literal;
        string.span.end = quote.span.end;
        list_.tokens.set_size(string.token + 1);
        list_.tokens.back() = {string.span, quote.kind};
        while (!list_.errors.empty() &&
               list_.errors.back().failure.span.begin >= string.span.begin) {
            list_.errors.pop_back();
        }
    }

    // Marks what may be the start of the last lexeme's string: its line, after any field's name.
    void mark_lexemes_before() noexcept {
        Lexeme* const string = &list_.lexemes.back();
        Lexeme* first = string;
        while (!first->starts_line && first != list_.lexemes.begin() &&
               string->span.begin - first[-1].span.end <= reach_of_lost_quote) {
            --first;
        }
        if (string - first >= 2 && first[1].terminal == Terminal::colon) first += 2;
        for (; first != string; ++first) first->near_lost_quote = true;
        string->near_lost_quote = true;
    }

    // Marks what may be the rest of a string that was ended at `at`.
    void mark_lexemes_after(std::uint32_t at) noexcept {
        const std::string_view rest = text_.substr(at, reach_of_lost_quote);
        lost_quote_reach_ = at + static_cast<std::uint32_t>(std::min(rest.find('\n'), rest.size()));
    }

    // Keeps our side of a conflict, so that the brackets still pair up and there is one error.
    void take_conflict(std::uint32_t begin) noexcept {
        std::uint32_t end = end_of_line(begin);
        if (is_in_conflict_ && text_[begin] != '<' && text_[begin] != '>') {
            const std::size_t last_marker = text_.find("\n>>>>>>>", begin);
            end = end_of_line(std::min(last_marker, text_.size() - 1) + 1);
            list_.ends_inside_token |= last_marker == std::string_view::npos;
        }
        if (!is_in_conflict_ || text_[begin] == '<')
            report(Problem::expected_end, {begin, begin + 1});
        is_in_conflict_ = text_[begin] == '<';
        tokenizer_.seek(end);
        keep({{begin, end}, TokenKind::invalid});
    }

    // A header, or a comment of another language. False if the `#` is neither, as in `#ff8800`.
    bool take_hash(std::uint32_t begin) noexcept {
        const std::string_view rest = text_.substr(begin);
        const bool is_before_value = list_.lexemes.empty();
        if (is_before_value || rest.starts_with("#!")) {
            take_header(begin, is_before_value);
            return true;
        }
        if (!rest.starts_with("# ") && !rest.starts_with("##")) return false;
        report(Problem::expected_end, {begin, begin + 1});
        tokenizer_.seek(end_of_line(begin));
        keep({{begin, end_of_line(begin)}, TokenKind::invalid});
        return true;
    }

    void take_header(std::uint32_t begin, bool is_before_value) noexcept {
        headers_.comments.clear();
        Lexer lexer(headers_, *find_kernel(Kernel::portable));
        lexer.at += begin;
        const bool is_whole = read_header(lexer);
        ok_ = ok_ && lexer.fault.problem != Problem::out_of_memory;
        if (!is_before_value) {
            report(Problem::expected_end, {begin, begin + 1});
        } else if (!is_whole && ok_) {
            report(lexer.fault);
        }
        std::uint32_t end = lexer.offset(lexer.at);
        if (!is_whole) {
            headers_.comments.clear();
            const std::uint32_t read_to = std::max(end, lexer.offset(lexer.fault.end));
            const std::uint32_t likely_end = likely_end_of_header(begin);
            end = back_up(read_to, likely_end) ? likely_end : read_to;
        }
        tokenizer_.seek(end);
        for (const Span comment : headers_.comments) {
            if (begin != comment.begin) keep({{begin, comment.begin}, TokenKind::header});
            keep({comment, TokenKind::comment});
            begin = comment.end;
        }
        keep({{begin, end}, TokenKind::header});
    }

    // After the first `]`, or at the end of a line, unless that line's `(` or `,` calls for more.
    [[nodiscard]] std::uint32_t likely_end_of_header(std::uint32_t begin) const noexcept {
        const bool is_comment = text_.substr(begin).starts_with("# ");
        std::size_t at = begin;
        for (char last = '#'; at < text_.size(); ++at) {
            const char c = text_[at];
            if (last == ']' && c != ']' && !is_comment) break;
            if ((c == '\n' || c == '\r') && (is_comment || (last != '(' && last != ','))) break;
            if (byte_of(c) > ' ') last = c;
        }
        return static_cast<std::uint32_t>(at);
    }

    TokenList& list_;
    std::string_view text_;
    Tokenizer tokenizer_;
    Storage headers_;  // where read_header() puts what it reads
    std::uint64_t rereading_left_;
    std::uint32_t lost_quote_reach_ = 0;  // lexemes before this offset are near a lost quote
    Wants wants_ = Wants::nothing;
    bool is_sound_;
    bool is_in_conflict_ = false;
    bool ok_ = true;  // false once memory has run out
};

}  // namespace

bool list_tokens(TokenList& list, bool is_sound) noexcept {
    return TokenLister(list, is_sound).run();
}

}  // namespace rondo::detail
