// The parser notices a lost bracket late, but the indentation disagrees with the brackets from the
// very next line. Each open bracket remembers where such a disagreement began. A line that agrees
// again withdraws it, so that sloppy indentation earlier in the file is not blamed.
#include "diagnose/brackets.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "syntax/tokenizer.h"

namespace rondo::detail {
namespace {

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";

// Where the layout first suggested each loss.
struct Doubts {
    std::uint32_t lost_opener = no_offset;
    std::uint32_t lost_closer = no_offset;
};

struct OpenBracket {
    std::uint32_t at = 0;
    std::uint32_t indentation = 0;               // of its line
    std::uint32_t item_indentation = no_offset;  // of the first line inside it
    Doubts doubts{};
};

class LayoutCheck {
public:
    explicit LayoutCheck(std::string_view text) : text_(text), tokenizer_(text) {
        open_.push_back({.item_indentation = 0});
    }

    LostPartner run(std::uint32_t fault) {
        for (;;) {
            advance();
            if (token_.begin <= fault) inspect_token(fault);
            if (token_.empty()) break;
            count_bracket();
        }
        if (runaway_string_) return {runaway_string_};
        const std::optional<Suspect> bracket = blame_bracket();
        return {bracket ? bracket : lost_value_, surplus_ != std::array<std::int64_t, 3>{}};
    }

private:
    void advance() {
        SyntaxToken token = tokenizer_.next();
        gap_.begin = token.span.begin;
        while (is_trivia_token(token.kind)) token = tokenizer_.next();
        gap_.end = token.span.begin;
        token_ = token.span;
    }

    [[nodiscard]] char first() const { return token_.empty() ? '\0' : text_[token_.begin]; }

    [[nodiscard]] bool sees(std::string_view brackets) const {
        return brackets.find(first()) != std::string_view::npos;
    }

    void count_bracket() {
        if (sees(opening_brackets)) ++surplus_[opening_brackets.find(first())];
        if (sees(closing_brackets)) --surplus_[closing_brackets.find(first())];
    }

    void inspect_token(std::uint32_t fault) {
        if (tokenizer_.starts_line()) {
            previous_indentation_ = std::exchange(indentation_, tokenizer_.indentation());
            statement_ = token_.begin;
            has_misaligned_closer_ = false;
            runaway_string_.reset();
            colon_before_line_ = follows_colon_ ? gap_.begin : no_offset;
            line_depth_ = open_.size();
        }
        inspect_separator(fault);
        if (token_.empty()) return doubt_closer();
        if (sees(closing_brackets)) return close();
        if (tokenizer_.starts_line()) inspect_item_line();
        if (sees(opening_brackets) && token_.begin < fault)
            open_.push_back({token_.begin, indentation_});
        const std::uint32_t quote = token_.begin + (first() == 'b' && token_.size() > 1 ? 1 : 0);
        if (text_[quote] == '"' && quote < fault && !runaway_string_)
            inspect_string({quote, token_.end});
    }

    // After a line that ends in `hp:`, the parser takes the `mp` of `mp: 8` for the value.
    void inspect_separator(std::uint32_t fault) {
        follows_colon_ = first() == ':';
        if (open_.size() != line_depth_ || colon_before_line_ == no_offset) return;
        if (follows_colon_ && token_.begin == fault && !tokenizer_.starts_line()) {
            lost_value_ = {{colon_before_line_, colon_before_line_}, "is a value missing here?"};
        }
        if (sees(",)]}")) colon_before_line_ = no_offset;
    }

    // A string that spans lines and ends on the line of the fault has most likely lost a quote.
    void inspect_string(Span string) {
        if (text_.substr(string.begin, string.size()).find('\n') == std::string_view::npos) return;
        runaway_string_ = {{string.begin, string.begin + 1},
                           "this string runs past its line; is a `\"` missing?"};
    }

    void inspect_item_line() {
        OpenBracket& top = open_.back();
        const bool is_outside = open_.size() > 1 && indentation_ <= top.indentation;
        if (top.item_indentation == no_offset) {
            if (is_outside) return doubt_closer();
            // A line that held nothing but the lost bracket still shows where the items belong.
            const std::uint32_t blank =
                find_blank_lines(text_, gap_, top.indentation + 1, indentation_ - 1).last;
            top.item_indentation =
                blank == no_offset ? indentation_ : width_of_blank_line(text_, blank);
        }
        if (indentation_ == top.item_indentation) {
            top.doubts = {};
        } else if (is_outside) {
            doubt_closer();
        } else if (indentation_ > top.item_indentation) {
            doubt_opener(top.item_indentation, indentation_ - 1, gap_.begin);
        }
    }

    // On a blank line of a width in the range, if there is one before the token.
    void doubt_opener(std::uint32_t narrowest, std::uint32_t widest, std::uint32_t otherwise) {
        std::uint32_t& doubt = open_.back().doubts.lost_opener;
        if (doubt != no_offset) return;
        doubt = find_blank_lines(text_, gap_, narrowest, widest).last;
        if (doubt == no_offset) doubt = otherwise;
    }

    void doubt_closer() {
        OpenBracket& top = open_.back();
        if (top.doubts.lost_closer != no_offset) return;
        top.doubts.lost_closer = gap_.begin;
        if (previous_indentation_ <= top.indentation) return;
        // The items had lines of their own, so the bracket probably had one too.
        const std::uint32_t blank =
            find_blank_lines(text_, gap_, top.indentation, top.indentation).first;
        if (first() == ',') {
            top.doubts.lost_closer = token_.begin;
        } else if (blank != no_offset) {
            top.doubts.lost_closer = blank;
        }
    }

    void close() {
        OpenBracket& top = open_.back();
        const bool is_root = open_.size() == 1;
        const bool is_aligned = !is_root && indentation_ == top.indentation;
        if (is_aligned) {
            // After a closing bracket, its line carries on the line that opened it.
            statement_ = std::min(statement_, top.at);
        } else if (indentation_ < top.indentation) {
            doubt_closer();
        } else {
            const bool closes_no_items =
                tokenizer_.starts_line() && previous_indentation_ <= indentation_;
            doubt_opener(indentation_, indentation_, closes_no_items ? gap_.begin : statement_);
        }
        if (is_root) return;
        const Doubts inner = top.doubts;
        open_.pop_back();
        has_misaligned_closer_ = has_misaligned_closer_ || !is_aligned;
        if (!has_misaligned_closer_) return;
        Doubts& outer = open_.back().doubts;
        outer = {std::min(outer.lost_opener, inner.lost_opener),
                 std::min(outer.lost_closer, inner.lost_closer)};
    }

    // Where several kinds are missing, as in a text that is cut off, the innermost comes first.
    [[nodiscard]] char lost_closer(const OpenBracket& open) const {
        const std::size_t own = opening_brackets.find(text_[open.at]);
        if (&open != open_.data() && surplus_[own] > 0) return closing_brackets[own];
        const auto most = std::max_element(surplus_.begin(), surplus_.end()) - surplus_.begin();
        return closing_brackets[static_cast<std::size_t>(most)];
    }

    [[nodiscard]] char lost_opener() const {
        const auto most = std::min_element(surplus_.begin(), surplus_.end()) - surplus_.begin();
        return opening_brackets[static_cast<std::size_t>(most)];
    }

    [[nodiscard]] std::optional<Suspect> blame_bracket() const {
        const std::int64_t total = surplus_[0] + surplus_[1] + surplus_[2];
        if (total == 0) return std::nullopt;
        // NOLINTNEXTLINE(modernize-loop-convert): Clang before 16 cannot use libstdc++ views
        for (auto open = open_.rbegin(); open != open_.rend(); ++open) {
            const std::uint32_t at =
                total > 0 ? open->doubts.lost_closer : open->doubts.lost_opener;
            if (at == no_offset) continue;
            const char bracket = total > 0 ? lost_closer(*open) : lost_opener();
            return Suspect{{at, at},
                           std::string("going by the indentation, a `") + bracket +
                               "` is missing on this line"};
        }
        return std::nullopt;
    }

    std::string_view text_;
    Tokenizer tokenizer_;
    Span token_;                             // never white space or a comment
    Span gap_;                               // the white space and comments before it
    std::vector<OpenBracket> open_;          // the first stands for the text as a whole
    std::array<std::int64_t, 3> surplus_{};  // of opening brackets, by kind
    std::uint32_t indentation_ = 0;
    std::uint32_t previous_indentation_ = 0;
    std::uint32_t statement_ = 0;         // where the current line's first value began
    bool has_misaligned_closer_ = false;  // on the current line
    bool follows_colon_ = false;
    // The end of the colon that ends the previous line, while the current line's first value lasts.
    std::uint32_t colon_before_line_ = no_offset;
    std::size_t line_depth_ = 0;  // the size of open_ where the current line starts
    std::optional<Suspect> runaway_string_;
    std::optional<Suspect> lost_value_;
};

}  // namespace

LostPartner find_lost_partner(std::string_view text, std::uint32_t fault) {
    return LayoutCheck(text).run(fault);
}

}  // namespace rondo::detail
