#include "format/printer.h"

#include "compact.h"
#include "rondo/detail/unicode.h"
#include "syntax/gap.h"
#include "syntax/source.h"
#include "write/escapes.h"

namespace rondo::detail::formatting {
namespace {

// The characters after the last line break, or all of them.
std::size_t last_line_width(std::string_view text) noexcept {
    std::size_t width = 0;
    for (const char c : text) width = c == '\n' ? 0 : is_continuation(c) ? width : width + 1;
    return width;
}

// Takes a line with its line ending off the start of `text`.
std::string_view take_whole_line(std::string_view& text) noexcept {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    return line;
}

bool is_empty_line(std::string_view line) noexcept {
    return line.find_first_not_of(" \t\r\n") == std::string_view::npos;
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

Printer::Printer(Output& out, const Settings& settings, std::string_view source) noexcept
    : out_(out),
      source_(source),
      aligner_(out, source),
      line_end_(settings.line_end),
      indent_(settings.style == Style::pretty ? settings.indent : ""),
      start_(out.size()),
      column_origin_(start_),
      width_(settings.width),
      level_(settings.level),
      is_compact_(settings.style == Style::compact) {
    std::copy(line_end_.begin(), line_end_.end(), line_start_);
    for (const char c : indent_) indent_width_ += c == '\t' ? tab_columns : 1;
    // A copy starts in the middle of a line. Looking back further would make long lines quadratic.
    if (settings.style == Style::pretty && source.empty()) {
        column_origin_ -=
            last_line_width(out.view().substr(start_ - std::min<std::size_t>(start_, 256)));
    }
}

RONDO_NOINLINE void Printer::put_unusual(std::string_view text) noexcept {
    out_.put(text);
    const bool has_lines = has_line_break(text);
    column_origin_ =
        (has_lines ? out_.size() : column_origin_ + text.size()) - last_line_width(text);
    if (has_lines || text.find('\t') != std::string_view::npos) is_line_plain_ = false;
}

void Printer::put_literal(const Value& value) noexcept {
    if (value.kind() == Kind::range) {
        const Value start = value.range_start();
        put_literal(start);
        // `1. .. 2` must not become `1...2`, which ends at `.2`.
        put(start.text().ends_with('.') ? "0.." : "..");
        if (value.range_is_inclusive()) put('=');
        put_literal(value.range_end());
    } else if (has_control_byte(value.text())) {
        const std::size_t start = out_.size();
        put_escaped(out_, value);
        column_origin_ += out_.size() - start - last_line_width(out_.view().substr(start));
    } else {
        put(value.text());
    }
}

void Printer::put_comment(Span comment) noexcept {
    // Some releases of the Rust crate misread a comment that touches a string, even when compact.
    const std::string_view before = out_.view();
    if (before.ends_with('"') || before.ends_with('\'') || before.ends_with('#')) put(' ');
    const std::string_view text = source_.substr(comment.begin, comment.size());
    if (!has_line_break(text)) {
        put(text);
        if (needs_crlf(text) && line_end_ == "\n") put('\r');
        return;
    }
    put_moved_comment(comment);
    // Where the next line breaks must not depend on how far the comment has moved.
    const std::string_view last = text.substr(text.rfind('\n') + 1);
    column_origin_ = out_.size() - last_line_width(last) + leading_blanks(last).size() -
                     std::size_t{line_level_} * indent_width_;
}

// Inner lines that are all to the right of the comment's start keep their distance from it. Those
// that only share its line's indentation get the new one. If any has less, they all stay.
RONDO_COMPACT void Printer::put_moved_comment(Span comment) noexcept {
    std::string_view rest = source_.substr(comment.begin, comment.size());
    if (!aligns_ || !is_line_plain_) return put(rest);
    const std::string_view old_margin = line_indent(source_, comment.begin);
    ScreenPlace start{static_cast<std::size_t>(old_margin.data() - source_.data())};
    start.move_to(source_, comment.begin);
    const std::size_t distance = start.column - start.indent;

    bool hangs = true;
    for (std::string_view lines = rest.substr(rest.find('\n') + 1); !lines.empty();) {
        const std::string_view line = take_whole_line(lines);
        if (is_empty_line(line)) continue;
        if (!line.starts_with(old_margin)) return put(rest);
        hangs =
            hangs && line.find_first_not_of(' ', old_margin.size()) >= old_margin.size() + distance;
    }
    aligner_.mark_first_line();
    out_.put(take_whole_line(rest));
    while (!rest.empty()) {
        std::string_view line = take_whole_line(rest);
        if (!is_empty_line(line)) {
            out_.put({line_start_ + line_end_.size(), line_level_ * indent_.size()});
            aligner_.mark_further_line(hangs ? Aligner::Role::below_comment
                                             : Aligner::Role::below_indent);
            line.remove_prefix(old_margin.size() + (hangs ? distance : 0));
        }
        out_.put(line);
    }
    is_line_plain_ = false;
}

void Printer::space() noexcept {
    if (!is_compact_ && !is_at_start()) put(' ');
}

void Printer::new_line() noexcept {
    // Most lines start with fewer bytes than this, and a copy of a fixed size needs no call.
    constexpr std::size_t usual_size = 32;
    line_level_ = std::min(level_, max_indent_depth);
    for (; prepared_levels_ < line_level_; ++prepared_levels_) {
        indent_.copy(line_start_ + line_end_.size() + prepared_levels_ * indent_.size(),
                     indent_.size());
    }
    const std::size_t size = line_end_.size() + line_level_ * indent_.size();
    if (!out_.make_room(size + usual_size)) return;
    char* const at = out_.at();
    std::memcpy(at, line_start_, usual_size);
    if (size > usual_size) std::memcpy(at, line_start_, size);
    out_.advance_to(at + size);
    column_origin_ = out_.size() - std::size_t{line_level_} * indent_width_;
    is_line_plain_ = true;
}

void Printer::new_continuation_line() noexcept {
    new_line();
    for (std::uint32_t i = 0; i < least_continuation_indent; ++i) put(' ');
    is_line_plain_ = false;
    if (aligns_) aligner_.mark_further_line(Aligner::Role::continuation);
}

}  // namespace rondo::detail::formatting
