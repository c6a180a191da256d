#include "format/comments.h"

#include "syntax/source.h"

namespace rondo::detail::formatting {
namespace {

using TokenType = GapToken::Type;

// Whether the comma may stand right after the item, before all the comments of the gap.
bool comma_can_lead(std::string_view text, std::uint32_t begin, const GapLayout& gap,
                    bool follows_row) noexcept {
    if (!gap.has_comma) return gap.ends_line || !follows_row;
    GapToken token = next_gap_token(text, begin);
    // What ends a line of several items is nobody's, but what precedes a comma is its item's.
    if (token.type == TokenType::comment && follows_row) return false;
    for (; token.type == TokenType::comment; token = next_gap_token(text, token.end)) {
        if (token.breaks != 0) return false;
    }
    const bool has_comment_after = gap.ends_line && gap.line_end != gap.after_comma();
    return token.breaks == 0 || (token.breaks == 1 && !has_comment_after);
}

}  // namespace

bool comma_can_go(std::string_view text, std::uint32_t begin, const GapLayout& gap) noexcept {
    return gap.has_comma && !has_line_break(text.substr(begin, gap.comma - begin)) &&
           next_gap_token(text, gap.after_comma()).type == TokenType::end;
}

void put_commented_gap(Printer& printer, std::string_view text, std::uint32_t begin,
                       const GapLayout& gap, GapPlace place) noexcept {
    const bool owes_comma = place.after_item && place.needs_break;
    const bool comma_leads = owes_comma && comma_can_lead(text, begin, gap, place.follows_row);
    const bool comma_goes = gap.is_last && !place.needs_break && comma_can_go(text, begin, gap);
    // An added line break goes after the comments that precede the comma.
    bool owes_break =
        place.needs_break && !gap.ends_line && (comma_leads || gap.is_last || !gap.has_line_break);
    bool is_past_comma = !place.after_item;
    bool is_on_first_line = true;
    if (comma_leads) printer.put(',');

    for (GapToken token = next_gap_token(text, begin), next;; token = next) {
        const bool is_first = token.space.begin == begin && !place.after_token;
        if (token.type == TokenType::end && gap.is_last) {
            if (owes_comma && !comma_leads && !gap.has_comma) printer.put(',');
            if (place.needs_break || token.end == text.size()) return;
        }
        next = next_gap_token(text, token.end);
        if (token.type == TokenType::comma) {
            is_past_comma = true;
            if (comma_goes) return;
            if (comma_leads) continue;
        } else if (is_past_comma && std::exchange(owes_break, false)) {
            token.breaks = 1;
        }

        const bool ends_line = token.type == TokenType::comment && next.breaks != 0;
        if (printer.is_at_start()) {
            // Nothing goes before the first token of a text.
        } else if (token.breaks == 0) {
            const bool touches = token.type == TokenType::comma ||
                                 (token.type == TokenType::end && gap.is_last) ||
                                 (is_first && !place.needs_break);
            if (!touches) printer.space();
            if (token.type == TokenType::comment) printer.group_comment(place.container);
            if (ends_line && is_on_first_line) {
                if (!touches) printer.mark(Aligner::Role::comment, token.space.end, 0);
                printer.mark_first_line();
            }
        } else if (token.space.end > gap.comma && token.space.end < gap.line_end && gap.ends_line &&
                   token.type == TokenType::comment) {
            printer.new_continuation_line();
            is_on_first_line = false;
        } else {
            if (token.breaks > 1 && !is_first && place.keeps_empty_lines) printer.end_line();
            printer.new_line();
        }

        if (token.type == TokenType::end) return;
        if (token.type == TokenType::comma) {
            printer.put(',');
        } else {
            printer.put_comment({token.space.end, token.end});
        }
    }
}

bool put_inner_comments(Printer& printer, std::string_view text, Span gap, bool indents) noexcept {
    bool has_indented = false;
    bool has_break = false;
    for (std::uint32_t at = gap.begin;;) {
        const GapToken token = next_gap_token(text, at);
        has_break = has_break || token.breaks != 0;
        at = token.end;
        if (token.type == TokenType::end && at != gap.end) {
            ++at;  // the colon
            continue;
        }
        if (std::exchange(has_break, false)) {
            if (indents && !std::exchange(has_indented, true)) printer.indent();
            printer.new_line();
        } else {
            printer.space();
        }
        if (token.type == TokenType::end) return has_indented;
        printer.put_comment({token.space.end, token.end});
    }
}

}  // namespace rondo::detail::formatting
