#include "format/source.h"

#include <algorithm>

#include "rondo/detail/unicode.h"

namespace rondo::detail::formatting {
namespace {

// `text` starts with a comment, and the parser has seen to it that a block comment ends.
std::size_t comment_size(std::string_view text) noexcept {
    if (text[1] == '/') {
        const std::size_t end = text.find('\n');
        return end == std::string_view::npos ? text.size() : text[end - 1] == '\r' ? end - 1 : end;
    }
    std::size_t at = 2;
    for (std::size_t depth = 1; depth != 0; ++at) {
        if (text[at] == '/' && text[at + 1] == '*') {
            ++depth;
            ++at;
        } else if (text[at] == '*' && text[at + 1] == '/') {
            --depth;
            ++at;
        }
    }
    return at;
}

}  // namespace

Piece Gap::next() noexcept {
    Piece piece;
    bool line_is_blank = false;
    const char* const begin = rest_.data();
    const char* const end = begin + rest_.size();
    const char* at = begin;
    for (; at != end && *at != '/'; ++at) {
        if (*at == ' ') continue;
        if (*at == '\n') {
            // A comment that ends in a CR is always written with CRLF, so that one has no vote.
            if (piece.starts_line || !follows_carriage_return_) {
                crlf_lead_ += at != begin && at[-1] == '\r' ? 1 : -1;
            }
            piece.follows_blank_line |= line_is_blank;
            piece.starts_line = line_is_blank = true;
        } else if (*at > ' ' && is_ascii(*at)) {
            piece.follows_comma |= *at == ',';
            line_is_blank = false;
        }
    }
    rest_ = {at, static_cast<std::size_t>(end - at)};
    if (!rest_.empty()) piece.comment = rest_.substr(0, comment_size(rest_));
    rest_.remove_prefix(piece.comment.size());
    follows_carriage_return_ = piece.comment.ends_with('\r');
    return piece;
}

std::uint32_t width_of(std::string_view text) noexcept {
    std::uint32_t width = 0;
    for (const char c : text) {
        if (c == '\n' || width == endless) return endless;
        if (!is_continuation(c)) ++width;
    }
    return width;
}

GapSummary summarise(Gap gap) noexcept {
    GapSummary summary;
    for (;;) {
        const Piece piece = gap.next();
        summary.has_line_break |= piece.starts_line;
        summary.has_blank_line |= piece.follows_blank_line;
        summary.has_comma |= piece.follows_comma;
        if (piece.comment.empty()) break;
        summary.comment_width =
            std::min(summary.comment_width + width_of(piece.comment) + 1, endless);
    }
    summary.crlf_lead = gap.crlf_lead();
    return summary;
}

Span Source::name(const Node* container) const noexcept {
    const std::string_view whole = text({container->begin, container->extent.end});
    const bool raw = whole.starts_with("r#");
    const char* const end =
        skip_identifier_characters(whole.data() + (raw ? 2 : 0), whole.data() + whole.size(), raw);
    return {container->begin, static_cast<std::uint32_t>(end - tree->text)};
}

}  // namespace rondo::detail::formatting
