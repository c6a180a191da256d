// The parser notices a lost bracket late, but the indentation disagrees with the brackets from the
// very next line. Each open bracket remembers where such a disagreement began. A line that agrees
// again withdraws it, so that sloppy indentation earlier in the file is not blamed.
#include "diagnose/brackets.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "diagnose/skimmer.h"

namespace rondo::detail {
namespace {

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";
constexpr std::uint32_t not_seen = UINT32_MAX;

// Where the layout first suggested each loss.
struct Doubts {
    std::uint32_t lost_opener = not_seen;
    std::uint32_t lost_closer = not_seen;
};

// Where they end.
struct BlankLines {
    std::uint32_t first = not_seen;
    std::uint32_t last = not_seen;
};

struct OpenBracket {
    std::uint32_t at = 0;
    std::uint32_t indentation = 0;              // of its line
    std::uint32_t item_indentation = not_seen;  // of the first line inside it
    Doubts doubts{};
};

class LayoutCheck {
public:
    explicit LayoutCheck(std::string_view text) : text_(text), skimmer_(text) {
        open_.push_back({.item_indentation = 0});
    }

    LostPartner run(std::uint32_t fault) {
        for (;; skimmer_.advance()) {
            if (skimmer_.token().begin <= fault) inspect_token(fault);
            if (skimmer_.token().empty()) break;
            count_bracket();
        }
        if (runaway_string_) return {runaway_string_};
        return {blame_bracket(), surplus_ != std::array<std::int64_t, 3>{}};
    }

private:
    [[nodiscard]] bool sees(std::string_view brackets) const {
        return brackets.find(skimmer_.first()) != std::string_view::npos;
    }

    void count_bracket() {
        if (sees(opening_brackets)) ++surplus_[opening_brackets.find(skimmer_.first())];
        if (sees(closing_brackets)) --surplus_[closing_brackets.find(skimmer_.first())];
    }

    void inspect_token(std::uint32_t fault) {
        const Span token = skimmer_.token();
        if (skimmer_.starts_line()) {
            previous_indentation_ = std::exchange(indentation_, skimmer_.indentation());
            statement_ = token.begin;
            has_misaligned_closer_ = false;
            runaway_string_.reset();
        }
        if (token.empty()) return doubt_closer();
        if (sees(closing_brackets)) return close();
        if (skimmer_.starts_line()) inspect_item_line();
        if (sees(opening_brackets) && token.begin < fault)
            open_.push_back({token.begin, indentation_});
        if (skimmer_.first() == '"' && token.begin < fault && !runaway_string_)
            inspect_string(token);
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
        if (top.item_indentation == not_seen) {
            if (is_outside) return doubt_closer();
            // A line that held nothing but the lost bracket still shows where the items belong.
            const std::uint32_t blank =
                find_blank_lines(top.indentation + 1, indentation_ - 1).last;
            top.item_indentation = blank == not_seen
                                       ? indentation_
                                       : indentation_at(text_, text_.rfind('\n', blank - 1) + 1);
        }
        if (indentation_ == top.item_indentation) {
            top.doubts = {};
        } else if (is_outside) {
            doubt_closer();
        } else if (indentation_ > top.item_indentation) {
            doubt_opener(top.item_indentation, indentation_ - 1, skimmer_.gap().begin);
        }
    }

    // On a blank line of a width in the range, if there is one before the token.
    void doubt_opener(std::uint32_t narrowest, std::uint32_t widest, std::uint32_t otherwise) {
        std::uint32_t& doubt = open_.back().doubts.lost_opener;
        if (doubt != not_seen) return;
        doubt = find_blank_lines(narrowest, widest).last;
        if (doubt == not_seen) doubt = otherwise;
    }

    void doubt_closer() {
        OpenBracket& top = open_.back();
        if (top.doubts.lost_closer != not_seen) return;
        top.doubts.lost_closer = skimmer_.gap().begin;
        if (previous_indentation_ <= top.indentation) return;
        // The items had lines of their own, so the bracket probably had one too.
        const std::uint32_t blank = find_blank_lines(top.indentation, top.indentation).first;
        if (skimmer_.first() == ',') {
            top.doubts.lost_closer = skimmer_.token().begin;
        } else if (blank != not_seen) {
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
                skimmer_.starts_line() && previous_indentation_ <= indentation_;
            doubt_opener(indentation_, indentation_,
                         closes_no_items ? skimmer_.gap().begin : statement_);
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

    // The lines before the token that are only white space, of a width in the range.
    [[nodiscard]] BlankLines find_blank_lines(std::uint32_t narrowest, std::uint32_t widest) const {
        const Span gap = skimmer_.gap();
        const std::string_view before = text_.substr(0, gap.end);
        BlankLines found;
        for (std::size_t line = gap.begin; line < before.size();) {
            const std::size_t end = before.find_first_not_of(" \t", line);
            const bool is_blank =
                end < before.size() && (before[end] == '\n' || before[end] == '\r');
            if (is_blank && (line == 0 || before[line - 1] == '\n')) {
                const std::uint32_t width = indentation_at(before, line);
                if (width >= narrowest && width <= widest)
                    found.last = static_cast<std::uint32_t>(end);
                found.first = std::min(found.first, found.last);
            }
            line = std::min(before.find('\n', line), before.size()) + 1;
        }
        return found;
    }

    [[nodiscard]] std::optional<Suspect> blame_bracket() const {
        const std::int64_t total = surplus_[0] + surplus_[1] + surplus_[2];
        if (total == 0) return std::nullopt;
        const auto* const kind = total > 0 ? std::max_element(surplus_.data(), surplus_.data() + 3)
                                           : std::min_element(surplus_.data(), surplus_.data() + 3);
        const char bracket =
            (total > 0 ? closing_brackets
                       : opening_brackets)[static_cast<std::size_t>(kind - surplus_.data())];
        // NOLINTNEXTLINE(modernize-loop-convert): Clang before 16 cannot use libstdc++ views
        for (auto open = open_.rbegin(); open != open_.rend(); ++open) {
            const std::uint32_t at =
                total > 0 ? open->doubts.lost_closer : open->doubts.lost_opener;
            if (at == not_seen) continue;
            return Suspect{{at, at},
                           std::string("going by the indentation, a `") + bracket +
                               "` is missing on this line"};
        }
        return std::nullopt;
    }

    std::string_view text_;
    Skimmer skimmer_;
    std::vector<OpenBracket> open_;          // the first stands for the text as a whole
    std::array<std::int64_t, 3> surplus_{};  // of opening brackets, by kind
    std::uint32_t indentation_ = 0;
    std::uint32_t previous_indentation_ = 0;
    std::uint32_t statement_ = 0;         // where the current line's first value began
    bool has_misaligned_closer_ = false;  // on the current line
    std::optional<Suspect> runaway_string_;
};

}  // namespace

LostPartner find_lost_partner(std::string_view text, std::uint32_t fault) {
    return LayoutCheck(text).run(fault);
}

}  // namespace rondo::detail
