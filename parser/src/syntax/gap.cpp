#include "syntax/gap.h"

#include <algorithm>

#include "read/block_comment.h"
#include "rondo/detail/unicode.h"
#include "syntax/source.h"

namespace rondo::detail {
namespace {

// A comment that ends a line goes on in the comment lines below it that are indented further than
// `indent`. Asking for its exact column would let a longer value, a wide character or another size
// of tab cut it in two.
void take_continuation(std::string_view text, std::uint32_t indent, GapLayout& gap) {
    GapToken token = next_gap_token(text, gap.line_end);
    while (token.space.end < gap.before_beside.end &&
           (token.breaks == 0 ||
            (token.breaks == 1 && token.indent >= indent + least_continuation_indent))) {
        gap.line_end = token.end;
        token = next_gap_token(text, token.end);
    }
    if (gap.before_above.end < gap.line_end) gap.before_above = token.space;
}

}  // namespace

std::size_t comment_end(std::string_view text, std::size_t at) noexcept {
    if (text[at + 1] == '/') {
        const std::size_t end = text.find('\n', at);
        if (end == text.npos) return text.size();
        return text[end - 1] == '\r' ? end - 1 : end;
    }
    const char* const end = text.data() + text.size();
    const auto to_mark = [end](const char* from) {
        return std::find_if(from, end, [](char c) { return c == '*' || c == '/'; });
    };
    return static_cast<std::size_t>(scan_block_comment(&text[at], end, to_mark).at - text.data());
}

GapToken next_gap_token(std::string_view text, std::uint32_t at) noexcept {
    GapToken token{.space = {at, at}};
    for (; at < text.size(); ++at) {
        const char c = text[at];
        if (c == ' ') {
            ++token.indent;
        } else if (c == '\n') {
            ++token.breaks;
            token.indent = 0;
        } else if (c == '\t') {
            token.indent += tab_columns;
        } else if (c == ',' || c == '/') {
            token.type = c == ',' ? GapToken::Type::comma : GapToken::Type::comment;
            token.space.end = at;
            token.end = c == ',' ? at + 1 : static_cast<std::uint32_t>(comment_end(text, at));
            return token;
        } else {
            const Character other = decode_utf8(&text[at], text.data() + text.size());
            if (!is_white_space(other.value)) break;
            at += other.size - 1;
        }
    }
    token.space.end = token.end = at;
    return token;
}

GapLayout read_gap(std::string_view text, std::uint32_t begin, std::uint32_t item_indent) noexcept {
    GapLayout gap{.comma = begin, .line_end = begin};
    GapToken token{.end = begin};
    do {
        token = next_gap_token(text, token.end);
        if (token.breaks != 0) {
            gap.has_line_break = true;
            gap.has_empty_line = gap.has_empty_line || token.breaks > 1;
            gap.indent = token.indent;
        }
        if (token.type == GapToken::Type::comma) {
            gap.comma = token.space.end;
            gap.line_end = token.end;
            gap.has_comma = true;
            gap.ends_line = false;
            continue;
        }
        const bool starts_line = token.breaks != 0 || token.space.begin == gap.after_comma();
        if (starts_line) gap.before_beside = token.space;
        if (starts_line && (!gap.ends_line || token.breaks > 1)) {
            gap.before_above = token.space;
            gap.above_follows_empty_line = token.breaks > 1;
        }
        gap.ends_line = gap.ends_line || token.breaks != 0;
        if (!gap.ends_line && token.type == GapToken::Type::comment) gap.line_end = token.end;
    } while (token.type != GapToken::Type::end);
    gap.end = token.end;
    gap.is_last = gap.end == text.size() || is_closing_bracket(text[gap.end]);
    if (gap.ends_line && gap.line_end != gap.after_comma()) {
        take_continuation(text, std::max(gap.indent, gap.is_last ? item_indent : 0), gap);
    }
    gap.ends_line = gap.ends_line || gap.end == text.size();
    return gap;
}

bool is_continuation_indent(std::string_view comment, std::string_view item) noexcept {
    return next_gap_token(comment, 0).indent >=
           next_gap_token(item, 0).indent + least_continuation_indent;
}

std::uint32_t gap_begin(const Storage& source, std::uint32_t end) noexcept {
    const Span* comment = comment_from(source, end);
    while (end != 0) {
        // This test is first because a line comment may end in white space or a comma.
        if (comment != source.comments.begin() && comment[-1].end == end) {
            end = (--comment)->begin;
            continue;
        }
        std::uint32_t lead = end - 1;
        while (lead != 0 && is_continuation(source.text[lead])) --lead;
        const char32_t c = decode_utf8(source.text + lead, source.text + end).value;
        if (c != ',' && !is_white_space(c)) break;
        end = lead;
    }
    return end;
}

}  // namespace rondo::detail
