#include "format/printer.h"

#include <algorithm>

#include "compact.h"
#include "format/shape.h"
#include "rondo/detail/unicode.h"
#include "write/escapes.h"

namespace rondo::detail::formatting {
namespace {

std::size_t column_after(std::size_t column, std::string_view text) noexcept {
    for (const char c : text) column = c == '\n' ? 0 : is_continuation(c) ? column : column + 1;
    return column;
}

bool has_control_byte(std::string_view text) noexcept {
    return std::any_of(text.begin(), text.end(), [](char c) { return byte_of(c) < ' '; });
}

RONDO_COMPACT void put_escaped(Output& out, const Value& literal) noexcept {
    if (literal.kind() == Kind::string) {
        put_quoted(out, literal.get_or(""), writing::Quoting::string);
    } else if (literal.kind() == Kind::bytes) {
        const Bytes bytes = literal.get_or(Bytes());
        put_quoted(out, {reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                   writing::Quoting::bytes);
    } else if (literal.kind() == Kind::character) {
        writing::put_character(out, literal.get_or(U' '));
    } else {
        const unsigned byte = literal.get_or(0U);
        out.put(byte < 16 ? "b'\\x0" : "b'\\x1");
        out.put("0123456789abcdef"[byte % 16]);
        out.put('\'');
    }
}

}  // namespace

Printer::Printer(Output& out, const Settings& settings) noexcept
    : out_(out), settings_(settings), indent_width_(0) {
    if (settings.style != Style::pretty) return;
    for (const char c : settings.indent) indent_width_ += c == '\t' ? 4 : 1;
    // A copy starts in the middle of a line. Looking back further would make long lines quadratic.
    const std::string_view before = out.view();
    if (before == byte_order_mark) return;
    column_ =
        column_after(0, before.substr(before.size() - std::min<std::size_t>(before.size(), 256)));
}

void Printer::put(std::string_view text) noexcept {
    if (text.empty()) return;
    if (is_in_line_comment_) new_line();
    out_.put(text);
    column_ = column_after(column_, text);
    is_at_start_ = false;
}

void Printer::put_literal(const Value& value) noexcept {
    if (value.kind() == Kind::range) {
        const Value start = value.range_start();
        put_literal(start);
        // `1. .. 2` must not become `1...2`, which ends at `.2`.
        put(start.text().ends_with('.') ? "0.." : "..");
        if (value.range_is_inclusive()) put("=");
        put_literal(value.range_end());
    } else if (has_control_byte(value.text())) {
        const std::size_t start = out_.size();
        put_escaped(out_, value);
        column_ = column_after(column_, out_.view().substr(start));
    } else {
        put(value.text());
    }
}

void Printer::space() noexcept {
    if (settings_.style != Style::compact && !is_at_start_) put(" ");
}

void Printer::end_line() noexcept {
    // A bare LF would take the CR that ends a comment away from it.
    out_.put(out_.view().ends_with('\r') ? "\r\n" : settings_.line_end);
    is_in_line_comment_ = false;
}

void Printer::new_line() noexcept {
    if (is_at_start_) return;
    end_line();
    const std::uint32_t levels = std::min(settings_.level, max_indent_depth);
    const std::size_t step = settings_.indent.size();
    if (step != 0 && out_.make_room(levels * step)) {
        char* at = out_.at();
        const char* const indent = settings_.indent.data();
        for (std::uint32_t level = 0; level < levels; ++level) {
            for (std::size_t i = 0; i < step; ++i) *at++ = indent[i];
        }
        out_.advance_to(at);
    }
    column_ = levels * indent_width_;
}

bool Printer::fits(std::uint32_t width) const noexcept {
    const std::uint32_t margin = std::min(settings_.level, max_indent_depth) * indent_width_;
    const std::uint32_t limit =
        std::max(settings_.width, margin + std::min(settings_.width, short_width));
    return width < endless && column_ + width <= limit;
}

void Printer::put_comment(const Piece& piece) noexcept {
    // Some releases of the Rust crate misread a comment that touches a string, even when compact.
    const std::string_view before = out_.view();
    if (before.ends_with('"') || before.ends_with('\'') || before.ends_with('#')) put(" ");
    put(piece.comment);
    is_in_line_comment_ = piece.ends_line();
}

void Printer::put_inline_gap(Gap gap, GapPlace place) noexcept {
    bool owes_comma = place.after_item && place.before_item;
    bool needs_space = place.after_item;
    for (;;) {
        const Piece piece = gap.next();
        if (owes_comma && (piece.follows_comma || piece.comment.empty())) {
            put(",");
            owes_comma = false;
        }
        if (piece.comment.empty()) break;
        if (piece.starts_line) {
            new_line();
        } else if (needs_space) {
            space();
        }
        put_comment(piece);
        needs_space = true;
    }
    if (needs_space && place.before_item) space();
}

void Printer::put_broken_gap(Gap gap, GapPlace place) noexcept {
    const GapSummary summary = summarise(gap);
    // Where the source has no line break, one goes after the comments that precede the comma.
    bool owes_break = place.before_item && !summary.has_line_break;
    bool is_first = !place.after_item;
    for (;; is_first = false) {
        const Piece piece = gap.next();
        if (piece.comment.empty() && !place.before_item) return;
        if (piece.starts_line || (owes_break && (piece.follows_comma || !summary.has_comma))) {
            if (piece.follows_blank_line && !is_first) end_line();
            new_line();
            owes_break = false;
        } else {
            space();
        }
        if (piece.comment.empty()) return;
        put_comment(piece);
    }
}

void Printer::put_colon_gap(Gap gap) noexcept {
    put(":");
    for (bool has_comment = false;; has_comment = true) {
        const Piece piece = gap.next();
        if (piece.starts_line && (has_comment || !piece.comment.empty())) {
            new_line();
        } else {
            space();
        }
        if (piece.comment.empty()) return;
        put_comment(piece);
    }
}

}  // namespace rondo::detail::formatting
